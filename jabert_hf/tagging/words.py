"""A text's words as a tagger reads them, with their places in the source."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from jabert_hf.text.layers import LAYERS
from jabert_hf.text.notation import Kind, parse
from jabert_hf.text.script import has_arabic, has_hebrew
from jabert_hf.text.words import line_words, read_phrase

_SIGNS = (Kind.PUNCTUATION, Kind.FOREIGN)


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    line: int
    #: In standard spelling, or a lacuna token.
    text: str


def read_tokens(source: str, label_lines: Collection[int] = (), punctuation: bool = False) -> list[Token]:
    """The words in either script and the holes, and with `punctuation` also signs, digits and other scripts."""
    tokens = []
    for line in parse(source, label_lines):
        words = [Token(word.start, word.end, line.number, word.token) for word in line_words(line)]
        others = (s for s in line.spans if s.kind is Kind.ARABIC or (punctuation and s.kind in _SIGNS))
        words += (Token(span.start, span.end, line.number, span.text) for span in others)
        tokens += sorted(words, key=lambda token: token.start)
    return tokens


def is_word(token: str) -> bool:
    return has_hebrew(token) or has_arabic(token) or token.endswith("GAP]")


def in_layer(tokens: Sequence[str], layer: str) -> list[str]:
    return [_in_layer(token, layer) for token in tokens]


@lru_cache(1 << 18)
def _in_layer(token: str, layer: str) -> str:
    if has_arabic(token):
        return LAYERS[layer](token) or token
    words = read_phrase(token) if has_hebrew(token) else []
    return words[0].token if len(words) == 1 else token
