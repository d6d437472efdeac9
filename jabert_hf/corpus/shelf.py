"""The places of a text in the order of the three words that start there, by which any phrase is counted and found."""

from dataclasses import dataclass

import numpy as np

from jabert_hf.corpus.arrays import Array, ranges
from jabert_hf.corpus.lexicon import UNKNOWN, Ids

BITS = 21
#: The last two ids stand for a lacuna in the text, and for a word in a query that nothing matches.
MAX_WORDS = (1 << BITS) - 2
_LACUNA, _NOTHING = MAX_WORDS + 1, MAX_WORDS
_PLACE_VALUES = np.array([1 << 2 * BITS, 1 << BITS, 1])
#: By a phrase's length: what its lowest key adds to its words' value, and what the one after its highest does.
_SPANS = {length: np.array([0, value]) for length, value in enumerate(_PLACE_VALUES, 1)}

#: For each phrase, its lowest key and the one after its highest.
Bounds = Array


def bounds(*words: Array) -> Bounds:
    """For phrases of one to three words, given as an array of first words, one of second words, and so on."""
    ids = np.array(words, np.int64).T
    ids[ids < 0] = _NOTHING
    return np.add.outer(_SPANS[len(words)], (ids @ _PLACE_VALUES[: len(words)]).T)


def _stretches(keys: Array, phrases: Bounds) -> Array:
    """Where each phrase starts among the keys, and where it ends: searched in pairs, which read the same memory."""
    return keys.searchsorted(phrases.T).T


@dataclass(frozen=True)
class Shelf:
    keys: Array
    places: Array
    #: The keys of the places that are not to be counted.
    left_out: Array | None = None

    @classmethod
    def of(cls, words: Array, places: Array) -> "Shelf":
        """`words` are ids, of which the last two are lacunae. Only the words at `places` are on the shelf."""
        places = places[words[places] != UNKNOWN].astype(np.int32)
        keys = np.zeros(len(places), np.int64)
        for offset in range(3):
            keys <<= BITS
            keys |= words[places + offset] & _LACUNA
        order = np.argsort(keys)
        return cls(keys[order], places[order])

    def first_words(self) -> Array:
        return self.keys >> 2 * BITS

    def count(self, phrases: Bounds) -> Array:
        first, last = _stretches(self.keys, phrases)
        if self.left_out is None:
            return np.asarray(last - first)
        start, end = _stretches(self.left_out, phrases)
        return np.asarray(last - first - end + start)

    def find(self, phrases: Bounds, most: int | Array) -> tuple[Ids, Ids]:
        """Up to so many places of each phrase, evenly spread, and for each place the number of its phrase."""
        first, last = _stretches(self.keys, phrases)
        sizes = np.minimum(last - first, most)
        owners, steps = ranges(sizes)
        return self.places[first[owners] + steps * (last - first)[owners] // sizes[owners]].astype(np.int64), owners
