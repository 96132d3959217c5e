import pytest
from glyph_photo.solver.proofing.key_labels import PuzzleLabels

NUMBERED = ["Puzzle 1: Fruit", "Puzzle 2: 50 States", "Puzzle 3: Big Cats", "Puzzle 4: Cats"]
SECTIONS = ["JUNGLE ANIMALS 1", "JUNGLE ANIMALS 2", "OCEAN ANIMALS 1", "OCEAN ANIMALS 2"]
MISREAD = ["JUNGIE ANIMALS 1", "", "JUNGLE ANIMALS 3", "OCEAN ANIMALS 1", "OCEAN ANIMALS 2"]


@pytest.mark.parametrize(
    "titles, key, shown, named",
    [
        (NUMBERED, "Solution 1", 0, None),
        (NUMBERED, "Solution 03", 0, 2),
        (NUMBERED, "Solution 2", 1, None),
        (NUMBERED, "Solution 2", 0, 1),
        (NUMBERED, "Answers to page 3", 0, None),
        (NUMBERED, "Solution", 0, None),
        (NUMBERED, "Big Cats: Answers", 2, None),
        (NUMBERED, "Big Cats: Answers", 0, 2),
        (NUMBERED, "Solution 1: Cats", 0, 3),
        (SECTIONS, "Ocean Animals 1 - Solution", 2, None),
        (SECTIONS, "Ocean Animals 1 - Solution", 0, 2),
        (SECTIONS, "Ocean Animals 2 - Solution", 2, 3),
        (SECTIONS, "Solution 3", 2, None),
        (MISREAD, "Jungle Animals 1 - Solution", 0, None),
        (MISREAD, "Jungle Animals 2 - Solution", 1, None),
    ],
)
def test_the_puzzle_that_a_keys_title_names(titles, key, shown, named):
    assert PuzzleLabels(titles).other_puzzle_named(key, shown) == named


@pytest.mark.parametrize(
    "numbers, named",
    [((1, 3, 2, 4), [None, 2, 1, None]), ((2, 3, 4, 5), [None] * 4)],
    ids=["two are swapped", "the keys count something else"],
)
def test_puzzles_with_no_numbers_are_counted_as_their_keys_count_them(numbers, named):
    labels = PuzzleLabels(["Fruit", "Music", "Space", "Jobs"])
    keys = [(f"Solution {number}", shown) for shown, number in enumerate(numbers)]
    labels.number_as_the_keys_do(keys)
    assert [labels.other_puzzle_named(*key) for key in keys] == named
