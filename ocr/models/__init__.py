"""The recognisers: Tesseract, and the networks for lattice sites, glyphs, text lines and lists."""
