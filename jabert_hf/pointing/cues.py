"""Words, endings and neighbours, as hashes. The decoder may keep a weight for each, and for pairs of them."""

import re
from collections.abc import Sequence
from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jabert_hf.pointing.lexicon import Hashes, word_hash
from jabert_hf.pointing.spellings import LEADING, Spelling, key_of
from jabert_hf.runtime.network import Ids
from jabert_hf.text import arabic
from jabert_hf.text.script import HEBREW

_FIRM = re.compile(f"[^{arabic.bare('אוי')}]")
_LETTER = re.compile(f"[{HEBREW}]")
_PRONOUN = re.compile("(?<=...)(?:ها|هم|كم|نا|ني|[هكي])$")
_MIXERS = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B), np.uint32(0xC2B2AE35)


class Edge(IntFlag):
    """What stands beside a word, other than a space."""

    LINE_BEFORE = 1
    HOLE_BEFORE = 2
    LINE_AFTER = 4
    HOLE_AFTER = 8


class _Form(NamedTuple):
    whole: Hashes
    key: Hashes
    stem: Hashes
    start: Hashes
    longer_start: Hashes
    end: Hashes
    longer_end: Hashes
    #: Its marks, and how many letters stand between them.
    shape: Hashes


class Cues(NamedTuple):
    #: A row for each spelling, and one for each word.
    for_spellings: Hashes
    for_kinds: Hashes


def cues_of(forms: Sequence[str], edges: Sequence[int], spellings: Sequence[Spelling], owners: Ids) -> Cues:
    """`owners` has the word of each spelling."""
    table = np.frombuffer(b"".join(map(_outline, ["", *forms, ""])), np.uint32).reshape(len(forms) + 2, -1)
    beside = np.array(edges, np.uint32)
    own = _Form(*table[1:-1].T)
    before, after = (
        _Form(*(rows * (beside & hole == 0)[:, None]).T)
        for rows, hole in ((table[:-2], Edge.HOLE_BEFORE.value), (table[2:], Edge.HOLE_AFTER.value))
    )
    for_kinds = _mixed(
        *((alone, 0) for alone in (*own, before.key, after.key)),
        *((own.key, other) for other in (before.key, after.key)),
        *((own.shape, other) for other in (before.key, after.key, before.shape, after.shape, beside)),
    )
    outlines = b"".join([_spelled(each.word) for each in spellings])
    word, stem, pattern, last, ending = np.frombuffer(outlines, np.uint32).reshape(len(spellings), -1).T
    neighbours = [each[owners] for each in (before.key, after.key, after.start)]
    for_spellings = _mixed(
        *((alone, 0) for alone in (stem, pattern, ending)),
        (word, own.key[owners]),
        *((each, other) for each in (word, last) for other in neighbours),
        (last, before.end[owners]),
    )
    return Cues(for_spellings, for_kinds)


def _mixed(*pairs: tuple[Hashes, Hashes | int]) -> Hashes:
    columns = np.column_stack([first * _MIXERS[0] + second * _MIXERS[1] for first, second in pairs])
    return columns + np.arange(len(pairs), dtype=np.uint32) * _MIXERS[2]


@lru_cache(1 << 16)
def _outline(form: str) -> bytes:
    key = key_of(form)
    return _hashes(form, key, LEADING.sub("", key), key[:2], key[:3], key[-2:], key[-3:], _LETTER.sub("x", form)[-6:])


@lru_cache(1 << 16)
def _spelled(word: str) -> bytes:
    """The word, its stem, its pattern of long vowels, its last letter and its last three."""
    rest = LEADING.sub("", word)
    return _hashes(word, _PRONOUN.sub("", rest), _FIRM.sub("x", rest[:-1]) + rest[-1], word[-1], word[-3:])


def _hashes(*texts: str) -> bytes:
    return np.array(list(map(word_hash, texts)), np.uint32).tobytes()
