"""The words of a transcription, whole or damaged, as the notation gives them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from jabert_hf.text.notation import GAP, HOLES, ONEGAP, Kind, Line, Span, parse
from jabert_hf.text.script import ACRONYM_MARKS, DOTS, skeleton, standard_spelling

#: The paper's N: a damaged stretch of up to this many characters is taken for one word.
WORD_LENGTH = 5

_CONTENT = HOLES | {Kind.LETTERS}
_INSIDE_WORDS = _CONTENT | {Kind.MARKUP, Kind.DELETED, Kind.SUPERFLUOUS}
_DOTS = tuple(DOTS)


@dataclass(slots=True)
class Word:
    """Letters and holes with no space between them, and the markup that touches them."""

    line: Line
    spans: list[Span]
    full_stop: bool = False  # whether one follows

    @property
    def start(self) -> int:
        return self.spans[0].start

    @property
    def end(self) -> int:
        return self.spans[-1].end

    @property
    def holes(self) -> list[Span]:
        return [span for span in self.spans if span.kind in HOLES]

    @property
    def written(self) -> str:
        """The letters with their dots, spelled as in the source. A dot may stand past a bracket."""
        parts = (span.text for span in self.spans if is_writing(span))
        return "".join(parts).lstrip(DOTS + ACRONYM_MARKS)

    @property
    def letters(self) -> str:
        return skeleton(self.written)

    @property
    def token(self) -> str:
        """What a model reads here: the word in standard spelling, or a lacuna token if it is damaged."""
        if len(self.spans) == 1 and self.spans[0].kind is Kind.LETTERS:
            return standard_spelling(self.spans[0].text)
        holes = self.holes
        if not holes:
            return standard_spelling(self.written)
        if any(hole.kind in (Kind.LACUNA, Kind.TORN) for hole in holes):
            return GAP
        lost = sum(hole.text.count(".") for hole in holes)
        return ONEGAP if lost + len(self.letters) <= WORD_LENGTH else GAP

    @property
    def bracketed(self) -> str:
        """`token`, with the letters that the editor supplied in square brackets."""
        if not any(span.supplied and span.kind is Kind.LETTERS for span in self.spans) or self.holes:
            return self.token
        parts = [(span.supplied, standard_spelling(span.text)) for span in self.spans if is_writing(span)]
        return "".join(f"[{text}]" if supplied else text for supplied, text in parts).replace("][", "").lstrip("'")


def is_writing(span: Span) -> bool:
    return span.kind is Kind.LETTERS or (span.kind is Kind.MARKUP and span.text.startswith(_DOTS))


def read_words(source: str, label_lines: Collection[int] = ()) -> list[Word]:
    """The Hebrew-script words and the holes of a transcription, in order, across its lines."""
    return [word for line in parse(source, label_lines) for word in line_words(line)]


def read_phrase(phrase: str) -> list[Word]:
    """The words of a phrase from inside a line, where nothing is a label or a line number."""
    return read_words(f"א {phrase}")[1:]


def line_words(line: Line) -> list[Word]:
    words: list[Word] = []
    for run in _runs(line.spans):
        if any(span.kind in _CONTENT for span in run):
            words.append(Word(line, run))
        elif words and run[0].text == ".":
            words[-1].full_stop = True
    return words


def _runs(spans: list[Span]) -> Iterator[list[Span]]:
    """Runs of spans that belong to one word. Any other span is a run by itself."""
    run: list[Span] = []
    for span in spans:
        if span.kind in _INSIDE_WORDS:
            run.append(span)
            continue
        if run:
            yield run
            run = []
        if span.kind is not Kind.SPACE:
            yield [span]
    if run:
        yield run
