"""A PDF comes out as it went in, or the caller is told what it has lost."""

import io

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from glyph_photo.solver import Match
from glyph_photo.solver.drawing.marks import stroke_shapes
from glyph_photo.solver.drawing.pdf.marks import PageMarks
from glyph_photo.solver.drawing.pdf.overlay import overlay_pdf, overlay_pdf_page
from glyph_photo.solver.drawing.strokes import Stroke
from glyph_photo.solver.drawing.upright import Turn
from glyph_photo.solver.model.frames import Frame
from pikepdf import Dictionary, Name

NIBS = tuple(Frame(point, (10, 0), (0, 10)) for point in ((50, 30), (110, 30)))
SHAPES = stroke_shapes(Stroke(Match("AB", ((0, 0), (0, 1))), (0, 114, 178), NIBS), "fill")
MARKS = PageMarks.of(SHAPES)


def book(pages=2):
    pdf = pikepdf.new()
    for number in range(1, pages + 1):
        content = b"/Sheet%d MP 100 200 30 10 re f" % number
        pdf.add_blank_page(page_size=(300, 400)).Contents = pdf.make_stream(content)
    return pdf


def saved(pdf, **options):
    stream = io.BytesIO()
    pdf.save(stream, **options)
    return stream.getvalue()


def render(data, password=None):
    with pdfium.PdfDocument(data, password=password) as pdf:
        pdf.init_forms()
        return np.array(pdf[0].render().to_pil().convert("RGB"), int)


def is_ringed(pixels):
    return pixels[30, 80, 2] - pixels[30, 80, 0] > 25


@pytest.fixture(params=["one page", "whole book"])
def mark(request, tmp_path):
    """Marks the first of two pages, and gives the file and the warnings."""

    def marked(data, password=None):
        warnings, stream = [], io.BytesIO()
        if request.param == "one page":
            return overlay_pdf_page(data, password, 1, MARKS, warnings.append), warnings
        (tmp_path / "book.pdf").write_bytes(data)
        overlay_pdf(tmp_path / "book.pdf", password, [MARKS, PageMarks()], stream, warnings.append)
        return stream.getvalue(), warnings

    return marked


@pytest.mark.parametrize(
    "cipher", [{"R": 2, "aes": False}, {"R": 3, "aes": False}, {"R": 4}, {"R": 6}], ids=str
)
def test_the_password_is_kept(mark, cipher):
    lock = pikepdf.Encryption(user="Käse", owner="o", metadata=cipher["R"] > 3, **cipher)
    data, warnings = mark(saved(book(), encryption=lock), "Käse")
    assert is_ringed(render(data, "Käse")) and not warnings
    with pytest.raises(pdfium.PdfiumError, match="password"):
        render(data)


def test_restrictions_without_a_password_are_kept(mark):
    lock = pikepdf.Encryption(user="", owner="o", allow=pikepdf.Permissions(extract=False))
    with pikepdf.open(io.BytesIO(mark(saved(book(), encryption=lock))[0])) as pdf:
        assert not pdf.allow.extract


def test_a_hidden_layer_stays_hidden(mark):
    pdf = book()
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Answers"))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    pdf.pages[0].Resources = Dictionary(Properties=Dictionary(A=layer))
    pdf.pages[0].Contents = pdf.make_stream(b"/OC /A BDC 0 0 99 99 re f EMC")
    pixels = render(mark(saved(pdf))[0])
    assert is_ringed(pixels) and pixels[350, 50].min() == 255


def covered(kind, need_appearances=False):
    """An opaque annotation lies where the marks go."""
    pdf = book()
    look = pdf.make_stream(b"1 g 0 0 200 60 re f", Subtype=Name.Form, BBox=[0, 0, 200, 60])
    cover = Dictionary(Subtype=Name(kind), Rect=[0, 340, 200, 400], AP=Dictionary(N=look), F=4)
    cover = pdf.make_indirect(cover)
    if kind == "/Widget":
        cover.FT, cover.T, cover.MK, cover.DA = Name.Tx, "cell", Dictionary(BG=[1]), "/Helv 9 Tf"
        pdf.Root.AcroForm = Dictionary(Fields=[cover], NeedAppearances=need_appearances)
    pdf.pages[0].Annots = [cover]
    return saved(pdf)


@pytest.mark.parametrize("cover", [("/Square",), ("/Widget",), ("/Widget", True)], ids=str)
def test_marks_lie_over_annotations_and_fields_which_are_kept(mark, cover):
    data, _ = mark(covered(*cover))
    assert is_ringed(render(data))
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert pdf.pages[0].Annots[0].Subtype == cover[0]


def test_pdf_a_is_no_longer_claimed(mark):
    pdf = book()
    with pdf.open_metadata() as metadata:
        metadata.update({"pdfaid:part": "1", "pdfaid:conformance": "B", "dc:title": "Birds"})
    data, [warning] = mark(saved(pdf))
    assert "PDF/A" in warning
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert (pdf.open_metadata().pdfa_status, pdf.open_metadata()["dc:title"]) == ("", "Birds")


@pytest.mark.parametrize("is_signed", [True, False])
def test_a_broken_signature_is_told(mark, is_signed):
    pdf = book()
    field = pdf.make_indirect(Dictionary(FT=Name.Sig, T="signed"))
    if is_signed:
        field.V = Dictionary(Type=Name.Sig, ByteRange=[0, 1, 2, 3], Contents=b"0")
    pdf.Root.AcroForm = Dictionary(Fields=[Dictionary(T="group", Kids=[field])])
    assert ["signature is broken" in text for text in mark(saved(pdf))[1]] == [True] * is_signed


def test_one_page_brings_nothing_of_the_others():
    pdf = book(3)
    link = Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9], Dest=[pdf.pages[2].obj, Name.Fit])
    field = pdf.make_indirect(Dictionary(Subtype=Name.Widget, FT=Name.Tx, T="a", V="SECRET"))
    pdf.pages[1].Annots, pdf.pages[2].Annots = [link], [field]
    pdf.Root.AcroForm = Dictionary(Fields=[field])
    with pikepdf.open(io.BytesIO(overlay_pdf_page(saved(pdf), None, 2, MARKS, pytest.fail))) as one:
        plain = b"".join(
            each.read_bytes() if isinstance(each, pikepdf.Stream) else repr(each).encode()
            for each in one.objects
        )
    assert b"/Sheet2" in plain
    assert not any(text in plain for text in (b"/Sheet1", b"/Sheet3", b"SECRET"))


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize("turn", [Turn(False, 1), Turn(True, 0), Turn(True, 3)], ids=str)
def test_a_page_is_turned_with_its_marks(turn, rotate):
    pdf = book(1)
    pdf.pages[0].Rotate = rotate
    plain, turned = (
        render(overlay_pdf_page(saved(pdf), None, 1, PageMarks.of(SHAPES, each), pytest.fail))
        for each in (None, turn)
    )
    expected = np.rot90(plain[:, ::-1] if turn.mirrored else plain, -turn.quarters)
    assert (np.abs(turned - expected) > 60).sum() < 30
