from dataclasses import replace

import pytest
from glyph_photo.solver import InputError, Puzzle, load, save, solve
from glyph_photo.solver.languages import LANGUAGES, language
from glyph_photo.solver.search import vocabulary
from glyph_photo.solver.search.dictionary import built_in_language
from glyph_photo.solver.search.trie import Trie
from glyph_photo.solver.search.trie_cache import cached_trie
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES


def board(rows, lang="en"):
    return replace(Puzzle.from_rows(rows.split()), lang=lang)


@pytest.mark.parametrize("name", ["fr", "french", "French"])
def test_a_dictionary_by_its_language(name):
    solution = solve("ETEX/CHAT/KMZZ", dictionary=name, min_length=2)
    assert {"ETE", "CHAT"} <= set(solution.found)
    assert "KM" not in solution.found
    assert (solution.dictionary, solution.concerns) == ("french", ())


def test_a_file_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fr").write_text("etex")
    assert solve("ETEX/CHAT", dictionary="fr").found == ("ETEX",)


def test_a_board_with_no_list_is_solved_in_its_own_language():
    solution = solve(board("ÉTÉX ETEZ CHAT", "fr"))
    assert {"ÉTÉ", "CHAT"} <= set(solution.found)
    assert "ETE" not in solution.found
    assert "ΝΕΡΟ" in solve(board("ΝΕΡΟ ΨΞΨΞ", "el")).found


def test_every_language_has_a_list():
    codes = {known.code for known in LANGUAGES if built_in_language(known.code)}
    assert codes == {known.code for known in LANGUAGES} - {"digits"}
    assert {vocabulary._SIMPLEMMA_CODES.get(code, code) for code in codes} <= SUPPORTED_LANGUAGES


def test_a_letter_of_its_own_comes_off_only_in_a_large_grid_printed_without_them():
    assert "ŽENA" in solve(board("ŽENA QQQQ", "sl")).found
    assert "CEBELA" not in solve(board("CEBELA QQQQQQ", "sl")).found
    assert "CEBELA" in solve(board("CEBELAQQQ " + "QQQQQQQQQ " * 8, "sl")).found


def words_of(code, lemmas, monkeypatch, wanted):
    """Those of `wanted` that a dictionary built from these forms and lemmas has."""
    factory = "simplemma.strategies.dictionaries.DefaultDictionaryFactory.get_dictionary"
    monkeypatch.setattr(factory, lambda *_: lemmas)
    trie = vocabulary.build_trie(language(code), {"PARIS", "ROSE"}.__contains__, bare=False)
    return " ".join(word for word in wanted.split() if trie.rank_of(word))


def test_german_keeps_its_nouns_and_spells_out_its_umlauts(monkeypatch):
    lemmas = {word: word for word in ("Bär", "Fuß", "Auto", "Rose", "Paris", "ADAC", "bzw")}
    lemmas |= {"Autos": "Auto", "Rosen": "Rose"}
    kept = "BÄR BAER FUSS AUTO ROSEN"
    assert words_of("de", lemmas, monkeypatch, f"{kept} BAR PARIS ADAC BZW") == kept


def test_names_and_abbreviations_are_left_out(monkeypatch):
    lemmas = {"niño": "niño", "río": "río", "Madrid": "Madrid", "avda": "avda.", "km": "km"}
    kept = "NIÑO RÍO RIO"
    assert words_of("es", lemmas, monkeypatch, f"{kept} NINO MADRID AVDA KM") == kept


def test_turkish_has_two_letters_i(monkeypatch):
    lemmas = {"kira": "kira", "kır": "kır"}
    assert words_of("tr", lemmas, monkeypatch, "KİRA KIR KIRA KİR") == "KİRA KIR"


def test_a_word_search_knows_names_and_boggle_does_not():
    rows = "JUPITER/PARISQQ/QQQQQQQ"
    assert {"JUPITER", "PARIS"} <= set(solve(rows, mode="line").found)
    assert not {"JUPITER", "PARIS"} & set(solve(rows, mode="path").found)


def test_a_word_file_spells_out_umlauts_too(tmp_path):
    (tmp_path / "words").write_text("Bär\n", encoding="utf-8")
    solution = solve("BA/RE", dictionary=tmp_path / "words")
    assert solution.found == ("BAER", "BAR")
    assert [match.word for match in solution.matches_of("Bär")] == ["BAER"]


def test_a_dictionary_file_in_a_code_page(tmp_path):
    path = tmp_path / "pl.dic"
    path.write_bytes("2\ngęś/MN\nkot/A po:noun\n".encode("iso8859-2"))
    named = solve("GĘŚ/KOT", dictionary=path, encoding="latin2")
    assert named.found == ("GĘŚ", "KOT")
    assert named.concerns == (f"{path} was read as ISO-8859-2.",)
    path.with_suffix(".aff").write_text("SET ISO8859-2\n")
    assert solve("GĘŚ/KOT", dictionary=path).found == named.found


def test_any_iterable_is_a_dictionary_and_can_be_saved(tmp_path):
    solution = solve("CAT/DOG", dictionary=(word for word in ("cat\n", "cod", "emu")))
    assert (solution.found, solution.missing) == (("CAT", "COD"), ())
    save(tmp_path / "saved.json", [solution])
    assert load(tmp_path / "saved.json")[0].grid == solution.puzzle.grid


def test_an_unknown_dictionary():
    with pytest.raises(InputError, match='no dictionary "klingon"'):
        solve("CAT/DOG", dictionary="klingon")


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Asks for a cached trie, and says whether it had to be built."""
    monkeypatch.setenv("GLYPH_PHOTO_CACHE", str(tmp_path / "cache"))

    def ask(version="1"):
        built = []
        trie = cached_trie("xx", version, lambda: built.append(1) or Trie.from_words(["ЖУК"]))
        assert trie.rank_of("ЖУК")
        return bool(built)

    return ask


def test_a_trie_is_built_once_for_each_version(builds, tmp_path):
    assert [builds(), builds(), builds("2"), builds("2")] == [True, False, True, False]
    assert len(list((tmp_path / "cache").iterdir())) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace("ЖУК".encode("utf-16-le"), "ЛУК".encode("utf-16-le")),
    ],
)
def test_a_damaged_cache_is_rebuilt(builds, tmp_path, damage):
    builds()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [builds(), builds()] == [True, False]


def test_an_unwritable_cache_is_done_without(builds, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert [builds(), builds()] == [True, True]
