"""Finding words: the trie, the two searches, and `solve`."""
