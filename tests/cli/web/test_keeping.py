"""No correction is lost: not to a hand edit, a failed save, another page or another browser."""

import random
import shutil

import httpx
import pytest
from glyph_photo.solver.formats.document import Document

from tests.cli.misread import as_read
from tests.cli.web.calls import PETS, SET_B, act, add, add_by_hand, settled, upload, words_of
from tools.generator import print_page, word_search, write_pdf

PAGES = (("OTTER", "WALRUS", "SEAL", "PUFFIN"), ("BADGER", "FALCON", "HERON", "STOAT"))


@pytest.fixture
def book(tmp_path):
    scenes = [print_page(word_search(seed, 9, words=words)) for seed, words in enumerate(PAGES)]
    write_pdf(scenes, tmp_path / "book.pdf")
    return scenes


@pytest.fixture
def unsaveable(client, tmp_path):
    """An editor with a correction that it could not save, because the folder is gone."""
    add(client(), "emu")
    (tmp_path / "gone").mkdir()
    shutil.move("pets.solved.json", "gone")
    editor = client("gone/pets.solved.json")
    shutil.rmtree("gone")
    state = add(editor, "yak")
    assert "Cannot write" in state["saveProblem"] and state["saved"] is None
    return editor


def listed(path):
    return set(Document.load(path).puzzles[0].words)


def test_earlier_corrections_are_not_overwritten(client, tmp_path):
    client().post("api/edit", json=SET_B)
    state = client().post("api/edit", json=SET_B | {"text": "r"}).json()
    assert state["saved"] == "Saved to pets-2.solved.json"
    assert Document.load(tmp_path / "pets.solved.json").puzzles[0].grid[0][0] == "B"


def test_corrections_made_elsewhere_meanwhile_are_not_overwritten(client, misread):
    one, other = client(misread.path), client(misread.path)
    one.post("api/edit", json=SET_B | {"text": "é"})
    state = other.post("api/edit", json=SET_B | {"text": "ø"}).json()
    assert "corrected elsewhere" in state["saveProblem"]
    assert Document.load(misread.path).puzzles[0].grid[0][0] == "É"


def test_a_hand_edit_and_the_next_correction_are_both_kept(client, misread):
    editor = client(misread.path)
    add(editor, "emu")
    add_by_hand(misread.path, "YAK")
    state = add(editor, "gnu")
    assert {"EMU", "YAK", "GNU"} <= words_of(state) == listed(misread.path)
    assert "changed elsewhere" in state["notice"]["text"]
    assert not act(editor, "undo")["canUndo"]  # an earlier state would lack the hand's work
    assert {"EMU", "YAK"} <= listed(misread.path)


def test_a_typo_is_left_alone_until_a_person_overrules_it_and_then_backed_up(client, misread):
    editor = client(misread.path)
    mistyped = misread.path.read_text().replace('"OTTER"', '"OTTER" "YAK"', 1)
    misread.path.write_text(mistyped)
    assert add(editor, "emu")["saveConflict"] and misread.path.read_text() == mistyped
    state = act(editor, "save")
    assert "page.json.bak" in state["notice"]["text"] and not state["saveProblem"]
    assert misread.path.with_name("page.json.bak").read_text() == mistyped
    assert "EMU" in listed(misread.path)


def test_giving_way_to_the_file_keeps_ones_own_version_too(client, misread, tmp_path):
    one, other = client(misread.path), client(misread.path)
    act(one, "edit", **SET_B | {"text": "é"})
    act(other, "edit", **SET_B | {"text": "ø"})
    assert act(other, "discard")["page"]["puzzles"][0]["cells"][0]["text"] == "É"
    assert Document.load(tmp_path / "page.rescued.json").puzzles[0].grid[0][0] == "Ø"


def test_nothing_else_opens_over_unsaved_work_until_it_is_downloaded(unsaveable):
    before = unsaveable.get("api/state").json()
    for refused in (
        unsaveable.post("api/open", content=PETS),
        unsaveable.post("api/typed", json={"grid": [["A", "B"]], "words": "", "mode": "auto"}),
        unsaveable.post("api/close", json={}),
    ):
        assert refused.status_code == 400 and "not saved" in refused.text
    assert unsaveable.get("api/state").json() == before
    downloaded = Document.from_json(unsaveable.get("download/document").text)
    assert "YAK" in downloaded.puzzles[0].words
    assert upload(unsaveable, "new.txt", PETS)["name"] == "new.txt"


