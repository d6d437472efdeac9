"""Which Arabic letters a Hebrew letter can stand for, which spellings Arabic has, and the pairing of the two."""

import re
import unicodedata

from rapidfuzz.distance import Levenshtein

from jabert_hf.text.script import LETTERS, medial_forms
from jabert_hf.text.transliteration import TABLE

#: Stands for a Hebrew letter that Arabic spelling leaves out.
NOTHING = "-"


def _letters(names: str) -> str:
    """Arabic letters by their Unicode names, since a list of them is reordered on screen."""
    return "".join(unicodedata.lookup(f"ARABIC LETTER {name}") for name in names.split(", "))


ALIFS = _letters("ALEF, ALEF WITH HAMZA ABOVE, ALEF WITH HAMZA BELOW, ALEF WITH MADDA ABOVE")
JIM, GHAYN = _letters("JEEM"), _letters("GHAIN")
YA, MAQSURA = _letters("YEH"), _letters("ALEF MAKSURA")
ALIF, WAW, HA, TA, LAM = tuple(_letters("ALEF, WAW, HEH, TEH, LAM"))
MARBUTA, HAMZA = _letters("TEH MARBUTA"), _letters("HAMZA")
HAMZAS = _letters("HAMZA, YEH WITH HAMZA ABOVE, WAW WITH HAMZA ABOVE")

#: What a letter without a dot stands for in a text that has all its dots.
PLAIN = {hebrew: letter for letter, hebrew in reversed(TABLE.items()) if len(hebrew) == 1} | {
    "א": ALIFS + HAMZAS + _letters("ALEF MAKSURA, HEH, TEH MARBUTA") + NOTHING,
    "ג": JIM + GHAYN,
    "ה": _letters("HEH, TEH MARBUTA, ALEF"),
    "ו": _letters("WAW, WAW WITH HAMZA ABOVE") + NOTHING,
    "ט": _letters("TAH, ZAH"),
    "י": _letters("YEH, ALEF MAKSURA, YEH WITH HAMZA ABOVE, HAMZA, ALEF") + NOTHING,
    "ת": _letters("TEH, TEH MARBUTA"),
}
#: What a letter with a dot stands for. A dot on any other marks an abbreviation or a number.
DOTTED = {
    "ג": JIM + GHAYN,
    "ד": _letters("THAL"),
    "ה": _letters("TEH MARBUTA"),
    "ט": _letters("ZAH, DAD"),
    "כ": _letters("KHAH"),
    "צ": _letters("DAD, ZAH"),
    "ת": _letters("THEH, TEH MARBUTA"),
}
#: What a letter without a dot stands for in any text.
EITHER = {hebrew: "".join(dict.fromkeys(letters + DOTTED.get(hebrew, ""))) for hebrew, letters in PLAIN.items()}
#: The letters that editors always dot. Of jīm and ghayn they dot one.
TAKE_A_DOT = _letters("THEH, KHAH, THAL, DAD, ZAH")

OUTPUTS = "".join(sorted(set("".join(EITHER.values()))))
#: Arabic letters that a scribe may leave out.
ADDITIONS = ["", *HAMZAS, *_letters("ALEF, WAW, HEH, YEH")]

_TO_HEBREW = str.maketrans({letter: hebrew[0] for letter, hebrew in TABLE.items()} | {JIM: "ג", GHAYN: "ג"})
_FOLDED = str.maketrans(dict.fromkeys(ALIFS, ALIFS[0]))

#: What a document's scribe, in either script, does not tell apart.
_LOOSE = _FOLDED | str.maketrans(MARBUTA + MAQSURA + HAMZAS[1:], HA + YA + YA + WAW, HAMZA)
_DOTTED_LETTERS = _letters("THEH, KHAH, THAL, DAD, ZAH, GHAIN")
_BARE = (
    _LOOSE
    | str.maketrans(_DOTTED_LETTERS, _letters("TEH, KAF, DAL, SAD, TAH, JEEM"))
    | str.maketrans({hebrew: PLAIN[medial_forms(hebrew)][0] for hebrew in LETTERS})
)
#: Hamza stands under an alif only at the start of a stem, and so after nothing but these.
_PARTICLES = "[وف]?[بكل]?(?:ال|ل|يا)?"
_IMPOSSIBLE = re.compile(
    "|".join(
        [
            "^$",
            f"[{MARBUTA}{MAQSURA}].",
            f"^[{MARBUTA}{MAQSURA}{HAMZAS}]",
            f"[{ALIFS}][{ALIFS[2]}{ALIF}]|{ALIFS[3]}[{ALIFS}]",
            f"{ALIFS[2]}$",
            f"^(?!(?:{_PARTICLES}){ALIFS[2]}[^{ALIFS[2]}]*$).*{ALIFS[2]}",
            f"[{HAMZAS}][{HAMZAS}]",
        ]
    )
)


def fold_alifs(text: str) -> str:
    return text.translate(_FOLDED)


def loose(word: str) -> str:
    """Without hamza, and with the final letters that documents confuse made one."""
    return word.translate(_LOOSE)


def bare(word: str) -> str:
    """What undotted Hebrew script keeps of a word. A word in either script gives the same Arabic letters."""
    return word.translate(_BARE)


def is_possible(word: str) -> bool:
    """Whether Arabic spelling allows these letters in this order: tāʾ marbūṭa only at a word's end, and the like."""
    return _IMPOSSIBLE.search(word) is None


def pair_letters(letters: str, word: str) -> list[tuple[str, str]] | None:
    """For each of these Hebrew letters, its Arabic letter in `word` and the addition after it.

    None if the two are not spellings of one word.
    """
    letters = medial_forms(letters)
    pairs = [[NOTHING, ""] for _ in letters]
    for step in Levenshtein.opcodes(letters, word.translate(_TO_HEBREW)):
        written = word[step.dest_start : step.dest_end]
        if step.tag != "insert":
            for index, letter in enumerate(written, step.src_start):
                pairs[index][0] = letter
        elif step.src_start and written in ADDITIONS:
            pairs[step.src_start - 1][1] = written
        else:
            return None
    fits = all(letter in EITHER[hebrew] for hebrew, (letter, _) in zip(letters, pairs, strict=True))
    return [(letter, added) for letter, added in pairs] if fits else None
