"""`glyph-photo batch`: whole books in, a folder of documents, PDFs and reports out."""
