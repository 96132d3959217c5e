"""The readers: Tesseract and the networks."""
