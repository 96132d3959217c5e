"""Whatever the parsers are given, they answer with a result or with an InputError.

For a long run: FUZZ_EXAMPLES=20000 pytest tests/solver/formats/test_fuzz.py
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from glyph_photo.solver import InputError
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.picture import mark_picture
from glyph_photo.solver.files import decode_text
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.formats.typed.parse import parse_typed
from glyph_photo.solver.formats.word_list import parse_words
from glyph_photo.solver.model.words import tidy_words
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

FOLDER = Path(__file__).parent
fuzz = settings(
    derandomize=True, deadline=None, max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150"))
)

PIECES = [*'AbQßñЖﬃΐ\u0301\u0e31 \t\n\n\n\r,;|.-#/:"1', "Qu", "CAT", "C A T", "\n\n", "  ", "1. "]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
rows = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
grids = st.lists(rows | st.sampled_from(["CAT", "C A T", "C,A,T", " A", ""]), max_size=7).map(
    "\n".join
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | rows | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(rows, inner, max_size=2),
    max_leaves=5,
)


def assert_survives_saving(document):
    text = document.to_json(FOLDER)
    assert Document.from_json(text.encode().decode(), FOLDER).to_json(FOLDER) == text


@fuzz
@given(texts | grids | st.binary(max_size=40))
def test_typed_grids(text):
    try:
        puzzle = parse_typed(text)
    except InputError:
        return
    assert len({len(row) for row in puzzle.cells}) == 1
    assert_survives_saving(Document((puzzle,)))


@fuzz
@given(texts | st.binary(max_size=40))
def test_word_lists(text):
    with suppress(InputError):
        words = parse_words(decode_text(text) if isinstance(text, bytes) else text)
        assert all(word and word.isprintable() for word in words)
        assert tidy_words(words) == words


def places(value):
    """Every container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@fuzz
@given(st.data())
def test_documents(chance):
    data = json.loads((FOLDER / "version-1.json").read_text())
    for _ in range(chance.draw(st.integers(1, 2))):
        everywhere = list(places(data))
        container, key = everywhere[chance.draw(st.integers(0, len(everywhere) - 1))]
        if chance.draw(st.integers(0, 4)):
            container[key] = chance.draw(values)
        else:
            del container[key]
    try:
        document = Document.from_json(json.dumps(data), FOLDER)
        solutions = document.solutions
    except InputError:
        return
    assert_survives_saving(document)
    mark_picture(Image.new("RGB", (300, 200)), 1, solutions, DrawOptions())
