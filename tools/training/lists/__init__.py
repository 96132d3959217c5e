"""Training of the list network, which says which lines of a page are a grid's word list."""
