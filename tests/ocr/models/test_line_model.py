"""The line model, which OpenCV runs from rapidocr's wheel."""

import importlib.util
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from glyph_photo.ocr.models import line_model
from glyph_photo.solver.errors import InputError
from PIL import Image, ImageDraw

from tools.generator.fonts import font


def read_back(text):
    face = font("carlito", 28)
    image = Image.new("L", (round(face.getlength(text)) + 24, line_model.ROWS), 255)
    ImageDraw.Draw(image).text((12, 38), text, 0, face, "ls")
    return line_model.read_text(np.asarray(image))[0]


@pytest.fixture
def unloaded():
    line_model._model.cache_clear()
    yield
    line_model._model.cache_clear()


def test_a_line_longer_than_one_part_is_read_whole():
    text = ", ".join(["otter", "walrus", "narwhal", "penguin", "reindeer", "Käse"] * 2)
    assert font("carlito", 28).getlength(text) > line_model.WIDEST_PART
    assert read_back(text).replace(" ", "") == text.replace(" ", "")


def test_a_missing_model_says_what_to_install(monkeypatch, unloaded):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*rapidocr"):
        read_back("otter")


def test_neither_rapidocr_nor_another_runtime_is_imported():
    script = """
import sys, numpy
import glyph_photo.ocr.pipeline
from glyph_photo.ocr.models import line_model
line_model.read_text(numpy.zeros((48, 64), "u1"))
assert not {"rapidocr", "onnxruntime"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_another_model_in_the_same_folder_is_not_used(monkeypatch, tmp_path, unloaded):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/PP-OCRv9_rec_large.onnx").write_bytes(b"another model")
    package = SimpleNamespace(origin=str(tmp_path / "__init__.py"))
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: package)
    with pytest.raises(InputError, match="not installed"):
        read_back("otter")
