"""Read a puzzle from a PDF page's own text, as far as the rendered page confirms that text.

`layer.TextLayer.of` runs the steps: `extraction` gets the characters from PDFium, `verification`
drops those that are hidden or wrong, `lattices` finds the grids among the rest, and
`graphic_text` looks for print that is not text. Points are complex numbers, x + yj, with y down.
"""
