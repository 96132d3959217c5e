"""The browser editor and the shareable page."""
