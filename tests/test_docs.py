"""The manual's examples run, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest
from glyph_photo.solver.formats.document import Document

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def examples(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_python_examples_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    for example in examples("guide.md", "python") + examples("reference/python-api.md", "python"):
        exec(example, {})
    assert {"solved.jpg", "puzzle.json", "page-2.pdf"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("no-list.txt", "GALAXY"),
        ("message.txt", "AT THE STARS"),
        ("strands.txt --game strands", "VEGETABLES"),
    ],
)
def test_the_typed_samples_show_what_the_guide_says(glyph, arguments, printed):
    assert f"solve samples/{arguments}\n" in (ROOT / "docs/guide.md").read_text("utf-8")
    name, *options = arguments.split()
    assert printed in glyph("solve", ROOT / "samples" / name, *options).stdout


def test_the_example_document_opens():
    (example,) = examples("reference/document.md", "json")
    assert Document.from_json(example).solutions[0].leftover == "QUX"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
