"""Every failure a user can cause. Each message names the cause and the next step."""


class GlyphPhotoError(Exception):
    exit_code: int = 70


class NoPuzzleError(GlyphPhotoError):
    exit_code = 1


class UsageError(GlyphPhotoError):
    exit_code = 2


class InputError(GlyphPhotoError):
    """A file is missing, cannot be decoded, is ambiguous or is past a limit."""

    exit_code = 3


class TesseractError(GlyphPhotoError):
    exit_code = 4


class OutputError(GlyphPhotoError):
    exit_code = 5
