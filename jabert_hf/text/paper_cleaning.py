"""The JABERT paper's Appendix B to the letter, one function for each step.

The paper rewrites strings in a fixed order, and its result depends on that order. So these steps share the
notation's patterns and tokens, but not the parser's reading of them, which `cleaning` uses.
"""

import re
from collections.abc import Callable, Iterable

from jabert_hf.text.notation import DELETION, GAP, ONEGAP, SUPERFLUITY
from jabert_hf.text.script import ELLIPSIS, GERESH, GERSHAYIM, HEBREW, POINTS, has_arabic
from jabert_hf.text.words import WORD_LENGTH

Step = Callable[[str], str]

MIN_WORDS = 3

_MARKER = f"{re.escape(GAP)}|{re.escape(ONEGAP)}"
_BLANK = r"[^\S\n]"


def _remove(pattern: str, text: str) -> str:
    """Remove what matches, but spare the gap markers."""
    return re.sub(f"({_MARKER})|{pattern}", lambda match: match[1] or "", text)


def _with_adjacent_text(pattern: str) -> str:
    return rf"(?<!\S)(?:\S*?(?:{pattern}))+\S*"


def _marker_for_length(sequence: re.Match[str]) -> str:
    return ONEGAP if len("".join(sequence[0].split())) <= WORD_LENGTH else GAP


# Algorithm 1: PGP


def mark_empty_brackets(text: str) -> str:
    return re.sub(_with_adjacent_text(rf"\[{_BLANK}*\]|\({_BLANK}*\)"), GAP, text)


def mark_torn_edges(text: str) -> str:
    text = re.sub(rf"(?m)^{_BLANK}*[^\s\[\]]*\]\S*", GAP, text)
    return re.sub(rf"(?m)(?<!\S)\S*\[[^\s\[\]]*{_BLANK}*$", GAP, text)


def remove_deletions(text: str) -> str:
    return re.sub(f"{SUPERFLUITY}|{DELETION}", "", text)


def remove_symbols(text: str) -> str:
    return _remove(r"[\[\]()/\\|!?_]", text)


def mark_dots(text: str) -> str:
    def replace(sequence: re.Match[str]) -> str:
        is_full_stop = re.fullmatch(r"[^.]+\.", sequence[0])
        return sequence[0] if is_full_stop else _marker_for_length(sequence)

    return re.sub(_with_adjacent_text(rf"\.(?:{_BLANK}?\.)*"), replace, text)


def merge_gaps(text: str) -> str:
    return re.sub(rf"(?:{_MARKER})(?:\s*(?:{_MARKER}))+", GAP, text)


def remove_arabic_lines(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if not has_arabic(line))


def remove_latin(text: str) -> str:
    return _remove("[A-Za-z0-9]", text)


def truncate_at_notes(text: str) -> str:
    return re.split(r"(?i)\b(?:foot-?notes|הערות)\b", text, maxsplit=1)[0]


def truncate_at_translation(text: str) -> str:
    """The authors cut translations by inspection. Here one starts at a line that only says "translation"."""
    return re.split(rf"(?m)^{_BLANK}*תרגום[:.]?{_BLANK}*$", text, maxsplit=1)[0]


# Algorithm 2: FJMS


def remove_parentheses(text: str) -> str:
    return re.sub(r"\([^()]*\)", "", text)


def keep_fjms_characters(text: str) -> str:
    return re.sub(rf"""[^{HEBREW}.'"{GERESH}{GERSHAYIM}{ELLIPSIS}\s]""", "", text)


def mark_dot_runs(text: str) -> str:
    return re.sub(_with_adjacent_text(rf"\.(?:{_BLANK}*\.)+"), _marker_for_length, text)


def mark_ellipses(text: str) -> str:
    sequence = _with_adjacent_text(f"{ELLIPSIS}(?:{_BLANK}*{ELLIPSIS})*")
    return re.sub(sequence, lambda match: GAP if match[0].count(ELLIPSIS) > 1 else ONEGAP, text)


def collapse_spaces(text: str) -> str:
    return re.sub(f"{_BLANK}{{2,}}", " ", text)


def close_up_full_stops(text: str) -> str:
    return re.sub(rf"{_BLANK}\.", ".", text)


# Algorithm 3: OpenITI, after transliteration


def remove_metadata(text: str) -> str:
    return re.sub(r"(?m)^#META#.*\n?", "", text)


def join_continuations(text: str) -> str:
    return text.replace("\n~~", " ")


EDITORIAL_MARKER = re.compile(r"\|(?:EDITOR|APPENDIX|PARATEXT)\|")


def remove_editorial_sections(text: str) -> str:
    return re.sub(rf"(?s){EDITORIAL_MARKER.pattern}.*?(?=\n###|\Z)", "", text)


def keep_openiti_characters(text: str) -> str:
    return re.sub(rf"[^{HEBREW}.'{GERESH}\s]+", "", text)


def strip_lines(text: str) -> str:
    return "\n".join(line.strip() for line in text.split("\n"))


# B.4: Blau


def mark_omissions(text: str) -> str:
    return re.sub(rf"{ELLIPSIS}+|\.(?: ?\.){{2,}}", GAP, text)


def dots_to_apostrophes(text: str) -> str:
    return text.replace("\N{COMBINING DOT ABOVE}", "'")


def remove_diacritics(text: str) -> str:
    return re.sub(f"[{POINTS}]", "", text)


# B.5: every corpus


def remove_short_blocks(text: str) -> str:
    """A block is what blank lines set off. A gap marker is not a word."""
    blocks = (block.strip() for block in re.split(r"\n\s*\n", text))
    word = re.compile(rf"[{HEBREW}]\S*")
    return "\n\n".join(block for block in blocks if len(word.findall(block)) >= MIN_WORDS)


def normalise_marks(text: str) -> str:
    return text.replace(GERESH, "'").replace(GERSHAYIM, '"')


PGP: tuple[Step, ...] = (
    truncate_at_translation,
    mark_empty_brackets,
    mark_torn_edges,
    remove_deletions,
    remove_symbols,
    mark_dots,
    merge_gaps,
    remove_arabic_lines,
    # The paper lists these two the other way round, but "footnotes" is gone once Latin letters are.
    truncate_at_notes,
    remove_latin,
)
FJMS: tuple[Step, ...] = (
    remove_parentheses,
    keep_fjms_characters,
    mark_dot_runs,
    mark_ellipses,
    merge_gaps,
    collapse_spaces,
    close_up_full_stops,
)
OPENITI: tuple[Step, ...] = (
    remove_metadata,
    join_continuations,
    remove_editorial_sections,
    keep_openiti_characters,
    strip_lines,
    collapse_spaces,
)
BLAU: tuple[Step, ...] = (mark_omissions, dots_to_apostrophes, remove_diacritics)


def clean(text: str, steps: Iterable[Step]) -> str:
    """Run one corpus's steps, then those of B.5."""
    for step in (*steps, remove_short_blocks, normalise_marks):
        text = step(text)
    return text
