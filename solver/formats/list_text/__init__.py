"""Reading word lists as people write them. `parse.py` applies the other modules in turn."""
