"""Decide the letter of each cell, from the glyph network's opinion and Tesseract's."""
