import re
from pathlib import Path

from glyph_photo.solver.formats.document import Document

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_solver_example_runs():
    (example,) = (code for code in examples("python-api.md", "python") if "assert" in code)
    exec(example, {})


def test_the_example_document_opens():
    (example,) = examples("document.md", "json")
    assert Document.from_json(example).solutions[0].leftover == "QUX"
