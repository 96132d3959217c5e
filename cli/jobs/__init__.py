"""The steps of `solve` and `correct`: load, edit, solve, write and print."""
