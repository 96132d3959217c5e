"""A PDF page's own text, as far as its pixels bear it out."""
