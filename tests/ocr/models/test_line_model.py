"""The networks, under either runtime."""

import importlib.util
import subprocess
import sys
from contextlib import nullcontext
from itertools import groupby

import cv2
import numpy as np
import pytest
from glyph_photo.ocr.models import line_model
from glyph_photo.ocr.models.glyph_classes import MODEL, standardise
from glyph_photo.ocr.models.network import Network
from glyph_photo.solver.errors import InputError
from PIL import Image, ImageDraw

from tools.generator.fonts import font

OPENCV_CAN = cv2.getVersionMajor() >= line_model.FIRST_OPENCV


def read_back(text):
    face = font("carlito", 28)
    image = Image.new("L", (round(face.getlength(text)) + 24, line_model.ROWS), 255)
    ImageDraw.Draw(image).text((12, 38), text, 0, face, "ls")
    best = line_model.read_line(np.asarray(image)).argmax(axis=1)
    return "".join(line_model.characters()[index] for index, _ in groupby(best))


@pytest.fixture
def unloaded():
    line_model._model.cache_clear()
    yield
    line_model._model.cache_clear()


def test_a_line_longer_than_one_part_is_read_whole():
    text = ", ".join(["otter", "walrus", "narwhal", "penguin", "reindeer", "Käse"] * 2)
    assert font("carlito", 28).getlength(text) > line_model.WIDEST
    assert read_back(text).replace(" ", "") == text.replace(" ", "")


def test_opencv_runs_it_where_onnxruntime_is_not_installed(monkeypatch, unloaded):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with nullcontext() if OPENCV_CAN else pytest.raises(InputError, match="opencv"):
        assert read_back("Narwhal 42") == "Narwhal 42"


def test_onnxruntime_is_not_loaded_while_it_may_report_its_use(monkeypatch, unloaded):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    if OPENCV_CAN:
        monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    assert read_back("Narwhal 42") == "Narwhal 42"
    assert ("onnxruntime" not in sys.modules) == OPENCV_CAN


def test_a_missing_model_says_what_to_install(monkeypatch, unloaded):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*rapidocr"):
        read_back("otter")


def test_the_runtime_is_loaded_late_and_rapidocr_never():
    script = """
import sys, numpy
import glyph_photo.ocr.pipeline
from glyph_photo.ocr.models import line_model
assert "onnxruntime" not in sys.modules
line_model.read_line(numpy.zeros((48, 64), "u1"))
assert "rapidocr" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_both_runtimes_read_glyphs_alike(monkeypatch):
    crops = standardise(np.random.default_rng(0).integers(0, 255, (3, 32, 32), np.uint8))
    usual = Network(MODEL)(crops)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert Network(MODEL)(crops) == pytest.approx(usual, abs=1e-3)
