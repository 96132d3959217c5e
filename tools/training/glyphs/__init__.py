"""Training of the glyph network, which reads the letter of a cell."""
