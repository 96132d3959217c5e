"""The characters that training shows, and the classes that a new network gets."""

from __future__ import annotations

from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits

from glyph_photo.ocr.models.glyph_classes import ODD_TILE, OTHER_SCRIPT, STROKE, Classes

CLASSES = Classes(
    shapes=ascii_uppercase
    + ascii_lowercase
    + "ÆŒßæœÞþðı"
    + "БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯбҐЄЂЉЊЋЏђћ"
    + "ΔΘΛΞΣΨΩαβγδεζηθλμξπρσςτφψω"
    + "12456789"
    + OTHER_SCRIPT,
    marks=[
        "",
        *"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        STROKE,
    ],
    second_letters=["", *ascii_uppercase, ODD_TILE],
    shares=[],
)

# A letter that is listed twice is shown twice as often: it is common, or easily mistaken.
CAPITALS = ascii_uppercase + "OQQDCGGEFIIJPRRSBMWNH"
SMALL_LETTERS = ascii_lowercase + "iiilljtfceoq"
ACCENTED = (
    "ÀÁÂÃÄÅĂĄĀÇĆČĎĐÈÉÊËĚĘĖĒĞĢÌÍÎÏİĪĮĶŁĹĽĻÑŃŇŅÒÓÔÕÖØŐŘŔŚŠŞȘŤȚÙÚÛÜŮŰŪŲÝŹŻŽÆŒÞÐ"
    + "ÄÖÜÑÕÄÖÜÑÉÓÍİİĞĞŞÇÞÆØŁĄĘĮŲ"
)
CYRILLIC = "БГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯЁКЙҐЄЇЂЉЊЋЏ"
GREEK = "ΔΘΛΞΣΨΩΔΘΛΞΣΨΩΓΠΦ"
DIGITS = digits + "1568"
SYMBOLS = "#%&*+-./:;<=>?@()[]{}~^_,\"'!•©→★♥●■▲"
ICON = "\ue000"  # stands for the icon that a scene is given
_SMALL = {
    CAPITALS: SMALL_LETTERS,
    ACCENTED: ACCENTED.replace("İ", "ı").lower() + "ßß",
    GREEK: "αβγδεζηθικλμνξπρσςτυφχψωάέή",
}


@cache
def small(capitals: str) -> str:
    """What a grid of small letters has in place of one of the sets above."""
    return _SMALL.get(capitals, capitals.lower())


_SETS = (CAPITALS, ACCENTED, CYRILLIC, GREEK, DIGITS)
DRAWN = "".join(dict.fromkeys("".join((*_SETS, *map(small, _SETS), SYMBOLS))))


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# Without the letters that look like Latin ones.
OTHER_SCRIPTS = (
    _span("あ", "ん"),
    _span("ア", "ン"),
    _span("丁", "龠"),
    _span("가", "힣"),
    "אבגדהזחטכלמנעפצקרשת",
    "بتثجحخدذرزسشصضطظعغفقكلمنوي",
    _span("अ", "ह"),
    _span("ก", "ฮ"),
    _span("ა", "ჰ") + "ԱԲԳԴԵԶԷԸԹԺԻԽԾԿՀՁՂՃՄՆՇՉՊՋՌՎՐՑՔՖ",
)
