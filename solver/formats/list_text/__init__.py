"""Word lists as people write them."""
