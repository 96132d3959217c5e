import io

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from glyph_photo.solver import InputError, Match
from glyph_photo.solver.drawing.marks import stroke_shapes
from glyph_photo.solver.drawing.pdf.marks import PageMarks
from glyph_photo.solver.drawing.pdf.overlay import overlay_pdf, overlay_pdf_page
from glyph_photo.solver.drawing.pdf.picture_page import PicturePage
from glyph_photo.solver.drawing.pdf.pictures import picture_pdf, write_pictures
from glyph_photo.solver.drawing.strokes import Stroke
from glyph_photo.solver.model.frames import Frame
from PIL import Image

BLOT = b"100 200 30 10 re f"


def render(data, page=0, password=None):
    """One pixel a point."""
    with pdfium.PdfDocument(data, password=password) as pdf:
        return np.array(pdf[page].render().to_pil().convert("RGB"), int)


def drawing(*points, radius=10):
    nibs = tuple(Frame(point, (radius, 0), (0, radius)) for point in points)
    return [Stroke(Match("AB", ((0, 0), (0, 1))), (0, 114, 178), nibs)]


def operators(strokes, pen="fill", turn=None):
    return PageMarks.of([shape for stroke in strokes for shape in stroke_shapes(stroke, pen)], turn)


def marked_page(original, strokes, pen="fill", password=None, number=1, warn=pytest.fail):
    return overlay_pdf_page(original, password, number, operators(strokes, pen), warn)


def box(mask):
    ys, xs = np.nonzero(mask)
    return pytest.approx((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1), abs=1.5)


def blue(pixels):
    return pixels[..., 2] - pixels[..., 0] > 25


def make_pdf(content=BLOT, pages=1, encryption=None, **entries):
    pdf, stream = pikepdf.new(), io.BytesIO()
    for _ in range(pages):
        page = pdf.add_blank_page(page_size=(300, 400))
        page.Contents = pdf.make_stream(content)
        for name, value in entries.items():
            page.obj[f"/{name}"] = value
    pdf.save(stream, encryption=encryption)
    return stream.getvalue()


@pytest.mark.parametrize("rotate", [0, 90, 180, 270, -90])
@pytest.mark.parametrize(
    "boxes",
    [
        {},
        {"CropBox": [40, 70, 280, 350]},
        {"MediaBox": [-50, 30, 300, 400], "CropBox": [900, 380, 20, -100]},
        {"UserUnit": 2},
    ],
)
def test_marks_land_where_the_page_shows_them(rotate, boxes):
    original = make_pdf(Rotate=rotate, **boxes)
    marked = render(marked_page(original, drawing((50, 30), (110, 30)), "fill"))
    assert box(blue(marked)) == (40, 20, 120, 40)
    assert (marked[45:] == render(original)[45:]).all()


@pytest.mark.parametrize("before", [b"2 0 0 2 0 0 cm q q ", b"Q Q .5 0 0 .5 9 9 cm "])
def test_marks_ignore_what_the_page_leaves_in_force(before):
    marked = marked_page(make_pdf(before + BLOT), drawing((50, 30), (90, 30)), "fill")
    assert box(blue(render(marked))) == (40, 20, 100, 40)


def test_a_bent_path_is_filled_along_its_length_with_a_heavier_start():
    points = (50, 50), (110, 50), (50, 110), (50, 150), (110, 150)
    marked = render(marked_page(make_pdf(), drawing(*points), "fill"))
    assert all(blue(marked)[y, x] for x, y in (*points, (80, 80), (117, 50)))
    assert not blue(marked)[75, 50]
    assert marked[50, 50].sum() < marked[150, 110].sum()


@pytest.mark.parametrize("paper", ["white", "black"])
def test_an_outline_shows_on_any_paper_and_leaves_the_letters_alone(paper):
    picture = Image.new("RGB", (792, 400), paper)
    marks = drawing((200, 200), (600, 200), radius=80)
    marked = render(picture_pdf(picture, 2.0, operators(marks, "outline")))
    changed = np.abs(marked - np.array(picture)).max(axis=2) > 100
    assert changed[56:66, 200].any() and not changed[75:125, 160:280].any()


def test_letters_stay_black_under_crossing_words():
    words = drawing((60, 195), (160, 195)) * 4
    assert render(marked_page(make_pdf(), words, "fill"))[195, 115].max() < 10


@pytest.mark.parametrize("style", ["fill", "outline"])
def test_a_hundred_words_add_under_20_kb(style):
    rng = np.random.default_rng(0)
    words = []
    for _ in range(100):
        start, step = rng.uniform(0, 600, 2), rng.choice([-13, 13], 2)
        words += drawing(*(start + i * step + rng.normal(0, 0.2, 2) for i in range(8)), radius=5)
    original = make_pdf()
    assert len(marked_page(original, words, style)) < len(original) + 20_000


def test_a_book_keeps_its_pages_and_its_password(tmp_path):
    source = tmp_path / "book.pdf"
    source.write_bytes(make_pdf(pages=3, encryption=pikepdf.Encryption(user="ü", owner="o")))
    stream = io.BytesIO()
    marks = [PageMarks(), operators(drawing((50, 30), (90, 30))), PageMarks()]
    overlay_pdf(source, "ü", marks, stream, pytest.fail)
    assert [blue(render(stream.getvalue(), i, "ü")).any() for i in range(3)] == [False, True, False]
    with pytest.raises(pdfium.PdfiumError, match="password"):
        render(stream.getvalue())


def test_a_picture_is_a_valid_pdf():
    data = picture_pdf(Image.effect_noise((90, 60), 40).convert("RGB"), 1, PageMarks())
    with pikepdf.open(io.BytesIO(data), attempt_recovery=False) as pdf:
        assert pdf.check_pdf_syntax() == []


def test_a_book_of_pictures_keeps_its_order_across_the_parts_that_it_is_written_in():
    greys, stream = range(0, 225, 5), io.BytesIO()
    pictures = (Image.new("RGB", (8, 2), (grey, grey, grey)) for grey in greys)
    write_pictures(stream, (PicturePage.encode(image, 1, PageMarks()) for image in pictures))
    with pdfium.PdfDocument(stream.getvalue()) as pdf:
        shown = [int(page.render(scale=0.05).to_numpy()[4, 4, 0]) for page in pdf]
    assert shown == pytest.approx(list(greys), abs=1)


def test_a_disk_that_fills_while_a_book_of_pictures_is_written_is_reported():
    class NearlyFull(io.BytesIO):
        def write(self, data):
            if self.tell() + len(data) > 2000:
                raise OSError(28, "No space left on device")
            return super().write(data)

    page = PicturePage.encode(Image.new("RGB", (8, 2), "grey"), 1, PageMarks())
    with pytest.raises(OSError, match="No space"):
        write_pictures(NearlyFull(), [page] * 5)


def test_a_damaged_pdf_is_an_input_error():
    with pytest.raises(InputError, match="damaged"):
        marked_page(b"%PDF-1.4 rubbish", [], "fill")
