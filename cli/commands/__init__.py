"""One file a command, and their options."""
