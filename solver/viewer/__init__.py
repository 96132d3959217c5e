"""What the browser editor and the shareable page share."""
