"""Tags of the IOB2 scheme, and the spans of words that they mark."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTSIDE = "O"


class WordSpan(NamedTuple):
    """The words from `start` up to `end`."""

    start: int
    end: int
    label: str


def spans_of(tags: Sequence[str]) -> list[WordSpan]:
    """As CoNLL's scorer reads them: an `I-` that continues nothing starts a span."""
    spans: list[WordSpan] = []
    for index, tag in enumerate(tags):
        if tag.startswith("I-") and spans and spans[-1][1:] == (index, tag[2:]):
            spans[-1] = spans[-1]._replace(end=index + 1)
        elif tag != OUTSIDE:
            spans.append(WordSpan(index, index + 1, tag[2:]))
    return spans


def tags_of(spans: Iterable[WordSpan], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for start, end, label in spans:
        tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    return tags


def as_iob2(tags: Sequence[str]) -> list[str]:
    return tags_of(spans_of(tags), len(tags))
