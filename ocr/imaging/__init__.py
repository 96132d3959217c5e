"""Image operations that know nothing about puzzles: geometry, ink, blobs and image pyramids."""
