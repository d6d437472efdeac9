"""A transcription as a character model reads it, with each letter's place in the source."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from unicodedata import combining

from jabert_hf.text.niqqud import DAGESH, VAV, has_vowel, normalise
from jabert_hf.text.notation import HOLES, Kind, parse
from jabert_hf.text.script import ACRONYM_MARKS, DOTS, ELLIPSIS, HEBREW, INVISIBLE, POINTS, expand_forms

_LETTER = re.compile(f"[{HEBREW}]")
_POINT = re.compile(f"[{POINTS}]")
#: What an editor puts into a word without ending it.
_TRANSPARENT = re.compile(rf"[\[\]()<>{{}}⟦⟧〚〛⟪⟫|\\{INVISIBLE}]")
_SIGNS = str.maketrans(dict.fromkeys(DOTS, "'") | dict.fromkeys(ACRONYM_MARKS, '"'))


@dataclass(slots=True)
class Letter:
    letter: str
    #: Where it stands in the source. The letters of a ligature share one place.
    offset: int
    #: Where it stands in the model's input.
    position: int
    #: The vowel points that it has.
    points: str = ""
    #: Where its dots and points stand in the source.
    marks: list[int] = field(default_factory=list)
    #: Where its dot stands in the source, if it has one.
    dot: int | None = None
    #: Whether it has a dot or an acronym's mark.
    is_marked: bool = False

    @property
    def has_vowel(self) -> bool:
        return has_vowel(self.points) or (self.letter, self.points) == (VAV, DAGESH)

    @property
    def end(self) -> int:
        return max([self.offset, *self.marks]) + 1


@dataclass(frozen=True)
class Reading:
    #: The model's input: letters without points, single spaces, and a space at the start.
    text: str
    letters: list[Letter]


def read_letters(source: str, label_lines: Collection[int] = (), as_hebrew: bool = False) -> Reading:
    """Hebrew is read with its punctuation. Judeo-Arabic is read with its dots, and without the editor's labels."""
    text, letters = [" "], []
    last: Letter | None = None  # the letter to which a mark would belong
    for offset, character in _visible(source, label_lines, as_hebrew):
        if _LETTER.match(character):
            last = Letter(character, offset, len(text))
            letters.append(last)
            text.append(character)
            continue
        sign = character.translate(_SIGNS)
        is_dot = sign == "'" and not (as_hebrew and combining(character))
        if last and (is_dot or _POINT.match(character)):
            last.marks.append(offset)
            last.is_marked |= is_dot
            if not is_dot:
                last.points += character if as_hebrew and character in DOTS else normalise(character)
            elif text[-1] == "'":  # two dots mark an acronym
                text[-1], last.dot = '"', None
            else:
                text.append("'")
                last.dot = offset
        elif not _POINT.match(character):
            is_read = sign == ELLIPSIS or (not sign.isspace() if as_hebrew else sign == '"' and last is not None)
            sign, last = sign if is_read else " ", None
            if sign != text[-1] or sign not in (" ", ELLIPSIS):
                text.append(sign)
    return Reading("".join(text), letters)


def plain_signs(text: str) -> str:
    """Clean Hebrew as `read_letters` would give it, for the training text, which needs no offsets."""
    return " ".join(_TRANSPARENT.sub("", text).translate(_SIGNS).replace("''", '"').split())


def _visible(source: str, label_lines: Collection[int], as_hebrew: bool) -> Iterator[tuple[int, str]]:
    """The characters that a reader sees, with one for each hole, and with ligatures spelled out."""
    for line in parse(source, label_lines):
        for span in line.spans:
            if span.kind in HOLES:
                yield span.start, ELLIPSIS
            elif span.kind is Kind.LABEL and not as_hebrew:
                yield span.start, " "
            elif span.kind is not Kind.MARKUP or not _is_silent(span.text, as_hebrew):
                for offset in range(span.start, span.end):
                    if not _TRANSPARENT.match(source[offset]):
                        yield from ((offset, character) for character in expand_forms(source[offset]))
        yield line.end, " "


def _is_silent(markup: str, as_hebrew: bool) -> bool:
    """In Hebrew prose a slash or a question mark is punctuation. In an edition it may stand inside a word."""
    return markup.isspace() or markup in (("[?]", "[!]") if as_hebrew else ("[?]", "[!]", "/", "?", "!"))
