"""Numbers that are written in Hebrew letters."""

from itertools import pairwise

from jabert_hf.text.script import medial_forms, skeleton

_LETTERS = "אבגדהוזחטיכלמנסעפצקרשת"
VALUES = dict(zip(_LETTERS, [*range(1, 10), *range(10, 100, 10), *range(100, 500, 100)], strict=True))
#: Fifteen and sixteen are written as nine and six or seven, to avoid the name of God.
_NINE_AND = ((9, 6), (9, 7))
#: A unit before hundreds counts thousands. Years of the eras in use, Seleucid and of Creation, have these.
_THOUSANDS = (1, 2, 4, 5)


def letter_sum(word: str) -> int:
    """What the letters add up to, in whatever order they stand, as in a chronogram."""
    return sum(_values(word))


def numeral(word: str) -> int | None:
    """The number, if the letters stand as a numeral's do: hundreds, then one of the tens, then one of the units."""
    values = _values(word)
    for first, second in pairwise(values):
        is_lower_place = len(str(second)) < len(str(first))
        if not (is_lower_place or (first == 400 and second >= 100) or (first, second) in _NINE_AND):
            return None
    nine = values.index(9) if 9 in values[:-1] else 0
    return None if nine and values[nine - 1] < 100 else sum(values) or None


def amount(word: str) -> int | None:
    """A `numeral`, or one that writes two hundred as a hundred twice, as accounts do."""
    letters = skeleton(word)
    rest = numeral(letters[1:]) if letters.startswith("קק") else None
    return 100 + rest if rest else numeral(letters)


def year_numeral(word: str) -> int | None:
    """The number, if the letters are a year's: one for the thousands, and then a numeral with hundreds."""
    letters = skeleton(word)
    rest = numeral(letters[1:])
    if rest is None or not 100 <= rest < 1000 or letter_sum(letters[0]) not in _THOUSANDS:
        return None
    return 1000 * letter_sum(letters[0]) + rest


def _values(word: str) -> list[int]:
    return [VALUES[letter] for letter in medial_forms(skeleton(word))]
