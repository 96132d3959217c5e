"""Tell the words that were planted in a grid from those that are there by chance."""
