"""Letters to matches to overlay. Knows no OCR."""
