"""Training of the reader's models, on pictures and layouts that it draws itself."""
