"""The exit codes that no error carries. Each class in `solver/errors.py` has its own."""

SOME_FAILED = 6  # `batch` could not read some files or pages
PROOF_FAILED = 7  # proofing found a fault, or could not check a page
BUG = 70
INTERRUPTED = 130
