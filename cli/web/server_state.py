"""The state that all browsers of one server share."""

from __future__ import annotations

import threading
from pathlib import Path
from weakref import WeakSet

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from .open_file import OpenFile
from .opening import open_source
from .picture import Picture


class ServerState:
    """Open files and settings. Hold `lock` around every use of it, a workspace or a file."""

    def __init__(
        self, read_options: ReadOptions, draw_options: DrawOptions, hide_answers: bool = False
    ) -> None:
        """`reading` holds the options for the files that a browser uploads."""
        self.lock = threading.RLock()
        self.read_options, self.draw_options = read_options, draw_options
        self.hide_answers = hide_answers  # until a person chooses otherwise
        self.phone_urls: dict[str, str] = {}  # by host, the likeliest first
        self.written: dict[Path, None] = {}  # the documents, in order
        self.files = WeakSet[OpenFile]()

    def picture(self, key: str) -> Picture | None:
        return next((f.picture for f in self.files if f.picture and f.picture.key == key), None)

    def open_document(self, path: Path, read_options: ReadOptions) -> OpenFile:
        """Open a document, or share it if it is open, so that no browser saves over another."""
        with self.lock:
            for file in self.files:
                is_whole = file.is_at_risk or not (file.unread or file.picture_problem)
                if is_whole and file.is_saved_at(path):
                    file.catch_up()
                    return file
        return open_source(path, path.name, read_options)
