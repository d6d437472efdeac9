"""What books and documents say about each word. It is looked up in place, so that it loads at once."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jabert_hf.resources import ARABIC_LEXICON

Hashes = NDArray[np.uint32]

#: Among a word's readings, in the glossary and in labels, these stand for Hebrew and for a number.
AS_HEBREW, AS_NUMBER = "H", "N"
#: In a phrase, this stands for a word whose reading it does not decide.
OPEN = "*"
#: The size of a phrase's evidence. Few labelled words have any, and a large size needs only a small weight.
PHRASE = 3
#: A pair's log-odds are stored in steps of this size.
STEP = 0.1
_ENCODING = "iso8859_6"
#: A table's lines are sorted into so many parts, and a look-up searches one.
_BUCKETS = 1 << 14
_TABLES = ("words", "documents", "glossary", "labelled", "usage")


class Usage(NamedTuple):
    """How often a word in Hebrew script stands where. All but the first count in PGP's documents."""

    in_hebrew_books: int = 0
    in_documents: int = 0
    among_hebrew: int = 0
    among_arabic: int = 0
    after_numeral: int = 0
    before_numeral: int = 0
    before_unit: int = 0


_UNUSED = Usage()


class Table:
    """Fields by a word's `bare` letters."""

    def __init__(self, lines: bytes, borders: list[int]) -> None:
        self.lines, self.borders = lines, borders

    @classmethod
    def of(cls, rows: Mapping[str, Iterable[object]]) -> "Table":
        buckets: list[list[bytes]] = [[] for _ in range(_BUCKETS)]
        for key, fields in sorted(rows.items()):
            line = "\t".join([f"\n{key}", *map(str, fields)])
            buckets[zlib.crc32(key.encode(_ENCODING)) % _BUCKETS].append(line.encode(_ENCODING))
        parts = list(map(b"".join, buckets))
        return cls(b"".join(parts) + b"\n", np.cumsum([0, *map(len, parts)]).tolist())

    def get(self, key: str) -> list[str]:
        wanted = key.encode(_ENCODING, "replace")
        bucket = zlib.crc32(wanted) % _BUCKETS
        place = self.lines.find(b"\n%b\t" % wanted, self.borders[bucket], self.borders[bucket + 1])
        if place < 0:
            return []
        return self.lines[place + len(wanted) + 2 : self.lines.index(b"\n", place + 1)].decode(_ENCODING).split("\t")

    def counts(self, key: str) -> dict[str, int]:
        """For a table whose fields are words and their counts, in turns."""
        fields = self.get(key)
        return dict(zip(fields[::2], map(int, fields[1::2]), strict=True)) if fields else {}


@dataclass(frozen=True)
class Lexicon:
    #: The words of Arabic books as they are printed, and those of the glossary.
    words: Table
    #: The words of documents in either script, in their `loose` spelling.
    documents: Table
    #: For the commonest words of documents in Hebrew script, their readings, the usual one first.
    glossary: Table
    #: How often each reading of a word is right in the labelled documents.
    labelled: Table
    #: For two words that are a set phrase, with a space between them, the reading of each or `OPEN`.
    phrases: Mapping[str, Sequence[str]]
    #: The fields of `Usage`.
    usage: Table
    #: The `pair_hashes` of a reading and a neighbour, in order, and how far that neighbour speaks for the reading.
    pairs: Hashes
    odds: NDArray[np.int8]

    def usage_of(self, key: str) -> Usage:
        return Usage(*map(int, fields)) if (fields := self.usage.get(key)) else _UNUSED

    def in_phrases(self, keys: Sequence[str]) -> dict[int, str]:
        """The readings that set phrases give to some of a text's words, by their places."""
        found = {}
        for start, pair in enumerate(map(" ".join, pairwise(keys))):
            for place, reading in enumerate(self.phrases.get(pair, ()), start):
                if reading != OPEN:
                    found[place] = reading
        return found

    def support(self, pairs: Hashes) -> NDArray[np.floating]:
        """The log-odds that each pair adds to its reading, which are 0 for most."""
        return look_up(self.pairs, self.odds[:, None], pairs)[:, 0] * STEP

    def save(self, path: Path) -> None:
        # The steps between hashes compress, and the hashes do not.
        arrays = {"pairs": np.diff(self.pairs, prepend=np.uint32(0)), "odds": self.odds}
        arrays["phrases"] = np.array([[key, *readings] for key, readings in self.phrases.items()], str)
        for name in _TABLES:
            table = getattr(self, name)
            arrays[name] = np.frombuffer(table.lines, np.uint8)
            arrays[f"{name}_borders"] = np.array(table.borders, np.uint32)
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        with np.load(path) as arrays:
            tables = {x: Table(arrays[x].tobytes(), arrays[f"{x}_borders"].tolist()) for x in _TABLES}
            phrases = {key: readings for key, *readings in arrays["phrases"].tolist()}
            return cls(**tables, phrases=phrases, pairs=arrays["pairs"].cumsum(dtype=np.uint32), odds=arrays["odds"])


@cache
def packaged_lexicon() -> Lexicon:
    return Lexicon.load(ARABIC_LEXICON)


def look_up(hashes: Hashes, rows: NDArray[np.int8], wanted: Hashes) -> NDArray[np.int8]:
    """The row of each wanted hash among these sorted ones, or zeros."""
    if not len(hashes):
        return np.zeros((*wanted.shape, rows.shape[1]), np.int8)
    places = np.minimum(hashes.searchsorted(wanted), len(hashes) - 1)
    return np.asarray(rows[places] * (hashes[places] == wanted)[..., None])


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def pair_hashes(readings: Hashes, neighbours: Hashes, is_before: bool) -> Hashes:
    """From the `word_hash` of readings, with their alifs folded, and of the `bare` words before or after them."""
    return readings + neighbours * np.uint32(0x9E3779B1 if is_before else 0x85EBCA6B)
