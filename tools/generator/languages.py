"""A word search in each language that can be read, with that language's own letters in it."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from glyph_photo.solver.languages import language

from .pages import PageStyle, print_page
from .scene import Answer, Position, Scene

# A title that does not name the puzzle, and the list.
_TEXTS = {
    "en": "Outdoors, SQUIRREL BRIDGE FOREST CLOUD HORSE WINDOW APPLE THUNDER",
    "ca": "La natura, ESQUIROL PLAÇA NÚVOL CAVALL FINESTRA MUNTANYA OCELL LLUNA",
    "cs": "Příroda, VEVERKA ŘEKA MĚSÍC KŮŇ OKNO JABLKO BOUŘKA ČLOVĚK",
    "da": "Naturen, EGERN ÆBLE SKOV HEST VINDUE KØKKEN MÅNE PIGE",
    "de": "Draußen, BRÜCKE KÄFER WOLKE PFERD FENSTER APFEL LÖWE GEWITTER",
    "es": "El campo, ARDILLA MONTAÑA BOSQUE NUBE CABALLO VENTANA NIÑO TRUENO",
    "et": "Loodus, ORAV JÕGI METS PÄIKE HOBUNE AKEN ÕUN KÜÜLIK",
    "fi": "Luonto, ORAVA METSÄ PILVI HEVONEN IKKUNA OMENA PÖYTÄ JÄRVI",
    "fr": "La campagne, ÉCUREUIL FORÊT NUAGE CHEVAL FENÊTRE POMME GARÇON RIVIÈRE",
    "hr": "Priroda, VJEVERICA ŠUMA OBLAK KUĆA PROZOR JABUKA MAČKA RIJEKA",
    "hu": "Természet, MÓKUS ERDŐ FELHŐ ABLAK ALMA TŰZ KÖNYV MADÁR",
    "id": "Alam, TUPAI JEMBATAN HUTAN AWAN KUDA JENDELA BURUNG SUNGAI",
    "it": "La campagna, CITTÀ BOSCO NUVOLA CAVALLO FINESTRA CAFFÈ UCCELLO FIUME",
    "nl": "Buiten, EEKHOORN BRUG WOLK PAARD RAAM APPEL ONWEER VLINDER",
    "no": "Naturen, EKORN BJØRN SKOG VINDU KJØKKEN MÅNE JENTE LÆRER",
    "pl": "Przyroda, WIEWIÓRKA ŁĄKA CHMURA KOŃ OKNO JABŁKO ŚNIEG KSIĘŻYC",
    "pt": "O campo, ESQUILO MAÇÃ FLORESTA NUVEM CAVALO JANELA TROVÃO ÁRVORE",
    "ro": "Natura, VEVERIȚĂ PĂDURE FEREASTRĂ PÂINE ȘARPE FLUTURE MUNTE CÂINE",
    "sv": "Naturen, EKORRE ÄPPLE SKOG HÄST FÖNSTER MÅNE FLICKA FJÄRIL",
    "is": "Náttúran, ÍKORNI SKÓGUR HESTUR GLUGGI ÞORSKUR VEÐUR LÆKUR FJÖRÐUR",
    "lt": "Gamta, VOVERĖ MIŠKAS DEBESIS ARKLYS LANGAS ĄŽUOLAS LIŪTAS SAULĖ",
    "lv": "Daba, VĀVERE MEŽS MĀKONIS ZIRGS ĀBOLS KAĶIS LĀCIS MĒNESS",
    "sk": "Príroda, VEVERIČKA RIEKA MESIAC KÔŇ ĽUDIA JABLKO BÚRKA MÄSO",
    "sl": "Narava, VEVERICA GOZD OBLAK HIŠA JABOLKO MAČKA METULJ DEŽNIK",
    "tr": "Doğa, SİNCAP KÖPRÜ ORMAN BULUT AĞAÇ GÜNEŞ BALIK ÇİÇEK",
    "el": "Η φύση, ΣΚΙΟΥΡΟΣ ΓΕΦΥΡΑ ΔΑΣΟΣ ΑΛΟΓΟ ΘΑΛΑΣΣΑ ΨΩΜΙ ΠΟΤΑΜΙ ΞΥΛΟ",
    "ru": "Природа, БЕЛКА ОБЛАКО ЛОШАДЬ ЯБЛОКО РЫБА СОЛНЦЕ ЭКРАН ЧАЙКА",
    "uk": "Природа, БІЛКА ХМАРА ВІКНО ЯБЛУКО ЇЖАК СОНЦЕ ЄНОТ ҐАНОК",
    "bg": "Природа, КАТЕРИЦА ОБЛАК ЯБЪЛКА СЛЪНЦЕ КЪЩА ПРОЗОРЕЦ ДЪРВО КУЧЕ",
    "sr": "Природа, ВЕВЕРИЦА ЈАБУКА КУЋА ЉУБАВ КОЊ ЂАК СУНЦЕ ЏЕМПЕР",
    "digits": "2024, 40213 98765 11358 72904 56031 84627 30958 67142",
}
SIDE = 12  # cells


def puzzle_in(code: str, seed: int = 0) -> Answer:
    """Each word in a row of its own, and filler from the whole alphabet."""
    rng, alphabet = Random(seed), language(code).alphabet.replace("ẞ", "")
    words = _TEXTS[code].split(", ")[1].split()
    grid: list[list[str | None]] = [[*rng.choices(alphabet, k=SIDE)] for _ in range(SIDE)]
    placements: dict[str, tuple[Position, ...]] = {}
    for word, row in zip(words, rng.sample(range(SIDE), len(words)), strict=True):
        first = rng.randint(0, SIDE - len(word))
        grid[row][first : first + len(word)] = word
        placements[word] = tuple((row, first + i) for i in range(len(word)))
    return Answer(grid, tuple(words), placements, lang=code)


def page_in(code: str, seed: int = 0, style: PageStyle | None = None) -> Scene:
    """The default font has every script."""
    puzzle, title = puzzle_in(code, seed), _TEXTS[code].split(", ")[0]
    page = print_page(replace(puzzle, lang="en"), style=replace(style or PageStyle(), title=title))
    return replace(page, answers=(replace(page.answer, lang=code),))
