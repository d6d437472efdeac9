"""A list of words with their counts, searchable by the letters that survive."""

import gzip
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jabert_hf.corpus.arrays import Array
from jabert_hf.resources import WORD_LIST
from jabert_hf.text.script import FINAL, LETTERS, MEDIAL, medial_forms

#: In a template, any one letter.
ANY = "."
#: The longest word that a search proposes.
LONGEST = 14
#: The id of a word that is not in the list, and of a lacuna.
UNKNOWN = -1
#: Words are told apart by this many letters.
WIDTH = 24
#: It has a byte for each letter, in their order.
ENCODING = "iso8859_8"
#: A template is looked up for this many of its commonest words.
MATCHES = 150

Ids = NDArray[np.int64]
_BYTES = f"S{WIDTH}"
_BEFORE_ALEF = LETTERS[0].encode(ENCODING)[0] - 1
# A word's shape is one number: its first six letters and its last six, in five bits each, and then its length.
_END, _BITS, _LENGTH = 6, 5, 60
FIRST_TWO_LETTERS, LAST_LETTER = np.uint64((1 << 2 * _BITS) - 1), np.uint64(31 << _BITS * _END)


def letter_codes(letters: str) -> list[int]:
    """Letters as numbers from 1 to 27."""
    return [byte - _BEFORE_ALEF for byte in letters.encode(ENCODING)]


def counts_without(counts: Array, words: Array) -> Array:
    """The counts without these uses."""
    left = counts.copy()
    np.subtract.at(left, words[words != UNKNOWN], 1)
    return left


def as_spellings(words: Iterable[str]) -> Array:
    return np.array([word.encode(ENCODING, "replace") for word in words], _BYTES)


def letter_table(spellings: Array) -> Array:
    """Each word's letter codes, padded with zeros."""
    return np.maximum(spellings.view(np.uint8).reshape(-1, WIDTH), _BEFORE_ALEF) - np.uint8(_BEFORE_ALEF)


def shapes_of(spellings: Array) -> Array:
    """0, which fits no template, for a word that is too long or has a final letter before its end."""
    letters, lengths = letter_table(spellings), np.strings.str_len(spellings)
    rows, shapes = np.arange(len(letters)), lengths.astype(np.uint64) << np.uint64(_LENGTH)
    for place in range(_END):
        last = np.where(place < lengths, letters[rows, lengths - 1 - place], 0)
        shapes |= letters[:, place].astype(np.uint64) << np.uint64(_BITS * place)
        shapes |= last.astype(np.uint64) << np.uint64(_BITS * (_END + place))
    is_glued = (_is_among(FINAL)[letters[:, : LONGEST - 1]] & (letters[:, 1:LONGEST] > 0)).any(axis=1)
    return np.where(is_glued | (lengths > LONGEST), np.uint64(0), shapes)


def kin_of(spellings: Array) -> Array:
    """One number for the words that differ only in vowel letters, as spellings of one word mostly do.

    A word of under two other letters keeps them all, or it would be akin to half of the language.
    """
    letters = np.array([0, *letter_codes(medial_forms(LETTERS))], np.uint8)[letter_table(spellings)[:, :LONGEST].T]
    is_firm = ~_is_among("אהוי")[letters] & (letters > 0)
    is_short = is_firm.sum(axis=0) < 2
    kin = np.zeros(len(spellings), np.int32)
    for codes, is_kept in zip(letters, is_firm | (is_short & (letters > 0)), strict=True):
        kin = np.where(is_kept, kin * np.int32(29) + codes, kin)
    return kin


def ends_well(shapes: Array) -> Array:
    """Whether the last letter has its final form, if it has one."""
    return ~_is_among(MEDIAL)[(shapes >> np.uint64(_BITS * _END)).astype(np.int64) & 31] & (shapes > 0)


def lengths_of(shapes: Array) -> Array:
    return (shapes >> np.uint64(_LENGTH)).astype(np.int64)


