"""The parser of Genizah notation: a transcription becomes spans with offsets into the source."""

import html
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from jabert_hf.text import labels
from jabert_hf.text.script import (
    ACRONYM_MARKS,
    ARABIC,
    DOTS,
    ELLIPSIS,
    HEBREW,
    HEBREW_FORMS,
    INVISIBLE,
    POINTS,
)

MASK = "[MASK]"
GAP = "[GAP]"
ONEGAP = "[ONEGAP]"

#: What the scribe struck out, and what the editor finds superfluous.
DELETION = r"\[\[.*?\]\]|⟦.*?⟧|〚.*?〛"
SUPERFLUITY = r"\{[^{}\n]*\}"


class Kind(IntEnum):
    LETTERS = auto()  # Hebrew letters with their dots and vowels
    SPACE = auto()
    MASK = auto()  # a word to restore, or the rest of one
    LOST_WORD = auto()  # [ONEGAP]
    DOTS = auto()  # illegible letters, a dot for each
    LACUNA = auto()  # lost text of unknown length
    TORN = auto()  # the line breaks off, or starts, at a tear
    DELETED = auto()
    SUPERFLUOUS = auto()
    EMENDATION = auto()
    LABEL = auto()
    LINE_NUMBER = auto()
    MARKUP = auto()  # brackets, slashes, bars and queries, none of which ends a word
    PUNCTUATION = auto()
    ARABIC = auto()
    FOREIGN = auto()  # digits and other scripts


#: The kinds that stand for missing text.
HOLES = frozenset({Kind.MASK, Kind.LOST_WORD, Kind.DOTS, Kind.LACUNA, Kind.TORN})


@dataclass(slots=True)
class Span:
    """`source[start:end]`. `text` is the same without direction marks, and with HTML entities read."""

    kind: Kind
    start: int
    end: int
    text: str
    supplied: bool = False  # inside an editor's square brackets


@dataclass(frozen=True, slots=True)
class Line:
    """One line, numbered from 1. Its spans cover `source[start:end]`, which has no line break."""

    number: int
    start: int
    end: int
    spans: list[Span]


_LETTER = f"[{HEBREW}{HEBREW_FORMS}]"
_MARK = f"[{POINTS}{DOTS}{ACRONYM_MARKS}]"
_EMENDATION = f"\\s*(?:=|צ{_MARK}+ל(?!{_LETTER}))"
_TOKENS = {
    "LETTERS": f"{_LETTER}[{HEBREW}{HEBREW_FORMS}{POINTS}{DOTS}{ACRONYM_MARKS}]*",
    "SPACE": r"\s+",
    "MASK": r"\[(?i:MASK)\]",
    "LOST_WORD": r"\[ONEGAP\]",
    "LACUNA": rf"\[GAP\]|\[[\s_\-–—]*\]|\(\s*\)|\.*{ELLIPSIS}[.{ELLIPSIS}]*",
    # "[[a]b]" is a restoration inside brackets, so a deletion holds whole pairs only.
    "DELETED": r"\[\[(?:[^\[\]]|\[[^\[\]]*\])*\]\]|⟦[^⟦⟧]*⟧|〚[^〚〛]*〛",
    "SUPERFLUOUS": SUPERFLUITY,
    "EMENDATION": rf"\({_EMENDATION}[^()]*\)|\[{_EMENDATION}[^\[\]]*\]",
    "DOTS": r"\.(?:\s?\.)*",
    "MARKUP": rf"\[[?!]\]|[\[\]()<>/\\|?!؟{{}}⟦⟧〚〛⟪⟫]|{_MARK}+",
    "ARABIC": f"[{ARABIC}]+",
    "FOREIGN": rf"[^\W_{HEBREW}{HEBREW_FORMS}{ARABIC}]+",
    "PUNCTUATION": r"(?s:.)",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items()))
_KINDS: dict[str | None, Kind] = dict(Kind.__members__.items())
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]")
_ENCODED = re.compile(rf"&(?:[a-zA-Z]{{2,8}}|#\d{{1,7}}|#x[\da-fA-F]{{1,6}});|[{INVISIBLE}]")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_LINE_NUMBER = re.compile(r"\s*(?:\(\d{1,3}\)|\[\d{1,3}\]|\d{1,3}(?:[.):](?!\.)|(?=\s|$)))")


