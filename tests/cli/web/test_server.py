"""The server's guards, its refusals and what it writes."""

import http.client
import re
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from glyph_photo.cli.web import advice, app
from glyph_photo.cli.web.saving import stem_of
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.concerns import KINDS, Concern

from tests.cli.web.calls import PETS, RULES, SET_B, act, settled, upload


def test_it_listens_on_loopback_with_a_fresh_token(serve):
    first, second = serve(), serve()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{24}/", first)
    assert urlsplit(first).path != urlsplit(second).path
    with httpx.Client(trust_env=False) as own:
        assert own.get(first).status_code == 200
        for path in ("/", "/api/state", "/static/viewer.css", urlsplit(second).path):
            assert own.get(httpx.URL(first).copy_with(path=path)).status_code == 403


def test_it_serves_no_file_by_path(serve, misread):
    url = urlsplit(serve(misread.path))
    connection = http.client.HTTPConnection(url.netloc)  # which leaves dots in a path alone
    paths = ["page.png", "static/../app.py", "static/%2e%2e/app.py", "download/page.json"]
    for path in (*paths, f"static/{misread.path}", "picture/page.png/1", "thumbnail/page.json"):
        connection.request("GET", url.path + path)
        response = connection.getresponse()
        assert (response.status, response.read()) == (404, b"Not Found")
    connection.close()


@pytest.mark.parametrize(
    ("listening", "headers", "status"),
    [
        ("127.0.0.1", {"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ("127.0.0.1", {"Host": "[::1]:9"}, 200),
        ("127.0.0.1", {"Host": "other.example"}, 403),
        ("127.0.0.1", {"Host": "192.0.2.1"}, 403),
        ("127.0.0.1", {"Host": "["}, 403),
        ("127.0.0.1", {"Origin": "http://other.example"}, 403),
        ("127.0.0.1", {"Origin": "http://127.0.0.1:9"}, 403),
        ("127.0.0.1", {"Origin": "null"}, 403),
        ("0.0.0.0", {"Host": "192.0.2.1:9"}, 200),
        ("0.0.0.0", {"Host": "other.example"}, 403),
    ],
)
def test_host_and_origin(client, tmp_path, listening, headers, status):
    response = client(host=listening).post("api/edit", json=SET_B, headers=headers)
    assert response.status_code == status
    assert (tmp_path / "pets.solved.json").exists() == (status == 200)


def test_an_upload_is_limited_whether_or_not_it_states_its_size(client, monkeypatch):
    monkeypatch.setattr(app, "MAX_UPLOAD_BYTES", 1000)
    editor = client()
    for body in (b"A" * 1001, iter([b"A" * 600] * 2)):
        assert editor.post("api/open", content=body).status_code == 413


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cells": [[0, 0], [3, 0]]}, "There is no row 4, column 1"),
        ({"cells": [[-1, 0]]}, "There is no row 0"),
        ({"text": "%"}, "is not a letter"),
        ({"cells": [[0]]}, '"cells"'),
        ({"cells": [["a", "b"]]}, '"cells"'),
        ({"text": 5}, '"text"'),
        ({"puzzle": 1}, '"puzzle"'),
        ({"do": "erase"}, '"do"'),
        ({"do": "delete", "axis": "row", "index": 7}, "There is no row 8"),
        ({"do": "insert", "axis": "row", "index": 0, "letters": "AB"}, "A row has 4 cells"),
        ({"do": "remove", "word": "emu"}, "EMU is not on the list"),
        ({"do": "confirm", "cells": [[9, 9]]}, '"cells"'),
        ({"do": "rules", **RULES, "game": "chess"}, 'There is no game "chess"'),
        ({"do": "rules", **RULES, "lang": "elvish"}, "Unknown language"),
        ({"do": "rules", **RULES, "wrap": "yes"}, '"wrap"'),
    ],
)
def test_a_bad_edit_changes_nothing(client, tmp_path, change, message):
    editor = client()
    before = editor.get("api/state").json()
    response = editor.post("api/edit", json=SET_B | change)
    assert response.status_code == 400 and message in response.text
    assert editor.get("api/state").json() == before
    assert not (tmp_path / "pets.solved.json").exists()