@lru_cache(4096)
def pattern(start: str, end: str, length: int | None = None) -> tuple[np.uint64, np.uint64]:
    """A word starts and ends so, and is so long, if its shape has the second number's bits among the first's."""
    mask, value = (0, 0) if length is None else (15 << _LENGTH, min(length, 15) << _LENGTH)
    for place, letter in [*enumerate(start[:_END]), *enumerate(end[::-1][:_END], _END)]:
        if letter != ANY:
            mask, value = mask | 31 << _BITS * place, value | letter_codes(letter)[0] << _BITS * place
    return np.uint64(mask), np.uint64(value)


@cache
def _is_among(letters: str) -> Array:
    return np.isin(np.arange(32), letter_codes(letters))


class Lexicon:
    """Undotted words. Ids run from the commonest word to the rarest."""

    STORED = ("spellings", "counts", "order", "shapes", "kin")

    def __init__(self, spellings: Array, counts: Array, **stored: Array) -> None:
        self.spellings, self.counts = spellings, counts
        #: The ids in alphabetical order.
        self.order = stored["order"] if "order" in stored else np.argsort(spellings, kind="stable")
        self.shapes = stored["shapes"] if "shapes" in stored else shapes_of(spellings)
        self.kin = stored["kin"] if "kin" in stored else kin_of(spellings)
        self.matching = lru_cache(8192)(self._matching)

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> "Lexicon":
        return cls.summed(as_spellings(counts), np.array(list(counts.values()), np.int64))

    @classmethod
    def summed(cls, spellings: Array, counts: Array) -> "Lexicon":
        words, which = np.unique(spellings, return_inverse=True)
        totals = np.bincount(which, counts, len(words)).astype(np.int64)
        ranked = np.argsort(-totals, kind="stable")
        return cls(words[ranked], totals[ranked].astype(np.int32), order=np.argsort(ranked).astype(np.int32))

    @classmethod
    def count(cls, documents: Iterable[list[str]]) -> "Lexicon":
        counts: Counter[str] = Counter()
        for words in documents:
            counts.update(words)
        return cls.of({word: count for word, count in counts.items() if word[0] in LETTERS})

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        fields = gzip.decompress(path.read_bytes()).decode().encode(ENCODING).split()
        return cls(np.array(fields[::2], _BYTES), np.fromiter(map(int, fields[1::2]), np.int64))

    def save(self, path: Path) -> None:
        lines = (f"{word}\t{count}\n" for word, count in zip(self.ids, self.counts, strict=True))
        path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))

    def __len__(self) -> int:
        return len(self.counts)

    def word(self, number: int) -> str:
        return str(self.spellings[number].decode(ENCODING))

    @cached_property
    def ids(self) -> dict[str, int]:
        return {self.word(number): number for number in range(len(self))}

    def encode(self, words: Iterable[str]) -> Ids:
        return self.find(as_spellings(words))

    def find(self, spellings: Array) -> Ids:
        places = np.searchsorted(self.spellings, spellings, sorter=self._sorter)
        ids = self.order[np.minimum(places, len(self) - 1)]
        return np.where(self.spellings[ids] == spellings, ids, UNKNOWN).astype(np.int64)

    @cached_property
    def _sorter(self) -> Ids:
        """In any other type, numpy would convert it for each search."""
        return self.order.astype(np.intp)

    @cached_property
    def _by_length(self) -> list[tuple[Ids, Array]]:
        lengths = lengths_of(self.shapes)
        return [(ids, self.shapes[ids]) for ids in (np.flatnonzero(lengths == n) for n in range(LONGEST + 1))]

    def _matching(self, template: str) -> Ids:
        """The commonest words that fit a template such as `a..d`."""
        if len(template) > LONGEST:
            return np.zeros(0, np.int64)
        (ids, shapes), (mask, value) = self._by_length[len(template)], pattern(template, template)
        fitting = np.flatnonzero(shapes & mask == value)[: 2 * MATCHES]
        return ids[fitting[ends_well(shapes[fitting])] if template.endswith(ANY) else fitting][:MATCHES]


@cache
def packaged_lexicon() -> Lexicon:
    """The words of the training split of PGP, FJMS, the Bible and the Mishnah."""
    return Lexicon.load(WORD_LIST)
