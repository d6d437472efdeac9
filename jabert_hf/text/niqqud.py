"""Hebrew vowel points, and the two ways to point a word that is written in full spelling.

UNIKUD and Dicta point the shorter spelling, and delete the letters that only full spelling has. Here those stand
in angle brackets. Nakdimon keeps every letter, so a vowel that an added vav spells stands on that vav.
"""

import re
from functools import lru_cache

from jabert_hf.text.script import HEBREW, INVISIBLE, expand_forms

HOLAM = "\N{HEBREW POINT HOLAM}"
QAMATS = "\N{HEBREW POINT QAMATS}"
HATAF_QAMATS = "\N{HEBREW POINT HATAF QAMATS}"
QUBUTS = "\N{HEBREW POINT QUBUTS}"
DAGESH = "\N{HEBREW POINT DAGESH OR MAPIQ}"
RAFE = "\N{HEBREW POINT RAFE}"
METEG = "\N{HEBREW POINT METEG}"
VOWELS = "".join(map(chr, range(0x05B0, 0x05BA))) + QUBUTS
SHIN_DOTS = "\N{HEBREW POINT SHIN DOT}\N{HEBREW POINT SIN DOT}"
#: UNIKUD's 14 marks, in the order in which Unicode's normal forms put them on a letter.
MARKS = VOWELS + DAGESH + SHIN_DOTS
VAV = "ו"
YOD = "י"

#: A letter with its marks, and `<` if only full spelling has it.
CLUSTER = re.compile(f"(<)?([{HEBREW}])([{MARKS}]*)(?(1)>)")

_VARIANTS = str.maketrans(
    {"\N{HEBREW POINT HOLAM HASER FOR VAV}": HOLAM, "\N{HEBREW POINT QAMATS QATAN}": QAMATS},
)
_UNREAD = re.compile(f"[\u0591-\u05af{METEG}{RAFE}\u05c4\u05c5\N{COMBINING GRAPHEME JOINER}{INVISIBLE}]")
_STACK = re.compile(f"[{MARKS}]{{2,}}")
_POINTING = re.compile(f"[{MARKS}<>]")


def normalise(text: str) -> str:
    """UNIKUD's normalisation, Unicode's order of marks and one holam, with one qamats and no cantillation."""
    plain = _UNREAD.sub("", expand_forms(text)).translate(_VARIANTS)
    return _STACK.sub(lambda stack: in_order(stack[0]), plain)


@lru_cache(4096)
def in_order(marks: str) -> str:
    return "".join(mark for mark in MARKS if mark in marks)


def unpointed(text: str) -> str:
    """The text in full spelling, without marks."""
    return _POINTING.sub("", text)


def has_vowel(marks: str) -> bool:
    return any(mark in VOWELS for mark in marks)


def vowel_to_vav(letter: str, marks: str, following: str) -> tuple[str, str]:
    """The marks of a letter and of an added vav after it, once the vav has taken the vowel that it spells.

    A vav that spells a short qamats gets holam, and keeps the qamats beside it for the way back.
    """
    for vowel, on_vav in ((HOLAM, HOLAM), (QUBUTS, DAGESH)):
        if vowel in marks:
            return marks.replace(vowel, ""), on_vav
    for vowel in (QAMATS, HATAF_QAMATS):
        if vowel in marks and VAV not in (letter, following):  # there it only doubles a consonant
            return marks.replace(vowel, ""), vowel + HOLAM
    return marks, ""


def vowel_from_vav(marks: str) -> str:
    """The vowel that goes back to the letter before, when a vav with these marks is deleted."""
    if HOLAM in marks:
        return next(vowel for vowel in (QAMATS, HATAF_QAMATS, HOLAM) if vowel in marks)
    return QUBUTS if marks == DAGESH else ""
