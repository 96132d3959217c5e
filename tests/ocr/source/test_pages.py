import io
import random
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pikepdf
import pillow_heif
import pypdfium2 as pdfium
import pytest
from glyph_photo.ocr.source.file_formats import sniff
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.ocr.source.window import Window
from glyph_photo.solver.errors import InputError, UsageError
from PIL import Image, ImageCms, ImageDraw, ImageFont, ImageOps

pillow_heif.register_heif_opener()

FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "HEIF", "AVIF", "JPEG2000", "PPM"]


def sheet(text="FRJ\nLPQ"):
    image = Image.new("L", (240, 160), 255)
    font = ImageFont.truetype("DejaVuSans.ttf", 48)
    ImageDraw.Draw(image).multiline_text((12, 8), text, font=font)
    return image


def encoded(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def assert_shows(source, expected, number=1):
    pages = open_pages(source)
    page, (picture, scale) = pages.page(number), pages.picture(number)
    assert (picture.mode, picture.size, scale, page.scale) == ("RGB", expected.size, 1, 1)
    for pixels in (page.pixels, np.asarray(picture)):
        assert pixels.dtype == np.uint8
        assert np.abs(pixels - np.asarray(expected.convert("RGB"), float)).mean() < 3


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_is_told_by_content(kind, tmp_path):
    path = tmp_path / "misnamed.txt"
    path.write_bytes(encoded(sheet().convert("RGB"), kind))
    assert sniff(path) == kind
    assert_shows(path, sheet())


@pytest.mark.parametrize("text", ["BMAT\nCDEF\nGHIJ\nKLMN\n", "GIFT\nABCD", "MM A\nII B", "P1 x"])
def test_typed_grids_are_not_pictures(text):
    assert sniff(text.encode()) is None


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (5, Image.Transpose.TRANSPOSE),
        (6, Image.Transpose.ROTATE_90),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_exif_orientation_is_applied_once(kind, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(sheet().convert("RGB").transpose(stored), kind, exif=exif.tobytes())
    assert_shows(data, sheet())
    pages = open_pages(data)
    assert "exif" not in pages.picture(1)[0].info


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_damaged_exif_is_ignored():
    assert_shows(encoded(sheet(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fjunk"), sheet())


def deep(white, dtype):
    return Image.fromarray((np.asarray(sheet()) / 255 * white).astype(dtype))


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        (sheet().convert("CMYK"), "JPEG"),
        (sheet().convert("CMYK"), "TIFF"),
        (sheet().convert("P"), "PNG"),
        (sheet().convert("RGBA"), "PNG"),
        (sheet().convert("1", dither=Image.Dither.NONE), "TIFF"),
        (deep(65535, np.uint16), "PNG"),
        (deep(65535, np.uint16), "TIFF"),
        (deep(4095, np.uint16), "TIFF"),
        (deep(1, np.float32), "TIFF"),
    ],
)
def test_every_depth_and_colour_model_gives_the_plain_picture(image, kind):
    assert_shows(encoded(image, kind), sheet())


@pytest.mark.parametrize("ink", [0, 255])
def test_ink_on_transparency_gets_a_contrasting_ground(ink):
    image = Image.merge("LA", (Image.new("L", sheet().size, ink), ImageOps.invert(sheet())))
    assert_shows(encoded(image, "PNG"), ImageOps.invert(sheet()) if ink else sheet())


def test_paper_on_transparency_stays_on_white():
    image = Image.new("RGBA", (480, 320))
    image.paste(sheet(), (100, 100))
    assert_shows(encoded(image, "PNG"), ImageOps.expand(sheet(), (100, 100, 140, 60), 255))


def test_images_and_arrays_are_sources_too():
    for source in (sheet(), np.asarray(sheet()), np.asarray(sheet().convert("RGB"))):
        assert_shows(source, sheet())
    with pytest.raises(InputError, match="no picture"):
        open_pages(np.zeros((4, 4, 9), np.uint8))


def test_only_a_tiff_has_several_pages():
    second = sheet("AB").resize((120, 80))
    book = encoded(sheet(), "TIFF", save_all=True, append_images=[second])
    assert_shows(book, second, number=2)
    pages = open_pages(book)
    with pytest.raises(UsageError, match="has 2 pages"):
        pages.page(3)
    for kind in ("MPO", "GIF"):
        pages = open_pages(encoded(sheet(), kind, save_all=True, append_images=[second]))
        assert pages.count == 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_small_copy_maps_back_to_the_full_picture(kind):
    image = Image.new("L", (3001, 1003), 255)
    image.paste(0, (2480, 680, 2520, 720))
    pages = open_pages(encoded(image, kind))
    page = pages.page(1, longest=500)
    assert 400 <= page.pixels.shape[1] <= 600
    y, x = (np.argwhere(page.pixels[..., 0] < 128).mean(axis=0) + 0.5) * page.scale
    assert (x, y) == pytest.approx((2500, 700), abs=page.scale)


def test_a_200_megapixel_photo_opens():
    pages = open_pages(encoded(Image.new("L", (16320, 12240), 200), "JPEG"))
    page = pages.page(1)
    assert (page.pixels.shape, page.scale) == ((1530, 2040, 3), 8)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [17_000, 100_000])
def test_a_claim_of_too_many_pixels_is_refused_unread(side):
    real = encoded(sheet(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + real[24:29]
    claim = real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]
    with pytest.raises(InputError, match="limit of 260 megapixels"):
        open_pages(claim)


def pdf_with_page(width, height, rotation=0):
    document, buffer = pdfium.PdfDocument.new(), io.BytesIO()
    document.new_page(width, height).set_rotation(rotation)
    document.save(buffer)
    return buffer.getvalue()


def test_a_pdf_page_is_measured_in_points_as_displayed():
    pages = open_pages(pdf_with_page(600, 800, rotation=90))
    page, (picture, scale) = pages.page(1), pages.picture(1)
    assert pages.pdf_page(1).number == 1
    assert (page.pixels.shape, page.scale) == ((1500, 2000, 3), 0.4)
    assert (picture.width * scale, picture.height * scale) == pytest.approx((800, 600))


def test_a_pdf_keeps_its_colours():
    pages = open_pages(encoded(Image.new("RGB", (50, 50), (250, 120, 10)), "PDF"))
    assert pages.page(1, 100).pixels[50, 50].tolist() == pytest.approx((250, 120, 10), abs=4)


@pytest.mark.parametrize("height", [10, 6e6])
def test_a_pdf_page_kilometres_wide_stays_within_the_budget(height):
    pages = open_pages(pdf_with_page(9e6, height))
    assert max(pages.page(1).pixels.shape) == 2000


@pytest.mark.parametrize(("given", "message"), [(None, "needs a"), ("wrong", "not open with that")])
def test_a_locked_pdf_opens_with_its_password_only(given, message):
    buffer = io.BytesIO()
    with pikepdf.open(io.BytesIO(encoded(sheet(), "PDF"))) as pdf:
        pdf.save(buffer, encryption=pikepdf.Encryption(user="sesame", owner="other"))
    data = buffer.getvalue()
    with pytest.raises(InputError, match=f"{message} password"):
        open_pages(data, given)
    pages = open_pages(data, "sesame")
    assert pages.page(1).pixels.min() < 50


@pytest.mark.parametrize("kind", [*FORMATS, "PDF"])
def test_a_cut_off_file_is_refused(kind):
    data = encoded(sheet().convert("RGB"), kind)
    with pytest.raises(InputError, match="cut off"):
        pages = open_pages(data[: len(data) // 2])
        pages.page(1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", [*FORMATS, "PDF"])
def test_damage_anywhere_gives_a_page_or_a_refusal(kind):
    chance, whole = random.Random(1), encoded(sheet().resize((48, 32)).convert("RGB"), kind)
    for _ in range(25):
        data = bytearray(whole)
        data[chance.randrange(min(len(data), 400))] = chance.randrange(256)
        try:
            pages = open_pages(bytes(data))
            assert pages.page(1, 100).pixels.shape[2] == 3
        except InputError:
            continue


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "does not exist"), ("empty", "is empty"), (".", "folder"), ("text", "not a pic")],
)
def test_files_that_are_no_picture(tmp_path, name, message):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("hello")
    with pytest.raises(InputError, match=message):
        open_pages(tmp_path / name)


def test_a_tiffs_thumbnail_is_no_page():
    first, second = sheet(), sheet("ABC\nXYZ")
    thumbnail = first.reduce(4)
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    data = encoded(first, "TIFF", save_all=True, append_images=[thumbnail, second])
    pages = open_pages(data)
    assert pages.count == 2
    assert_shows(data, second, number=2)


@pytest.mark.parametrize("channels", [1, 3])
def test_fourteen_bits_fill_the_range(channels):
    values = np.dstack([np.asarray(sheet()).astype(np.uint16) * 64] * channels)
    assert_shows(cv2.imencode(".tif", values)[1].tobytes(), sheet())


def test_a_transparent_picture_keeps_its_colour_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pages = open_pages(encoded(sheet().convert("RGBA"), "PNG", icc_profile=profile))
    assert pages.picture(1)[0].info["icc_profile"] == profile


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_pillows_pixel_guard_neither_binds_nor_changes(monkeypatch, kind):
    data, expected = encoded(sheet(), kind), sheet()
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert_shows(data, expected)
    assert Image.MAX_IMAGE_PIXELS == 1000


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "PDF"])
@pytest.mark.parametrize("size", [(200, 100), (50, 25)])
def test_a_part_shows_its_window(kind, size):
    image = Image.new("RGB", (400, 300), "white")
    image.paste("red", (200, 100, 300, 150))
    pages = open_pages(encoded(image, kind))
    part = pages.part(1, Window(100, 100, 300, 200), size)
    expected = image.crop((100, 100, 300, 200)).resize(size)
    assert np.abs(part - np.asarray(expected, float)).mean() < 6


def test_the_text_of_a_form_field_is_drawn():
    pdf, buffer = pikepdf.new(), io.BytesIO()
    field = b"<</Type/Annot/Subtype/Widget/FT/Tx/F 4/T(a)/V(WW)/DA(/Helv 60 Tf 0 g)"
    field = pdf.make_indirect(pikepdf.Object.parse(field + b"/Rect[10 10 190 90]>>"))
    pdf.add_blank_page(page_size=(200, 100)).Annots = [field]
    pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[field], NeedAppearances=True)
    pdf.save(buffer)
    pages = open_pages(buffer.getvalue())
    views = pages.page(1, 200).pixels, pages.part(1, Window(0, 0, 200, 100), (200, 100))
    assert all((view < 60).mean() > 0.03 for view in views)


def test_a_jpeg_loads_no_library_for_other_formats(tmp_path):
    sheet().save(tmp_path / "a.jpg")
    program = """
import sys
from glyph_photo.ocr.source.pages import open_pages
pages = open_pages("a.jpg")
pages.page(1)
pages.check_embedded_images(1, thorough=True)
print(*{"cv2", "pypdfium2", "pikepdf", "pillow_heif"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split() == []
