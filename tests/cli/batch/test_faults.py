"""Whatever stops a run, the same command ends as an unbroken run does."""

import resource
import signal
import subprocess
from pathlib import Path

import pikepdf
import pytest


def hang_after_page_2(desk, stand_in):
    """Returns the file that appears once Tesseract hangs, holding its process id."""
    hung = desk.folder / "hung"
    stand_in.runs(
        f'[ -e "{desk.path(2)}" ] && echo $$ $PPID > "{hung}.new" && mv "{hung}.new" "{hung}" '
        f'&& exec sleep 600\nexec "{stand_in.real}" "$@"'
    )
    return hung


def only_first_call(desk, stand_in, script):
    stand_in.runs(f'mkdir "{desk.folder}/first" && {{ {script}; }}\nexec "{stand_in.real}" "$@"')


def is_running(pid):
    """An orphan may stay a zombie for a while, in a container for ever."""
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return status.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("stop, code", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_no_process_and_resumes(desk, unbroken, stand_in, scratch, stop, code):
    hung = hang_after_page_2(desk, stand_in)
    run = desk.start()
    desk.wait_until(hung.exists)
    assert "in use by another batch" in desk.batch(expect=5).stderr
    run.send_signal(stop)
    _, errors = run.communicate(timeout=30)
    assert run.returncode == code and "Traceback" not in errors
    desk.wait_until(lambda: not any(map(is_running, hung.read_text().split())))

    (desk.out / ".solved.pdf.0123abcd.partial").write_text("as a kill in mid-write leaves")
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    assert "Read by an earlier run" in desk.batch().stdout
    assert desk.outputs() == desk.outputs(unbroken)
    assert list(scratch.iterdir()) == []


def test_an_interrupted_force_resumes_and_the_next_starts_afresh(solved, stand_in):
    solved.path(2).unlink()
    hung = hang_after_page_2(solved, stand_in)
    run = solved.start("--force")
    solved.wait_until(hung.exists)
    run.kill()
    run.wait()
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    assert "Read by an earlier run: 2 pages" in solved.batch("--force", "--pages", "1-2").stdout
    assert "Read by an earlier run" not in solved.batch("--force", "--pages", "1-2").stdout


@pytest.mark.parametrize(
    "script, reason",
    [
        ("exec sleep 600", "Tesseract timed out"),
        ("exit 1", "Tesseract crashed"),
        ("kill -9 $PPID; exec sleep 600", "Its worker was killed"),
    ],
)
def test_a_fault_fails_one_page_and_the_next_run_mends_it(
    solved, unbroken, stand_in, script, reason
):
    # The blank page shows that the work goes on, and cannot meet the time-out itself.
    for page in (2, 5):
        (solved.out / f".glyph-photo/readings/book.page-{page:04}").unlink()
    only_first_call(solved, stand_in, script)
    result = solved.batch(expect=6, env={"GLYPH_PHOTO_TIMEOUT": "0.5"} if "timed" in reason else {})
    assert result.stderr.count("Error:") == 1 and f"book.pdf, page 2: {reason}" in result.stderr
    assert [row["page"] for row in solved.rows()] == ["3", "4", "6"]
    assert f"Failed. {reason}" in solved.report()
    assert not any(map(is_running, stand_in.started))
    assert "Read by an earlier run: 5 pages" in solved.batch().stdout
    assert solved.outputs() == solved.outputs(unbroken)


def test_bad_files_fail_alone(desk, glyph, pages):
    folder = desk.folder / "photos"
    folder.mkdir()
    (folder / "1.jpg").write_bytes(pages[1].jpeg()[:3000])
    (folder / "2.jpg").write_bytes(pages[2].jpeg())
    (folder / "3.jpg").touch()
    result = glyph("batch", "photos", "gone.pdf", "--out", "out", "--jobs", "1")
    assert result.returncode == 6
    for fault in ("1.jpg is damaged", "3.jpg is empty", "gone.pdf does not exist"):
        assert fault in result.stderr and fault in desk.report()
    assert [row["page"] for row in desk.rows()] == ["2"]
    with pikepdf.open(desk.out / "solved.pdf") as pdf:
        assert len(pdf.pages) == 2


def disk_of(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("room", [0, 3000])
def test_a_disk_that_fills_while_reading_leaves_no_half_written_file(desk, unbroken, room):
    assert "Cannot write" in desk.batch(expect=5, **disk_of(room)).stderr
    assert desk.outputs().items() <= desk.outputs(unbroken).items()


@pytest.mark.parametrize("password", ["", "sesame"])
def test_a_disk_that_fills_while_writing_keeps_the_earlier_pdf(solved, password):
    if password:
        with pikepdf.open(solved.folder / "book.pdf", allow_overwriting_input=True) as pdf:
            pdf.save(encryption=pikepdf.Encryption(user=password, owner=password))
    before = solved.outputs()
    result = solved.batch("--password", password, expect=5, **disk_of(100_000))
    assert "Cannot write out/solved.pdf" in result.stderr
    assert solved.outputs().keys() == before.keys()
    assert solved.outputs()[Path("solved.pdf")] == before[Path("solved.pdf")]


def test_deleted_and_damaged_results_are_made_again(solved, unbroken):
    solved.path(3).unlink()
    (solved.out / "thumbnails/book.page-0001.jpg").unlink()
    (solved.out / ".glyph-photo/readings/book.page-0002").write_text("rubbish")
    solved.batch()
    assert solved.outputs() == solved.outputs(unbroken)
