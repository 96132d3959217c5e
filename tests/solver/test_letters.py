import pytest
from glyph_photo.solver import solve
from glyph_photo.solver.letters import fold


@pytest.mark.parametrize(
    ("grid", "word", "shown"),
    [
        ("İZMİR/KIRIK", "izmir", "İZMİR"),
        ("İZMİR/KIRIK", "kırık", "KIRIK"),
        ("izmir/kırık", "İzmir", "İZMİR"),
        ("IZMIR/KIRIK", "İzmir", "İZMİR"),
        ("שלומ/אבגם", "שלום", "שלום"),
        ("ךלמה/אבגכ", "כלמה", "כלמה"),
        ("שלום/אבגד", "שָׁלוֹם", "שָׁלוֹם"),
        ("اسدب/أطةت", "أَسَد", "أَسَد"),
        ("أسدب/اطةت", "اسد", "اسد"),
        ("قطهب/اسدت", "قطـة", "قطـة"),
        ("ＣＡＴ/ＤＯＧ", "cat", "CAT"),
        ("CAT/DOG", "ｄｏｇ", "DOG"),
        ("ΗΛΙΟΣ/ΆΝΕΜΟ", "ήλιος", "ΉΛΙΟΣ"),
        ("ήλιος/άνεμο", "ΗΛΙΟΣ", "ΗΛΙΟΣ"),
        ("ΠΡΩΤΕΙΝΗ/ΑΒΓΔΕΖΗΘ", "πρωτεΐνη", "ΠΡΩΤΕΪ\u0301ΝΗ"),
        ("THOR/ABCD", "Þór", "ÞÓR"),
        ("ŢARĂ/ABCD", "țară", "ȚARĂ"),
        ("DJAK/ABCD", "đak", "ĐAK"),
        ("١٢٣/٤٥٦", "123", "123"),
    ],
)
@pytest.mark.parametrize("given", [str, lambda word: [word]], ids=["text", "list"])
def test_words_match_as_their_readers_expect(grid, word, shown, given):
    solution = solve(grid.replace("/", "\n"), words=given(word), mode="line")
    assert (solution.found, solution.missing) == ((shown,), ())
    assert solution.matches_of(word)


@pytest.mark.parametrize(
    ("grid", "word"), [("KİRA\nXIYZ", "kıra"), ("KIRA\nXİYZ", "kira"), ("AÑOS\nXYZW", "anos")]
)
def test_letters_that_a_grid_keeps_apart(grid, word):
    assert not solve(grid, words=word, mode="line").found


def test_folding_keeps_a_number_and_drops_the_digits_of_a_word():
    assert (fold("2,348"), fold("1. Crème brûlée")) == ("2348", "CREMEBRULEE")
