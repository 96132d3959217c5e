"""Imports run one way, and the built wheel is the whole product and nothing else."""

import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {"solver": {"solver"}, "ocr": {"ocr", "solver"}, "cli": {"cli", "ocr", "solver"}}
STAGES = {
    "solver": "model search formats editing proofing drawing viewer",
    "ocr": "source imaging models grid cells text wordlist pdf_text",
    "cli": "terminal jobs correcting batch web commands",
    "cli/batch": "store reports",
}
EXAMPLE = """
from glyph_photo.ocr import read
from glyph_photo.solver import draw, load, save, solve
from PIL import Image

puzzle = read("puzzle.jpg")[0].with_cell(2, 6, "q").with_words(["cat", "dog"])
solution = solve(puzzle)
picture = draw(solution, Image.open("puzzle.jpg"), style="fill")
save("puzzle.json", [solution])
[saved] = load("puzzle.json")
[(at, cell)] = (placed for placed in saved.placed_cells() if placed[1].origin == "person")
print(at, cell.text, saved.words, picture.size == Image.open("puzzle.jpg").size)
"""
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")


def imports_of(path):
    package = ".".join(["glyph_photo", *path.relative_to(ROOT).parent.parts])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_from_cli_to_ocr_to_solver(layer):
    names = [name.split(".") for path in (ROOT / layer).rglob("*.py") for name in imports_of(path)]
    assert {name[1] for name in names if name[0] == "glyph_photo"} == MAY_IMPORT[layer]
    assert not {name[0] for name in names} & {"tools", "tests", *MAY_IMPORT}


def module_of(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(["glyph_photo", *parts]).removesuffix(".__init__")


@pytest.fixture(scope="module")
def imports():
    """Each module, with those of ours that it imports anywhere in its text."""
    paths = {module_of(path): path for layer in MAY_IMPORT for path in (ROOT / layer).rglob("*.py")}

    def owner(name):
        return name if name in paths else name.rpartition(".")[0]

    return {
        module: {owner(name) for name in imports_of(path)} & paths.keys()
        for module, path in paths.items()
    }


def test_no_import_goes_round_in_a_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


@pytest.mark.parametrize("package", STAGES)
def test_a_stage_imports_only_earlier_stages(imports, package):
    """A loose module is either a basic, which imports no stage, or stands above them all."""
    prefix, stages = f"glyph_photo.{package.replace('/', '.')}.", STAGES[package].split()
    assert set(stages) == {path.parent.name for path in (ROOT / package).glob("*/__init__.py")}

    def part(module):
        return module.removeprefix(prefix).partition(".")[0] if module.startswith(prefix) else None

    needs = {later: {earlier} for earlier, later in pairwise(stages)}
    for module, imported in imports.items():
        if own := part(module):
            needs.setdefault(own, set()).update({part(other) for other in imported} - {None, own})
    assert [name for name in TopologicalSorter(needs).static_order() if name in stages] == stages


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy and by way of the source archive, as a release is."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(ROOT, folder / "source", ignore=NOT_SOURCE)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "source"]
    result = subprocess.run(build, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    [path] = folder.glob("dist/*.whl")
    return path


def test_the_wheel_holds_the_three_packages_and_nothing_else(wheel):
    source = wheel.parent.parent / "source"
    files = (path for layer in MAY_IMPORT for path in (source / layer).rglob("*") if path.is_file())
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {f"glyph_photo/{path.relative_to(source).as_posix()}" for path in files}


def test_the_wheel_works_outside_the_checkout(wheel, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    folders = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = Path(folders["scripts"], "python.exe" if os.name == "nt" else "python")
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    # Borrow the dependencies. A path added so does not bring the editable install with it.
    site = Path(folders["purelib"])
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("puzzle.jpg", "book.pdf"):
        shutil.copy(ROOT / "samples" / name, tmp_path)

    def run(*command, stdin=""):
        env = {**os.environ, "PYTHONPATH": ""}
        options = {"cwd": tmp_path, "env": env, "input": stdin, "text": True}
        result = subprocess.run(command, capture_output=True, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert str(site) in run(python, "-c", "import glyph_photo.cli as c; print(c.__file__)")
    program = python.with_name("glyph-photo")
    printed = run(program, "solve", "puzzle.jpg", "--json", "-o", "a.html", "-o", "a.jpg")
    [puzzle] = json.loads(printed)["puzzles"]
    assert len(puzzle["matches"]) >= len(puzzle["words"]) > 5
    assert "PLASTERING" in run(program, "solve", "-", stdin="PERS\nLATG\nSINE\nTERS")
    assert run(python, "-c", EXAMPLE) == "(2, 6) Q ('CAT', 'DOG') True\n"
    run(program, "batch", "book.pdf", "--pages", "2", "--out", "book")
    assert (tmp_path / "book/report.html").exists()
