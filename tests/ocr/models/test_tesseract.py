import pickle
import threading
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
    assert 15 < polar.left < polar.left + polar.width < bear.left
    assert 0.5 < polar.confidence <= 1


def test_reads_another_script():
    assert words(read("МИР", lang="rus")) == [["МИР"]]


def test_threads_get_their_own_answers():
    texts = ["OTTER", "WHALE", "SHARK"]
    with ThreadPoolExecutor(3) as pool:
        assert [words(pages) for pages in pool.map(read, texts)] == [[[text]] for text in texts]


def test_languages_are_those_that_tesseract_lists(stand_in):
    listed = set(pytesseract.get_languages()) - {"osd"}
    assert {"eng", "spa", "deu", "rus"} <= tesseract.languages() == listed
    stand_in.runs("exit 1")  # no data beside this one, so it has to be asked
    assert tesseract.languages() == listed


def test_version():
    assert tesseract.version().startswith(str(pytesseract.get_tesseract_version()))


def test_missing_language_names_its_package():
    with pytest.raises(TesseractError, match="no data for xyz") as caught:
        read("A", lang="xyz")
    assert tesseract.install_hint("xyz") in str(caught.value)


def test_missing_program(stand_in):
    stand_in.is_missing()
    assert (tesseract.installed(), tesseract.version()) == (False, None)
    assert tesseract.languages() == set()
    with pytest.raises(TesseractError, match="not installed") as caught:
        read("A")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("kill -SEGV $$", "crashed .signal 11"),
        (r"printf 'out of \377 memory' >&2; exit 3", "crashed .exit status 3: out of . memory"),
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


def test_stop_ends_a_process_that_another_thread_waits_on(stand_in, scratch, monkeypatch):
    monkeypatch.setattr(tesseract, "_stopping", threading.Event())
    stand_in.hangs()
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read, "A")
        stand_in.wait_until_started()
        tesseract.stop()
        with pytest.raises(TesseractError, match="stopped"):
            reading.result()
    assert not stand_in.alive
    assert not list(scratch.iterdir())


def test_unwritable_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(OutputError, match="temporary file"):
        read("A")


def test_pytesseract_still_serves_its_other_users():
    assert pytesseract.image_to_string(printed("OTTER"), timeout=60).strip() == "OTTER"


def test_an_event_stops_only_its_own_reading(stand_in, scratch):
    stand_in.hangs()
    event = threading.Event()

    def cancellable():
        with tesseract.stopped_by(event):
            return read("A")

    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(cancellable)
        stand_in.wait_until_started()
        event.set()
        with pytest.raises(TesseractError, match="stopped"):
            reading.result()
    assert not stand_in.alive
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    assert words(read("OTTER")) == [["OTTER"]]


@pytest.mark.parametrize("is_needed", [True, False])
def test_a_process_started_early_is_used_or_ended(stand_in, scratch, is_needed):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    with tesseract.started_early("eng"):
        stand_in.wait_until_started()
        assert not is_needed or words(read("OTTER")) == [["OTTER"]]
    assert (len(stand_in.started), stand_in.alive, list(scratch.iterdir())) == (1, [], [])


def test_tesseract_is_given_no_path(stand_in, tmp_path):
    """It cannot open every path on Windows, and rewrites some on macOS."""
    stand_in.runs(f'echo "$@" > "{tmp_path}/arguments"; exec "{stand_in.real}" "$@"')
    assert words(read("OTTER")) == [["OTTER"]]
    assert "/" not in (tmp_path / "arguments").read_text()


def test_an_install_for_one_user_is_found_on_windows(stand_in, tmp_path, monkeypatch):
    program = tmp_path / "Programs" / "Tesseract-OCR" / "tesseract.exe"
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    stand_in.is_missing()
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    monkeypatch.setattr(tesseract, "sys", SimpleNamespace(platform="win32"))
    assert tesseract.executable() == str(program)


def test_a_long_list_is_shared_between_two_processes_in_order(stand_in, scratch):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    texts = [f"OTTER {number}" for number in range(10, 40)]
    pages = tesseract.read_lines([printed(text) for text in texts], "eng", processes=2)
    assert words(pages) == [text.split() for text in texts]
    assert (len(stand_in.started), stand_in.alive, list(scratch.iterdir())) == (2, [], [])


def test_a_chore_is_done_once_while_tesseract_reads():
    done = []
    with tesseract.started_early("eng", lambda: done.append(True)):
        assert not done
        assert words(read("OTTER")) + words(read("SEAL")) == [["OTTER"], ["SEAL"]]
    assert done == [True]


def test_lines_begun_early_are_read_once_and_answered_in_the_order_asked(stand_in, tmp_path):
    stand_in.runs(f'tee "{tmp_path}/names" | "{stand_in.real}" "$@"')
    otter, seal, unasked, whale = map(printed, ("OTTER", "SEAL", "SQUID", "WHALE"))
    with tesseract.started_early("eng"):
        tesseract.begin_on([seal, unasked, otter], "eng")
        pages = tesseract.read_lines([otter, whale, seal], "eng")
    assert words(pages) == [["OTTER"], ["WHALE"], ["SEAL"]]
    assert len((tmp_path / "names").read_text().split()) == 4


def test_lines_begun_and_never_asked_about_leave_nothing_behind(stand_in, scratch):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    with tesseract.started_early("eng"):
        tesseract.begin_on([printed("OTTER")], "eng")
        stand_in.wait_until_started()
    assert (stand_in.alive, list(scratch.iterdir())) == ([], [])
