"""The languages that a puzzle can be read in."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_uppercase

from .errors import UsageError


@dataclass(frozen=True, slots=True)
class Language:
    code: str  # ISO 639-1
    tesseract: str
    name: str
    alphabet: str  # the capitals that a grid may hold

    @property
    def is_latin(self) -> bool:
        return self.alphabet.startswith(ascii_uppercase)


def _latin(code: str, tesseract: str, name: str, extra: str) -> Language:
    return Language(code, tesseract, name, ascii_uppercase + extra)


LANGUAGES = (
    _latin("en", "eng", "English", ""),
    _latin("ca", "cat", "Catalan", "ÀÇÈÉÍÏÒÓÚÜ"),
    _latin("cs", "ces", "Czech", "ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ"),
    _latin("da", "dan", "Danish", "ÆØÅ"),
    _latin("de", "deu", "German", "ÄÖÜẞ"),
    _latin("es", "spa", "Spanish", "ÑÁÉÍÓÚÜ"),
    _latin("et", "est", "Estonian", "ÕÄÖÜŠŽ"),
    _latin("fi", "fin", "Finnish", "ÄÖÅ"),
    _latin("fr", "fra", "French", "ÀÂÇÈÉÊËÎÏÔÙÛÜŒ"),
    _latin("hr", "hrv", "Croatian", "ČĆĐŠŽ"),
    _latin("hu", "hun", "Hungarian", "ÁÉÍÓÖŐÚÜŰ"),
    _latin("id", "ind", "Indonesian", ""),
    _latin("it", "ita", "Italian", "ÀÈÉÌÒÙ"),
    _latin("nl", "nld", "Dutch", "ÉËÏ"),
    _latin("no", "nor", "Norwegian", "ÆØÅ"),
    _latin("pl", "pol", "Polish", "ĄĆĘŁŃÓŚŹŻ"),
    _latin("pt", "por", "Portuguese", "ÀÁÂÃÇÉÊÍÓÔÕÚ"),
    _latin("ro", "ron", "Romanian", "ĂÂÎȘȚ"),
    _latin("sv", "swe", "Swedish", "ÅÄÖ"),
    Language("ru", "rus", "Russian", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
)


def language(code: str) -> Language:
    """By ISO 639-1 code or Tesseract's own; a region, as in pt-BR, is ignored."""
    wanted = code.strip().lower().replace("_", "-").partition("-")[0]
    wanted = {"nb": "no", "nn": "no"}.get(wanted, wanted)
    for known in LANGUAGES:
        if wanted in (known.code, known.tesseract):
            return known
    codes = ", ".join(sorted(known.code for known in LANGUAGES))
    raise UsageError(f"Unknown language {code!r}. Give --lang one of: {codes}.")
