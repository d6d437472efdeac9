"""The Hebrew script as Judeo-Arabic scribes and their editors use it."""

import re
import unicodedata

LETTERS = "".join(map(chr, range(ord("א"), ord("ת") + 1)))
GERESH = "\N{HEBREW PUNCTUATION GERESH}"
GERSHAYIM = "\N{HEBREW PUNCTUATION GERSHAYIM}"
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"

#: Ways to write the dot that tells one consonant from another, or marks an abbreviation.
DOTS = (
    f"'{GERESH}`\N{ACUTE ACCENT}\N{RIGHT SINGLE QUOTATION MARK}\N{LEFT SINGLE QUOTATION MARK}\N{PRIME}"
    "\N{MODIFIER LETTER APOSTROPHE}\N{DOT ABOVE}\N{COMBINING DOT ABOVE}\N{COMBINING MACRON}"
    "\N{COMBINING OVERLINE}\N{COMBINING DIAERESIS}\N{HEBREW MARK UPPER DOT}\N{HEBREW POINT RAFE}"
)
#: Ways to write the mark of an acronym in one character. Two dots are another.
ACRONYM_MARKS = f'"{GERSHAYIM}\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'
#: Characters that steer the display and say nothing.
INVISIBLE = (
    "\N{SOFT HYPHEN}\N{ARABIC LETTER MARK}\N{ZERO WIDTH NO-BREAK SPACE}"
    "\N{ZERO WIDTH SPACE}-\N{RIGHT-TO-LEFT MARK}\N{LEFT-TO-RIGHT EMBEDDING}-\N{RIGHT-TO-LEFT OVERRIDE}"
    "\N{WORD JOINER}\N{LEFT-TO-RIGHT ISOLATE}-\N{POP DIRECTIONAL ISOLATE}"
)

# The constants below are the insides of regular-expression character classes.
HEBREW = "\u05d0-\u05ea"
#: Ligatures, wide letters and precomposed pointed letters.
HEBREW_FORMS = "\u05f0-\u05f2\ufb1d\ufb1f-\ufb28\ufb2a-\ufb4f"
#: Vowels, cantillation and other combining marks. Scribes put Arabic ones on Hebrew letters too.
POINTS = "\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e\u064b-\u065f\u0670"
ARABIC = "\u0620-\u065f\u066e-\u06d3\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"

#: Yiddish keyboards have these digraphs, which Unicode does not decompose.
DIGRAPHS = {"\u05f0": "וו", "\u05f1": "וי", "\u05f2": "יי"}

MEDIAL = "כמנפצ"
FINAL = "ךםןףץ"
_TO_MEDIAL = str.maketrans(FINAL, MEDIAL)
_TO_FINAL = dict(zip(MEDIAL, FINAL, strict=True))
_WORD_END = re.compile(f"[{MEDIAL}](?!'?[{HEBREW}])")
_FORM = re.compile(f"[{HEBREW_FORMS}]")
_MARKS = str.maketrans(dict.fromkeys(DOTS, "'") | dict.fromkeys(ACRONYM_MARKS, '"'))
_POINT = re.compile(f"[{POINTS}]")
_NOT_LETTER = re.compile(f"[^{HEBREW}]+")
_HEBREW_LETTER = re.compile(f"[{HEBREW}{HEBREW_FORMS}]")
_ARABIC_LETTER = re.compile(f"(?![{POINTS}])[{ARABIC}]")


def has_hebrew(text: str) -> bool:
    return _HEBREW_LETTER.search(text) is not None


def has_arabic(text: str) -> bool:
    return _ARABIC_LETTER.search(text) is not None


def expand_forms(text: str) -> str:
    """Spell out ligatures and precomposed letters. NFKC on the whole would turn an ellipsis into dots."""
    return _FORM.sub(lambda form: "".join(DIGRAPHS.get(c, c) for c in unicodedata.normalize("NFKD", form[0])), text)


def standard_spelling(text: str) -> str:
    """Write every dot as an apostrophe and every acronym mark as a quote, and drop the vowels."""
    if not _NOT_LETTER.search(text):  # most words
        return text
    return _POINT.sub("", expand_forms(text).translate(_MARKS)).replace("''", '"')


def skeleton(word: str) -> str:
    """The bare letters of a word: what stays the same however a scribe dotted it."""
    return _NOT_LETTER.sub("", expand_forms(word)) if _NOT_LETTER.search(word) else word


def medial_forms(text: str) -> str:
    return text.translate(_TO_MEDIAL)


def final_forms(text: str) -> str:
    """Give the last letter of each word its final form."""
    return _WORD_END.sub(lambda letter: _TO_FINAL[letter[0]], text)


def is_visual_order(words: list[str]) -> bool:
    """Whether the words are spelled backwards, as some PDFs paste them: final letters then come first."""
    spelled = [word for word in words if len(word) > 1]
    backwards = sum(word[0] in FINAL for word in spelled)
    forwards = sum(word[-1] in FINAL for word in spelled)
    return backwards > forwards and 10 * backwards >= len(spelled)
