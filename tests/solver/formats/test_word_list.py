import pytest
from glyph_photo.solver.formats.word_list import parse_words


@pytest.mark.parametrize(
    "text",
    [
        "cat\npolar bear\ndog\n",
        "\r\nCAT\r\n\r\n Polar Bear \r\ndog\r\ncat",
        "cat, polar bear,dog,",
        "cat; polar bear; dog.",
        "cat\tpolar bear\ndog",
        "cat     polar bear\ndog",
        '"cat","polar bear","dog"',
        "- cat\n- polar bear\n* dog",
        "• cat • polar bear • dog",
        "☐ cat\n☐ polar\u00a0bear\n☐ dog",
        "- [ ] cat\n- [x] polar bear\n- [ ] dog",
        "1. cat\n2. polar bear\n10. dog",
        "1) cat 2) polar bear (3) dog",
        "1.cat\n2.polar bear\n3.dog",
        "1 cat\n2 polar bear\n3 dog",
        "1,cat\n2,polar bear\n3,dog",
        "a) cat\nb) polar bear\nc) dog",
        "cat / polar bear | dog",
        "Find these words:\ncat\npolar bear\ndog",
        "Words: cat, polar bear, dog",
        "WORD LIST\n---------\ncat\npolar bear\ndog",
        "Animals\n=======\ncat\npolar bear\ndog",
        "Animals\n\n1. cat\n2. polar bear\n3. dog",
        "Week 3 animals\r\n\r\ncat\r\npolar bear\r\ndog",
        "cat\n\npolar bear\ndog",
        "Cat\n\nPolar bear\nDog",
        "```text\ncat\npolar bear\n**dog**\n```",
        "# week 3\ncat\npolar bear\ndog",
        "sep=,\ncat,polar bear,dog",
    ],
)
def test_ways_to_write_one_list(text):
    assert parse_words(text) == ("CAT", "POLAR BEAR", "DOG")


@pytest.mark.parametrize(
    "word", ["JACK-O'-LANTERN", "ST. LOUIS", "7 UP", "R2D2", "CRÈME", "</SCRIPT><B>", "=CMD()"]
)
def test_a_word_keeps_its_own_punctuation(word):
    assert parse_words(f"cat\n{word.lower()}") == ("CAT", word)


def test_control_characters_are_dropped():
    assert parse_words("c\x1b[31mat\u202e") == ("C[31MAT",)


def test_words_that_differ_only_by_an_accent_are_both_kept():
    assert parse_words("año, ano, A-ÑO") == ("AÑO", "ANO")
