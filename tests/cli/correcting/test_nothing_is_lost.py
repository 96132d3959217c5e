"""No sequence of ordinary commands loses a correction that was once saved."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.cli.console import Console
from tests.cli.misread import save_misread
from tests.cli.person import Person

GRIDS = {"a/scan.txt": "CATX\nDOGY\nQRSZ\n\ncat, dog\n", "b/scan.txt": "ELKA\nYAKB\nEMUC\n\nelk\n"}
DOCUMENTS = ("scan.solved.json", "f.json")


class Solver(Person):
    def document(self):
        return Path(self.random.choice(DOCUMENTS))

    def command(self, *arguments, **typing):
        return super().command(*arguments, "--json", **typing)

    def arguments(self):
        source = self.random.choice([*GRIDS, *filter(lambda d: Path(d).exists(), DOCUMENTS)])
        return source, *self.random.choice([(), ("-o", DOCUMENTS[0]), ("-o", DOCUMENTS[1])])

    def solve(self):
        self.command("solve", *self.arguments(), *self.random.choice([(), ("--words", "cow")]))

    def correct(self, meanwhile=lambda: None):
        word, saves = self.new_word(), self.random.choice(["", "save\nundo\nsave\nredo\n"])
        typed = f"add {word}\n{saves}"
        if not self.command("correct", *self.arguments(), typed=typed, meanwhile=meanwhile):
            self.words.remove(word)

    def correct_twice_at_once(self):
        self.correct(meanwhile=self.random.choice([self.correct, self.edit_by_hand, self.solve]))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in GRIDS.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("seed", range(12))
def test_random_sequences_of_commands(desk, capsys, seed):
    person = Solver(seed)
    actions = [person.solve, person.correct, person.correct_twice_at_once, person.edit_by_hand]
    for action in person.random.choices([*actions, person.make_a_typo], [3, 3, 2, 2, 1], k=15):
        before = set(desk.glob("*.bak"))
        action()
        kept = "".join(path.read_text() for path in desk.glob("*.json*"))
        assert [word for word in person.words if word not in kept] == []
        said = capsys.readouterr().err
        assert all(path.name in said for path in set(desk.glob("*.bak")) - before)
    assert person.words


def test_going_on_from_a_document_makes_no_litter(desk):
    person = Solver(0)
    for source in GRIDS:
        person.command("solve", source, "-o", "f.json")
    for typed in ("add gnu\nsave\n1,1=Z\n", "remove gnu\n"):
        person.command("correct", "f.json", typed=typed)
    person.command("solve", "f.json", "-o", "f.json")
    assert [path.name for path in desk.glob("*.*")] == ["f.json"]


@pytest.mark.parametrize(("keys", "code"), [("quit\n", 5), ("\x04", 5), (None, 130)])
def test_edits_that_cannot_be_saved_at_the_end_are_rescued(desk, keys, code):
    (desk / "out").mkdir()
    with Console(desk, "correct", "a/scan.txt", "-o", "out/f.json") as console:
        console.answer("> ", "add zebra\n")
        console.expect("Not found: ZEBRA")
        shutil.rmtree(desk / "out")
        console.answer("> ", keys) if keys else console.interrupt("> ")
        assert console.finish() == code
    assert "safe in f.rescued.json" in console.text
    assert "ZEBRA" in json.loads((desk / "f.rescued.json").read_text())["puzzles"][0]["words"]


def test_a_replaced_picture_is_warned_of_for_as_long_as_it_is(glyph, tmp_path):
    save_misread(tmp_path)
    picture = tmp_path / "page.png"
    original = picture.read_bytes()
    Image.open(picture).rotate(180).save(picture)
    for _ in range(2):
        result = glyph("solve", "page.json", "-o", "page.json")
        assert "page.png has been changed or replaced" in result.stderr
    picture.write_bytes(original)
    assert "Warning" not in glyph("solve", "page.json", "--json").stderr


def test_stage_pictures_overwrite_no_input(glyph, tmp_path):
    save_misread(tmp_path)
    picture = (tmp_path / "page.png").rename(tmp_path / "1-page.png")
    before = picture.read_bytes()
    result = glyph("solve", "1-page.png", "--debug", ".")
    assert (result.returncode, "--debug" in result.stderr) == (2, True)
    assert picture.read_bytes() == before
