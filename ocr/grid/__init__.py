"""Find the grids of a page. `search.py` is the outline.

A *lattice* is a set of points in rows and columns, and each position in it is a *site*. A site
that belongs to the puzzle is a *cell*. The *pitch* is the distance from one site to the next.
"""
