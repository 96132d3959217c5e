"""No sequence of runs, corrections and changes to the book loses a correction."""

from pathlib import Path

import pytest

from tests.cli.person import Person
from tools.generator import word_search
from tools.generator.typeset import Typeset

LISTS = ("BADGER FALCON OTTER WALRUS", "CHERRY LEMON MANGO PEACH", "VIOLIN FLUTE CELLO BANJO")
PUZZLES = [word_search(seed, 8, words=words.split()) for seed, words in enumerate(LISTS)]
OPTIONS = ("", "", "--force", "--pages 2-", "--words griffin", "--dictionary english", "--wrap")


class Publisher(Person):
    def print_book(self):
        """Two of the puzzles in any order, and a key. Their text is the PDF's own: no OCR."""
        first, second = self.random.sample(PUZZLES, 2)
        Typeset().puzzle(first).puzzle(second).keys([(first, "Solution")]).save(Path("book.pdf"))

    def batch(self, options=None):
        options = self.random.choice(OPTIONS) if options is None else options
        assert self.command("batch", "book.pdf", "--out", "out", "--jobs", "1", *options.split())

    def document(self):
        return self.random.choice(sorted(Path("out/pages").glob("*.json")))

    def correct(self):
        word = self.new_word()
        if not self.command("correct", str(self.document()), "--json", typed=f"add {word}\n"):
            self.words.remove(word)

    def lost_from(self, *folders):
        kept = "".join(path.read_text() for f in folders for path in Path(f).glob("*"))
        return [word for word in self.words if word not in kept]


@pytest.mark.parametrize("seed", [0])
def test_random_sequences_with_batch(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    person = Publisher(seed)
    person.print_book()
    person.batch("")
    changes = [person.correct, person.edit_by_hand, person.make_a_typo, person.print_book]
    for _ in range(5):
        for change in person.random.choices(changes, [3, 3, 1, 2], k=3):
            change()
        person.batch()
        assert person.lost_from("out/pages", "out/kept") == []
    assert person.words
