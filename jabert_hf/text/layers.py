"""Script compression, after the Tafsir paper: Arabic with fewer and fewer distinctions, and in Hebrew script."""

import re
import unicodedata
from collections.abc import Callable

from jabert_hf.text.transliteration import transliterate

_VOCALISATION = re.compile("[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\N{ARABIC TATWEEL}]")
#: Each shape, and the letters that have it, by their Unicode names.
_SHAPES = {
    "ALEF": ["ALEF WITH HAMZA ABOVE", "ALEF WITH HAMZA BELOW", "ALEF WITH MADDA ABOVE", "ALEF WASLA"],
    "DOTLESS BEH": ["BEH", "TEH", "THEH"],
    "HAH": ["JEEM", "KHAH"],
    "DAL": ["THAL"],
    "REH": ["ZAIN"],
    "SEEN": ["SHEEN"],
    "SAD": ["DAD"],
    "TAH": ["ZAH"],
    "AIN": ["GHAIN"],
    "DOTLESS FEH": ["FEH"],
    "HEH": ["TEH MARBUTA"],
    "WAW": ["WAW WITH HAMZA ABOVE"],
}
#: These have a shape of their own at the end of a word only.
_FINAL_SHAPES = {
    "NOON": ("DOTLESS BEH", "NOON GHUNNA"),
    "QAF": ("DOTLESS FEH", "DOTLESS QAF"),
    "YEH": ("DOTLESS BEH", "ALEF MAKSURA"),
    "YEH WITH HAMZA ABOVE": ("DOTLESS BEH", "ALEF MAKSURA"),
}


def _letter(name: str) -> str:
    return unicodedata.lookup(f"ARABIC LETTER {name}")


_INSIDE = str.maketrans(
    {_letter(name): _letter(shape) for shape, names in _SHAPES.items() for name in names}
    | {_letter(name): _letter(inside) for name, (inside, _) in _FINAL_SHAPES.items()}
    | {_letter("HAMZA"): ""}
)
_AT_THE_END = {_letter(name): _letter(final) for name, (_, final) in _FINAL_SHAPES.items()}
# A hamza on the line does not join, so the letter before it has its final shape.
_LAST_LETTER = re.compile(f"[{''.join(_AT_THE_END)}](?![\u0622-\u064a])")


def standard(text: str) -> str:
    """Without vowel signs."""
    return _VOCALISATION.sub("", unicodedata.normalize("NFC", text))


def rasm(text: str) -> str:
    """The skeleton: without the dots and hamzas, too."""
    return _LAST_LETTER.sub(lambda last: _AT_THE_END[last[0]], standard(text)).translate(_INSIDE)


#: From vocalized text to each layer.
LAYERS: dict[str, Callable[[str], str]] = {
    "vocalized": str,
    "standard": standard,
    "skeleton": rasm,
    "hebrew": lambda text: transliterate(standard(text)),
}
