"""Choose each grid's word list from the page's text, and check the list and the grid together.

The measure throughout is the number of *expected chance matches*: how many matches as good as a
word's a grid of that size would hold by accident. It is near 1 for a word of three letters, and a
few in a million for one of seven. *Evidence* is minus its logarithm.
"""
