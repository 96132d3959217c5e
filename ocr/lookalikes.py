"""The characters that look alike in print. Every reader takes them from here."""

from __future__ import annotations

from collections.abc import Container

GREEK_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονυιακρχηγω", "ABEZHIKMNOPTYXovuiakpxnyw", strict=True))
# The line model reads each of these characters in place of the Greek capitals beside it.
MISREAD_GREEK = {"Α": "ΛΔ", "Ε": "ΣΞ", "Ο": "ΩΘΦ", "Υ": "Ψ", "Τ": "Γ"} | dict.fromkeys("SsÇçζ", "Σ")
# Greek and Cyrillic letters, and two digits, that share a shape of the glyph network with another.
HOMOGLYPHS = {
    **dict(zip("АВЕКМНОРСТХІЈаеорсухвкмнтіј", "ABEKMHOPCTXIJaeopcyxBKMHTij", strict=True)),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΠΦικνουχ", "ABEZHIKMNOPTYXГПФıKvoux", strict=True)),
    "0": "O",
    "3": "З",
}
# Groups of characters that some typefaces draw alike. The commonest letter comes first.
CONFUSABLE = (
    "Il1|![]",
    "Iı",
    "iı",
    "Oo0",
    "Ss5$",
    "Zz2",
    "B8",
    "g9",
    "6б",
    "YyУ",
    "ЛΛ",
    "ДΔ",
    "nη",
    "pρ",
    "aα",
    "wω",
    "Пπ",
    "Tτ",
    "Σς",
)


def confusable_with(character: str) -> str:
    """Return the other characters that some typeface draws like this one."""
    shape = HOMOGLYPHS.get(character, character)
    groups = (group for group in CONFUSABLE if character in group or shape in group)
    return "".join(dict.fromkeys("".join(groups))).replace(character, "")


def as_one_of(character: str, allowed: Container[str]) -> str:
    """Return the character itself if it is allowed, or else an allowed look-alike if it has one."""
    shape = HOMOGLYPHS.get(character, character)
    same_shape = [other for other, drawn_as in HOMOGLYPHS.items() if drawn_as == shape]
    choices = (character, shape, *same_shape, *confusable_with(character))
    return next((choice for choice in choices if choice in allowed), character)
