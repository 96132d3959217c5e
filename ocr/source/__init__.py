"""Open a picture, a PDF or an archive as numbered pages of pixels. `pages.open_pages` does it."""
