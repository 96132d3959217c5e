"""The languages that a puzzle can be read in."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_uppercase

from .errors import UsageError

AUTO = "auto"  # in place of a code: work the language out


@dataclass(frozen=True, slots=True)
class Language:
    code: str  # ISO 639-1
    tesseract: str
    name: str
    alphabet: str  # the capitals that a grid may hold
    code_page: str = "cp1252"  # what Windows saves its text in

    @property
    def is_latin(self) -> bool:
        return self.alphabet.startswith(ascii_uppercase)


def _latin(code: str, tesseract: str, name: str, extra: str, page: str = "cp1252") -> Language:
    return Language(code, tesseract, name, ascii_uppercase + extra, page)


LANGUAGES = (
    _latin("en", "eng", "English", ""),
    _latin("ca", "cat", "Catalan", "ÀÇÈÉÍÏÒÓÚÜ"),
    _latin("cs", "ces", "Czech", "ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ", "cp1250"),
    _latin("da", "dan", "Danish", "ÆØÅ"),
    _latin("de", "deu", "German", "ÄÖÜẞ"),
    _latin("es", "spa", "Spanish", "ÑÁÉÍÓÚÜ"),
    _latin("et", "est", "Estonian", "ÕÄÖÜŠŽ", "cp1257"),
    _latin("fi", "fin", "Finnish", "ÄÖÅ"),
    _latin("fr", "fra", "French", "ÀÂÇÈÉÊËÎÏÔÙÛÜŒ"),
    _latin("hr", "hrv", "Croatian", "ČĆĐŠŽ", "cp1250"),
    _latin("hu", "hun", "Hungarian", "ÁÉÍÓÖŐÚÜŰ", "cp1250"),
    _latin("id", "ind", "Indonesian", ""),
    _latin("it", "ita", "Italian", "ÀÈÉÌÒÙ"),
    _latin("nl", "nld", "Dutch", "ÉËÏ"),
    _latin("no", "nor", "Norwegian", "ÆØÅ"),
    _latin("pl", "pol", "Polish", "ĄĆĘŁŃÓŚŹŻ", "cp1250"),
    _latin("pt", "por", "Portuguese", "ÀÁÂÃÇÉÊÍÓÔÕÚ"),
    _latin("ro", "ron", "Romanian", "ĂÂÎȘȚ", "cp1250"),
    _latin("sv", "swe", "Swedish", "ÅÄÖ"),
    _latin("is", "isl", "Icelandic", "ÁÐÉÍÓÚÝÞÆÖ"),
    _latin("lt", "lit", "Lithuanian", "ĄČĘĖĮŠŲŪŽ", "cp1257"),
    _latin("lv", "lav", "Latvian", "ĀČĒĢĪĶĻŅŠŪŽ", "cp1257"),
    _latin("sk", "slk", "Slovak", "ÁÄČĎÉÍĹĽŇÓÔŔŠŤÚÝŽ", "cp1250"),
    _latin("sl", "slv", "Slovene", "ČŠŽ", "cp1250"),
    _latin("tr", "tur", "Turkish", "ÇĞİÖŞÜ", "cp1254"),
    Language("el", "ell", "Greek", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "cp1253"),
    Language("ru", "rus", "Russian", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "cp1251"),
    Language("uk", "ukr", "Ukrainian", "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ", "cp1251"),
    Language("bg", "bul", "Bulgarian", "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЬЮЯ", "cp1251"),
    Language("sr", "srp", "Serbian", "АБВГДЂЕЖЗИЈКЛЉМНЊОПРСТЋУФХЦЧЏШ", "cp1251"),
    Language("digits", "eng", "Digits", "0123456789"),
)


def language(code: str) -> Language:
    """Look up a language by its ISO code, Tesseract code or English name. pt-BR counts as pt."""
    wanted = str(code).strip().lower().replace("_", "-").partition("-")[0]
    wanted = {"nb": "no", "nn": "no", "slovenian": "sl"}.get(wanted, wanted)
    for known in LANGUAGES:
        if wanted in (known.code, known.tesseract, known.name.lower()):
            return known
    codes = ", ".join(sorted(known.code for known in LANGUAGES))
    raise UsageError(f"Unknown language {code!r}. Give one of: {codes}.")
