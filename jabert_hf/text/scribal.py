"""Spellings that Judeo-Arabic scribes use and a letter-for-letter transliteration never gives."""

import random
import re

from jabert_hf.text.script import HEBREW

_L = f"[{HEBREW}']"
_START = f"(?<!{_L})"
_END = f"(?!{_L})"
#: Each habit as a pattern, what the scribe writes for it, and how likely that is at full strength.
_HABITS = [
    # The plural verb without its silent alif.
    (f"(?<={_L}{_L}ו)א{_END}", "", 1.0),
    # Long vowels that Arabic spelling leaves out.
    (f"{_START}([ובלפכ]?ה)(?=ד'[אה]{_END})", r"\1א", 0.7),
    (f"{_START}([ובלפכ]{{0,2}}ד')(?=לך{_END})", r"\1א", 0.7),
    (f"{_START}(ו?ל)(?=כן{_END})", r"\1א", 0.7),
    # Alif maqṣūra as it sounds.
    (f"{_START}(ו?(?:על|אל|חת|מת|תעאל|מענ))י{_END}", r"\1א", 0.4),
    # Tāʾ marbūṭa as it sounds before a genitive.
    (f"(?<={_L}{_L}{_L})ה(?= אל)", "ת", 0.15),
    # The indefinite accusative without its alif, and long ā unwritten.
    (f"(?<={_L}{_L}{_L})(?<![הנמו])א{_END}", "", 0.3),
    (f"(?<={_L}{_L}{_L})א(?={_L}{_L})", "", 0.03),
]
_PATTERNS = [(re.compile(pattern), spelling, chance) for pattern, spelling, chance in _HABITS]


def respell(transliterated: str, strength: float, document: str) -> str:
    """Give a transliterated text one scribe's habits. `document` picks the scribe; 0 changes nothing."""
    scribe = random.Random(f"scribe {document}")
    chance = random.Random(f"{document}\n{transliterated}")
    text = transliterated
    for pattern, spelling, likelihood in _PATTERNS:
        rate = strength * likelihood * 2 * scribe.random()

        def write(match: re.Match[str], spelling: str = spelling, rate: float = rate) -> str:
            return match.expand(spelling) if chance.random() < rate else match[0]

        text = pattern.sub(write, text)
    return text
