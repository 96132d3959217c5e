"""Solutions as pictures, SVG and PDF."""