def parse(source: str, label_lines: Collection[int] = ()) -> list[Line]:
    """Split a transcription into lines of spans. Every string parses, however its brackets fall.

    `label_lines` are the lines, from 0, that are known to be labels whatever they say.
    """
    lines = []
    for index, (start, end) in enumerate(_line_bounds(source)):
        text = source[start:end]
        spans = [Span(Kind.LABEL, start, end, text)] if index in label_lines else _parse_line(text, start)
        lines.append(Line(index + 1, start, end, spans))
    return lines


def _line_bounds(source: str) -> Iterator[tuple[int, int]]:
    start = 0
    for line_break in _LINE_BREAK.finditer(source):
        yield start, line_break.start()
        start = line_break.end()
    yield start, len(source)


def _parse_line(line: str, offset: int) -> list[Span]:
    text, origins = _decode(line)
    if not text:
        return [Span(Kind.MARKUP, offset, offset + len(line), "")] if line else []
    spans = _scan(text)
    if "[" in text or "]" in text:
        _read_brackets(spans)
    if "." in text:
        _read_full_stops(spans)
    for span in spans:
        span.start, span.end = offset + origins[span.start], offset + origins[span.end]
    return spans


def _decode(line: str) -> tuple[str, list[int] | range]:
    """The line as a reader sees it, and where each of its characters, and its end, stand in the line."""
    if not _ENCODED.search(line):
        return line, range(len(line) + 1)
    origins: list[int] = []
    text, done = [], 0
    for match in _ENCODED.finditer(line):
        meaning = _INVISIBLE.sub("", html.unescape(match[0]))
        if len(meaning) > 1:  # not an entity after all
            continue
        text += [line[done : match.start()], meaning]
        origins += range(done, match.start() + len(meaning))
        done = match.end()
    origins += range(done, len(line) + 1)
    origins[0] = 0
    return "".join(text) + line[done:], origins


def _scan(text: str) -> list[Span]:
    spans, position = [], 0
    if number := _LINE_NUMBER.match(text):
        position = number.end()
        spans.append(Span(Kind.LINE_NUMBER, 0, position, number[0]))
    if label := labels.leading_label(text[position:]):
        spans.append(Span(Kind.LABEL, position, position + len(label), label))
        position += len(label)
    return spans + [Span(_KINDS[m.lastgroup], *m.span(), m[0]) for m in _TOKEN.finditer(text, position)]


def _read_brackets(spans: list[Span]) -> None:
    """Mark what square brackets enclose, and find the torn edges."""
    opened, previous = None, -1
    for index, span in enumerate(spans):
        if span.kind is not Kind.MARKUP or span.text not in ("[", "]"):
            continue
        if span.text == "[":
            if opened is not None:
                spans[opened].kind = Kind.TORN
            opened = index
        elif opened is not None:
            _supply(spans[opened : index + 1])
            opened = None
        elif previous < 0:
            _read_edge(span, spans[:index])
        else:
            span.kind = Kind.TORN
        previous = index
    if opened is not None:
        _read_edge(spans[opened], spans[opened + 1 :])


def _read_edge(bracket: Span, beyond: list[Span]) -> None:
    """A lone bracket is a tear, unless the editor has filled the line from there to its edge."""
    content = [span for span in beyond if span.kind is Kind.LETTERS or span.kind in HOLES]
    if any(span.kind in (Kind.LETTERS, Kind.MASK) for span in content):
        _supply(beyond)
        return
    bracket.kind = Kind.TORN
    _supply(beyond)
    for span in content:
        span.kind = Kind.TORN


def _supply(spans: list[Span]) -> None:
    for span in spans:
        span.supplied = True
    # In "a[ . . ]b" the spaces only set off the dots, and do not end the word.
    if not any(span.kind in (Kind.LETTERS, Kind.MASK) for span in spans):
        for span in spans:
            if span.kind is Kind.SPACE:
                span.kind = Kind.MARKUP


def _read_full_stops(spans: list[Span]) -> None:
    """A single dot outside brackets is a lost letter only when the word goes on after it."""
    goes_on = False
    for span in reversed(spans):
        if span.text == "." and span.kind is Kind.DOTS and not span.supplied and not goes_on:
            span.kind = Kind.PUNCTUATION
        if span.kind is not Kind.MARKUP:
            goes_on = span.kind in (Kind.LETTERS, Kind.DOTS, Kind.LACUNA, Kind.TORN)