def test_a_senseless_request_is_refused(client):
    editor = client()
    for action in (
        "edit",
        "typed",
        "book",
        "crop",
        "parse",
        "undo",
        "page",
        "recent",
        "reread",
        "count",
        "pasted",
    ):
        for body in (b"", b"[]", b"{}", b"\xff", b"[" * 5000):
            assert editor.post(f"api/{action}", content=body).status_code == 400


def test_a_damaged_page_of_a_book_can_be_stepped_past(client, misread, tmp_path):
    pages = tmp_path / "solved" / "pages"
    pages.mkdir(parents=True)
    (pages / "book.page-001.json").write_text("{")
    Document.load(misread.path).save(pages / "book.page-002.json")
    editor = client("solved")
    state = editor.get("api/state").json()
    assert "damaged" in state["problem"] and state["page"] is None
    assert editor.post("api/book", json={"index": 1}).json()["name"] == "book, page 2"


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../up.jpg", "up"), ("C:\\x\\a.solved.json", "a"), ("..", "puzzle"), ("a\0\n.png", "a__")],
)
def test_an_upload_cannot_choose_its_folder(name, stem):
    assert stem_of(name) == stem


def test_refusals_at_the_start(glyph, tmp_path):
    (tmp_path / "damaged.json").write_text('{"format": "glyph-photo", "ver')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, code, message in [
            (["damaged.json"], 3, "is damaged"),
            (["absent.jpg"], 3, "does not exist"),
            (["."], 3, "holds no solved book"),
            (["--phone", "--host", "127.0.0.1"], 2, "leave --host out"),
            (["--port", taken.getsockname()[1]], 2, "another --port"),
        ]:
            result = glyph("serve", "--no-browser", *arguments)
            assert (result.returncode, result.stdout) == (code, "")
            assert message in result.stderr


def test_a_script_with_no_cookie_keeps_its_puzzle_apart_from_a_browsers(client, editor, pets):
    url = editor(pets)
    script, browser = client(url=url), client(url=url)
    browser.get("")
    upload(browser, "owl.txt", "OWL\nXXX\n\nowl")
    assert httpx.get(f"{url}api/state", trust_env=False).json()["name"] == "pets.txt"
    upload(script, "again.txt", PETS)
    assert httpx.get(f"{url}api/state", trust_env=False).json()["name"] == "again.txt"
    assert "OWL" in browser.get("download/document").text


def test_no_message_names_a_flag(client, misread, tmp_path):
    said = [
        advice.note(Concern(kind.sentence, code=code), set())["text"]
        for code, kind in KINDS.items()
    ]
    editor, photo = client(misread.path), (tmp_path / "page.png").read_bytes()
    editor.post("api/crop", json={})
    for framing in ({"rotate": 45}, {"crop": [0, 0, 0, 0]}, {"corners": [1] * 8}, {"size": [3, 3]}):
        said.append(editor.post("api/read", json=framing).text)
    for data in (b"", b"\0\1\2", b"{", b"%PDF-1.4", photo[:900], b"AB\nC" * 9000):
        said.append(upload(editor, "sent", data)["problem"])
        assert "The file" not in said[-1]
    (tmp_path / "page.png").unlink()
    said += [
        note["text"]
        for note in client(misread.path).get("api/state").json()["page"]["puzzles"][0]["notes"]
    ]
    assert "page.png is gone" in said[-1]
    assert [sentence for sentence in said if re.search(r"--\w", sentence)] == []


def test_look_alikes_are_offered_for_a_letter_but_not_for_an_accent(client, misread):
    editor, change = client(misread.path), {"puzzle": 0, "do": "set", "cells": [misread.wrong]}
    assert act(editor, "edit", **change, text="ṽ")["lookAlikes"] is None
    offer = act(editor, "edit", **change, text="w")["lookAlikes"]  # typed over, and still offered
    assert offer["cells"] == [list(misread.twin)]


def test_a_grid_in_another_script_takes_rules_and_a_list(client):
    editor = client(None)
    (puzzle,) = upload(editor, "hebrew.txt", "שלום\nאבגד\nהוזח\n\nשלום\n")["page"]["puzzles"]
    act(editor, "edit", puzzle=0, do="rules", **puzzle["rules"] | {"wrap": True})
    (puzzle,) = settled(editor, editor.post("api/list", content="אבג"))["page"]["puzzles"]
    assert (puzzle["found"], puzzle["rules"]["wrap"], puzzle["language"]) == (2, True, None)
