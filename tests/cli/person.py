"""Someone who runs commands in this process and edits documents by hand, at random."""

import io
import random
import sys

import pytest
from glyph_photo.cli.app import run


class Typist(io.BytesIO):
    """Standard input at which something else happens before the first line is typed."""

    def __init__(self, text, meanwhile):
        super().__init__(text.encode())
        self._meanwhile = [meanwhile]

    def readline(self, *limit):
        while self._meanwhile:
            self._meanwhile.pop()()
        return super().readline(*limit)


class Person:
    """Each correction adds a word of its own, by which it can be found again."""

    def __init__(self, seed):
        self.random, self.words = random.Random(seed), []

    def new_word(self):
        self.words.append("".join(self.random.choices("BCDFGHJKLMNP", k=9)))
        return self.words[-1]

    def command(self, *arguments, typed="", meanwhile=lambda: None):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
            patch.setattr(sys, "stdin", io.TextIOWrapper(Typist(typed, meanwhile)))
            run(list(arguments))
        assert ending.value.code in (0, 3)  # 3: a document with a typo is refused
        return not ending.value.code

    def document(self):
        """The path of one to work on."""
        raise NotImplementedError

    def edit_by_hand(self, typo=""):
        path = self.document()
        if path.exists():
            text = path.read_text().replace('"edited": true', '"edited": false')
            path.write_text(text.replace('"words": [', f'"words": ["{self.new_word()}",{typo}', 1))

    def make_a_typo(self):
        self.edit_by_hand(typo=",")