def test_a_failed_save_can_be_tried_again(unsaveable, tmp_path):
    (tmp_path / "gone").mkdir()
    assert not act(unsaveable, "save")["saveProblem"]
    assert "YAK" in listed(tmp_path / "gone" / "pets.solved.json")


def test_unsaved_work_is_put_somewhere_at_the_exit(serve, misread, tmp_path):
    (tmp_path / "gone").mkdir()
    Document.load(misread.path).save(tmp_path / "gone" / "page.json")
    with httpx.Client(base_url=serve("gone/page.json"), trust_env=False, timeout=60) as editor:
        shutil.rmtree(tmp_path / "gone")
        add(editor, "yak")
    serve.servers[0].terminate()
    serve.servers[0].wait(30)
    assert "YAK" in listed(tmp_path / "page.rescued.json")


def test_each_page_of_a_pdf_keeps_its_own_corrections(client, book, tmp_path):
    editor = client("book.pdf")
    add(editor, "emu")
    act(editor, "crop")
    act(editor, "crop", page=2)
    assert words_of(act(editor, "read")) == set(PAGES[1])
    assert add(editor, "yak")["saved"] == "Saved to book.page-2.solved.json"
    assert listed(tmp_path / "book.solved.json") == {*PAGES[0], "EMU"}

    back = act(editor, "page", page=1)
    assert "EMU" in words_of(back) and back["pages"] == {"number": 1, "count": 2}
    later = client("book.solved.json")
    assert words_of(act(later, "page", page=2)) == {*PAGES[1], "YAK"}


def test_a_books_page_cannot_be_read_into_anothers_document(client, book, tmp_path):
    path = tmp_path / "solved" / "pages" / "book.page-001.json"
    path.parent.mkdir(parents=True)
    Document((as_read(book[0].answer),), tmp_path / "book.pdf").save(path)
    editor = client("solved")
    act(editor, "crop")
    for name in ("crop", "page"):
        assert editor.post(f"api/{name}", json={"page": 2}).status_code == 400
    assert editor.get("api/state").json()["cropping"]["page"] == 1


def test_reading_again_keeps_the_corrections_in_a_backup(client, misread):
    editor = client(misread.path)
    add(editor, "emu")
    act(editor, "crop")
    state = act(editor, "read")
    assert "EMU" in words_of(state) and "page.json.bak" in state["notice"]["text"]
    assert "EMU" in listed(misread.path.with_name("page.json.bak"))


def test_the_same_picture_offers_its_corrections_even_when_their_copy_is_gone(
    client, misread, tmp_path
):
    photo = (tmp_path / "page.png").read_bytes()
    add(client(misread.path), "emu")
    (tmp_path / "page.png").unlink()
    editor = client(None)
    offer = upload(editor, "again.png", photo)["earlier"]
    state = act(editor, "recent", id=offer["id"])
    assert "EMU" in words_of(state) and not state["earlier"]
    assert editor.get(state["page"]["picture"]).headers["content-type"] == "image/jpeg"
    add(editor, "yak")
    assert Document.load(misread.path).picture.read_bytes() == photo


@pytest.mark.parametrize("seed", range(3))
def test_every_word_outlives_a_random_run_of_editors_and_hands(
    client, editor, pets, tmp_path, seed
):
    choose, added = random.Random(seed), []
    add(client(), "emu")
    path = tmp_path / "pets.solved.json"
    urls = editor(path), editor(path)
    browsers = [client(url=url) for url in (*urls, urls[0])]
    for browser in browsers:
        browser.get("")  # for its cookie
    for letters in range(3, 33):
        browser, word = choose.choice(browsers), "Z" * letters
        match choose.choice(["add", "add", "hand", "typo", "open", "return", "overrule"]):
            case "add":
                added.append(word)
                add(browser, word)
            case "hand" if path.read_text().endswith(("}", "}\n")):
                added.append(word)
                add_by_hand(path, word)
            case "typo":
                added.append(word)
                path.write_text(f'{path.read_text()} "{word}"')
            case "open":
                if (response := browser.post("api/open", content=PETS)).status_code == 200:
                    settled(browser, response)
            case "return":
                if (response := browser.post("api/close", json={})).status_code == 200:
                    act(browser, "recent", id=choose.choice(response.json()["recent"])["id"])
                    if not browser.get("api/state").json()["page"]:
                        upload(browser, "pets.txt", PETS)
            case _:
                act(browser, "save")
    for browser in browsers:
        act(browser, "save")
    kept = "".join(file.read_text() for file in tmp_path.iterdir())
    assert added and [word for word in added if f'"{word}"' not in kept] == []
