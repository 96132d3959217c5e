"""Write a PDF of pictures a page at a time. The PDF libraries hold every new page in memory."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image

from ..picture import colour_profile
from .marks import PageMarks
from .operators import states_of

_PAGE_SIDE = 792  # points, of the longer side
_JPEG_QUALITY = 85
_CATALOG, _PAGE_TREE = 1, 2  # object numbers


@dataclass(frozen=True, slots=True)
class PicturePage:
    size: tuple[int, int]
    coding: str  # the entries of the image's dictionary that say how to decode `data`
    data: bytes
    scale: float  # document units per pixel
    marks: PageMarks
    profile: bytes | None = None  # ICC

    @classmethod
    def encode(cls, image: Image.Image, scale: float, marks: PageMarks) -> PicturePage:
        """From an RGB image. A black and white scan keeps its one bit a pixel."""
        colours, profile = image.getcolors(2), None
        if colours and {colour for _, colour in colours} <= {(0, 0, 0), (255, 255, 255)}:
            coding = "/Filter /FlateDecode /ColorSpace /DeviceGray /BitsPerComponent 1"
            data = zlib.compress(image.convert("1", dither=Image.Dither.NONE).tobytes())
        else:
            coding = "/Filter /DCTDecode /BitsPerComponent 8"
            if not (profile := colour_profile(image)):
                coding += " /ColorSpace /DeviceRGB"
            encoded = io.BytesIO()
            image.save(encoded, "JPEG", quality=_JPEG_QUALITY, comment=b"")
            data = encoded.getvalue()
        return cls(image.size, coding, data, scale, marks, profile)


def picture_pdf(image: Image.Image, scale: float, marks: PageMarks) -> bytes:
    """A one-page PDF of an RGB picture. `scale` is document units per pixel."""
    stream = io.BytesIO()
    write_pictures(stream, [PicturePage.encode(image, scale, marks)])
    return stream.getvalue()


def write_pictures(stream: BinaryIO, pages: Iterable[PicturePage]) -> None:
    file = _File(stream)
    kids = [_write_page(file, page) for page in pages]
    references = " ".join(f"{kid} 0 R" for kid in kids)
    file.add(f"/Type /Pages /Count {len(kids)} /Kids [{references}]", number=_PAGE_TREE)
    file.add(f"/Type /Catalog /Pages {_PAGE_TREE} 0 R", number=_CATALOG)
    file.finish()


def _write_page(file: _File, page: PicturePage) -> int:
    columns, rows = page.size
    wide, high = columns * page.scale, rows * page.scale
    matrix, turned = page.marks.turn.placing((wide, high))
    unit = _PAGE_SIDE / max(turned)  # points
    width, height = f"{turned[0] * unit:.3f}", f"{turned[1] * unit:.3f}"
    entries = f"/Subtype /Image /Width {columns} /Height {rows} {page.coding}"
    if page.profile:
        profile = file.add("/N 3 /Filter /FlateDecode", zlib.compress(page.profile))
        entries += f" /ColorSpace [/ICCBased {profile} 0 R]"
    image, marks = file.add(entries, page.data), page.marks.content
    placing = (
        f"{unit:.8f} 0 0 {-unit:.8f} 0 {height} cm {' '.join(f'{n:.6f}' for n in matrix)} cm\n"
        f"q {wide:.3f} 0 0 {-high:.3f} 0 {high:.3f} cm /Picture Do Q\n"
    )
    content = file.add("/Filter /FlateDecode", zlib.compress(placing.encode() + marks))
    states = " ".join(f"{name} {state}" for name, state in states_of(marks).items())
    return file.add(
        f"/Type /Page /Parent {_PAGE_TREE} 0 R /MediaBox [0 0 {width} {height}] "
        f"/Contents {content} 0 R /Resources << /XObject << /Picture {image} 0 R >> "
        f"/ExtGState << {states} >> >>"
    )


class _File:
    """Numbered objects, and the table of where each one starts."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._starts = {_CATALOG: 0, _PAGE_TREE: 0}
        self._length = stream.write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def add(self, entries: str, data: bytes | None = None, number: int | None = None) -> int:
        number = number or len(self._starts) + 1
        self._starts[number] = self._length
        body = f"<< {entries} >>".encode()
        if data is not None:
            body = b"<< %b /Length %d >>\nstream\n%b\nendstream" % (
                entries.encode(),
                len(data),
                data,
            )
        self._length += self._stream.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        return number

    def finish(self) -> None:
        size = len(self._starts) + 1
        table = "".join(f"{start:010} 00000 n \n" for start in self._starts.values())
        self._stream.write(
            f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n"
            f"<< /Size {size} /Root {_CATALOG} 0 R >>\nstartxref\n{self._length}\n%%EOF\n".encode()
        )
