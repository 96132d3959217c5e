"""The `glyph-photo` command."""
