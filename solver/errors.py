"""Every failure a user can cause. Each message names the cause and the next step."""


class GlyphPhotoError(Exception):
    """An error with a cause and a next step.

    The terminal and the editor look up their own advice by `code`, and show it in place of
    `next_step`.
    """

    exit_code: int = 70

    def __init__(self, cause: object = "", next_step: str = "", code: str = "") -> None:
        super().__init__(f"{cause} {next_step}" if next_step else cause)
        self.cause, self.next_step, self.code = str(cause), next_step, code


class NoPuzzleError(GlyphPhotoError):
    exit_code = 1


class UnreadableGridError(NoPuzzleError):
    """A grid was seen, and its letters cannot be read. `code` says why."""


class UsageError(GlyphPhotoError):
    exit_code = 2


class InputError(GlyphPhotoError):
    """A file is missing, cannot be decoded, is ambiguous or is past a limit."""

    exit_code = 3


class TesseractError(GlyphPhotoError):
    exit_code = 4


class OutputError(GlyphPhotoError):
    exit_code = 5
