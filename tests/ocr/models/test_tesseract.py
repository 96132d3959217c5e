import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytesseract
import pytest
from glyph_photo.ocr.models import tesseract
from glyph_photo.solver.errors import OutputError, TesseractError
from PIL import Image, ImageDraw, ImageFont


def printed(text):
    image = Image.new("L", (420, 70), 255)
    font = ImageFont.truetype("DejaVuSans.ttf", 40)
    ImageDraw.Draw(image).text((20, 10), text, font=font)
    return np.array(image)


def read(*texts, lang="eng"):
    return tesseract.read_lines([printed(text) for text in texts], lang)


def words(pages):
    return [[box.text for box in page] for page in pages]


def test_reads_each_image_in_one_process(stand_in, scratch):
    stand_in.runs(f'[ "$OMP_THREAD_LIMIT" = 1 ] && exec "{stand_in.real}" "$@"')
    # A blank line keeps its place, though Tesseract may see a letter or two in it.
    first, _, last = words(read("POLAR BEAR", "", "WALRUS"))
    assert (first, last) == (["POLAR", "BEAR"], ["WALRUS"])
    assert len(stand_in.started) == 1
    assert not list(scratch.iterdir())


def test_boxes_have_place_and_confidence():
    [[polar, bear]] = read("POLAR BEAR")
    assert 0 < polar.left < polar.right < bear.left < bear.right < 1
    assert 0.5 < polar.confidence <= 1


def test_reads_another_script():
    assert words(read("МИР", lang="rus")) == [["МИР"]]


def test_threads_get_their_own_answers():
    texts = ["OTTER", "WHALE", "SHARK"]
    with ThreadPoolExecutor(3) as pool:
        assert [words(pages) for pages in pool.map(read, texts)] == [[[text]] for text in texts]


def test_languages_are_those_that_tesseract_lists():
    listed = set(pytesseract.get_languages()) - {"osd"}
    assert {"eng", "spa", "deu", "rus"} <= tesseract.languages() == listed


def test_version():
    assert tesseract.version().startswith(str(pytesseract.get_tesseract_version()))


def test_missing_language_names_its_package():
    with pytest.raises(TesseractError, match="no data for xyz") as caught:
        read("A", lang="xyz")
    assert tesseract.install_hint("xyz") in str(caught.value)


def test_missing_program(stand_in):
    stand_in.is_missing()
    assert not tesseract.installed()
    assert tesseract.languages() == set()
    with pytest.raises(TesseractError, match="not installed") as caught:
        read("A")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("kill -SEGV $$", "crashed .signal 11"),
        (r"printf 'out of memory' >&2; exit 3", "crashed .exit status 3: out of memory"),
        ("echo hello", "makes no sense"),
        (r"""printf '\377\376' > "$2.tsv" """, "makes no sense"),
        (r"""printf 'level\tpage_num\tx\n5\tsix\n' > "$2.tsv" """, "makes no sense"),
        ("exec sleep 600", "timed out after 1 s"),
    ],
)
def test_faults_leave_nothing_behind(stand_in, scratch, monkeypatch, script, message):
    monkeypatch.setenv(tesseract.TIMEOUT_VARIABLE, "1")
    stand_in.runs(script)
    with pytest.raises(TesseractError, match=message):
        read("A")
    assert not stand_in.alive
    assert not list(scratch.iterdir())


def test_unwritable_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(OutputError, match="temporary file"):
        read("A")


def test_pytesseract_still_serves_its_other_users():
    assert pytesseract.image_to_string(printed("OTTER"), timeout=60).strip() == "OTTER"


def test_an_install_for_one_user_is_found_on_windows(stand_in, tmp_path, monkeypatch):
    program = tmp_path / "Programs" / "Tesseract-OCR" / "tesseract.exe"
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    stand_in.is_missing()
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    monkeypatch.setattr(tesseract, "sys", SimpleNamespace(platform="win32"))
    assert tesseract.executable() == str(program)


def test_the_environment_of_the_calling_program_is_left_alone(monkeypatch):
    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    before = dict(os.environ)
    assert words(read("OTTER")) == [["OTTER"]]
    assert dict(os.environ) == before
