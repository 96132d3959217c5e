"""No sequence of runs, corrections and changes to the book loses a correction or a user's file."""

import shutil
from pathlib import Path

import pytest
from glyph_photo.cli.app import run

from tests.cli.person import Person
from tools.generator import word_search
from tools.generator.typeset import Typeset

LISTS = ("BADGER FALCON OTTER WALRUS", "CHERRY LEMON MANGO PEACH", "VIOLIN FLUTE CELLO BANJO")
PUZZLES = [word_search(seed, 8, words=words.split()) for seed, words in enumerate(LISTS)]
OPTIONS = (
    "",
    "--keys",
    "--force",
    "--pages 2-",
    "--words griffin",
    "--dictionary english",
    "--wrap",
)
RESULTS = (
    *("solved.pdf", "keys.pdf", "summary.csv", "report.html", "pages/book.page-0002.json"),
    *("thumbnails/book.page-0001.jpg", "thumbnails/book.page-0002.large.jpg"),
)
OTHER_NAMES = ("notes.pdf", "copy.solved.pdf", "thumbnails/me.jpg", "backups/summary.csv")


class Publisher(Person):
    def __init__(self, seed):
        super().__init__(seed)
        self.files = []  # the content of each file that was planted or annotated

    def print_book(self):
        """Two of the puzzles in any order, and a key. Their text is the PDF's own: no OCR."""
        first, second = self.random.sample(PUZZLES, 2)
        Typeset().puzzle(first).puzzle(second).keys([(first, "Solution")]).save(Path("book.pdf"))

    def batch(self, options=None):
        options = self.random.choice(OPTIONS) if options is None else options
        book = (
            self.random.choice(["book.pdf", "book.pdf", "copy.pdf"]) if self.words else "book.pdf"
        )
        shutil.copy("book.pdf", "copy.pdf")
        # A keys.pdf that batch never wrote makes it refuse --keys.
        allowed = (0, 2) if options == "--keys" else (0,)
        with pytest.raises(SystemExit) as ending:
            run(["batch", book, "--out", "out", "--jobs", "1", *options.split()])
        assert ending.value.code in allowed

    def plant_a_file(self):
        path = Path("out", self.random.choice(RESULTS + OTHER_NAMES))
        if path.suffix == ".json" and path.exists():
            return  # it may hold corrections, which the person would be destroying
        if not path.exists() or path.read_bytes() not in self.files:
            path.parent.mkdir(exist_ok=True)
            self.save(path, self.new_note())

    def annotate_a_result(self):
        path = Path("out", self.random.choice(RESULTS))
        if path.exists():
            self.save(path, path.read_bytes() + self.new_note())

    def new_note(self):
        return self.random.randbytes(8).hex().encode()

    def save(self, path, content):
        path.write_bytes(content)
        self.files.append(content)

    def lost_files(self):
        """A later note may have been added to a file, and a document may have been edited."""
        contents = [path.read_bytes() for path in Path("out").rglob("*") if path.is_file()]
        wanted = (mine[-16:] if mine.startswith(b"{") else mine for mine in self.files)
        return [mine[-16:] for mine in wanted if not any(mine in other for other in contents)]

    def document(self):
        return self.random.choice(sorted(Path("out/pages").glob("*.json")))

    def correct(self):
        word = self.new_word()
        if not self.command("correct", str(self.document()), "--json", typed=f"add {word}\n"):
            self.words.remove(word)

    def lost_from(self, *folders):
        kept = "".join(path.read_text() for f in folders for path in Path(f).glob("*"))
        return [word for word in self.words if word not in kept]


@pytest.mark.parametrize("seed", [0, 1])
def test_random_sequences_with_batch(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    person = Publisher(seed)
    person.print_book()
    person.batch("")
    changes = [person.correct, person.edit_by_hand, person.make_a_typo, person.print_book]
    for _ in range(5):
        for change in person.random.choices(changes, [3, 3, 1, 2], k=3):
            change()
        for _ in range(2):
            person.plant_a_file()
            person.annotate_a_result()
        person.batch()
        assert person.lost_from("out/pages", "out/kept") == []
        assert person.lost_files() == []
    assert person.words and list(Path("out/backups").iterdir())
