"""A scan inside a PDF is refused when pixels are lost, and only then."""

import base64
import io
import zlib

import pikepdf
import pytest
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.solver import InputError
from PIL import Image

SCAN = Image.effect_mandelbrot((300, 200), (-2, -1, 1, 1), 50)


def saved_as(file_format):
    stream = io.BytesIO()
    SCAN.save(stream, file_format)
    return stream.getvalue()


JPEG, FLATE = saved_as("JPEG"), zlib.compress(SCAN.tobytes())


def check(data, filters, thorough):
    stream = io.BytesIO()
    with pikepdf.open(io.BytesIO(saved_as("PDF"))) as pdf:
        (image,) = pdf.pages[0].Resources.XObject.values()
        image.write(data, filter=[pikepdf.Name(f"/{name}Decode") for name in filters.split()])
        pdf.save(stream, compress_streams=False)
    pages = open_pages(stream.getvalue())
    pages.check_embedded_images(1, thorough=thorough)


INTACT = {
    "JPEG": (JPEG, "DCT"),
    "JPEG with padding": (JPEG + bytes(500), "DCT"),
    "JPEG with no end marker": (JPEG[:-2], "DCT"),
    "Flate": (FLATE, "Flate"),
    "Flate with no checksum": (FLATE[:-4], "Flate"),
}
DAMAGED = {
    "cut-off JPEG": (JPEG[: len(JPEG) // 2], "DCT", False),
    "cut-off Flate": (FLATE[: len(FLATE) // 2], "Flate", False),
    "zeroed JPEG": (JPEG[:900] + bytes(len(JPEG)) + JPEG[-2:], "DCT", True),
    "cut-off ASCII85": (base64.a85encode(FLATE[:500]) + b"~>", "ASCII85 Flate", True),
    "junk JPEG 2000": (b"junk" * 99, "JPX", True),
}


@pytest.mark.parametrize("thorough", [False, True])
@pytest.mark.parametrize("case", INTACT)
def test_an_image_with_all_its_pixels_is_accepted(case, thorough):
    assert check(*INTACT[case], thorough) is None


@pytest.mark.parametrize("case", DAMAGED)
def test_an_image_that_has_lost_pixels_is_refused(case):
    with pytest.raises(InputError, match="image data is damaged"):
        check(*DAMAGED[case])
