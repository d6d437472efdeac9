"""Counts of pointed letters in a row."""

from collections.abc import Iterable, Mapping
from math import log

import numpy as np
from numpy.typing import NDArray

_EDGE = " "
_SMOOTHING, _UNSEEN = 3, 0.02


class Trigrams:
    """How the listed words point a letter, after the two letters before it and their marks."""

    def __init__(self, words: Iterable[str], readings: Iterable[str], classes: Mapping[int, int]) -> None:
        """`classes` translates the readings' characters into ones under 128, as `score` takes them."""
        signs = _signs((2 * _EDGE).join(words), (2 * _EDGE).join(readings).translate(classes))
        triples, counts = np.unique(signs[:-2] << 32 | signs[1:-1] << 16 | signs[2:], return_counts=True)
        self._counts: list[tuple[dict[int, int], dict[int, int]]] = []
        for length in (1, 2, 3):
            grams = triples & (1 << 16 * length) - 1
            self._counts.append((_summed(grams, counts), _summed(grams >> 7, counts)))

    def score(self, letters: str, reading: str) -> tuple[float, float]:
        """The reading's log-probability, and what that would be if each letter stood alone."""
        first, second, *signs = _signs(letters, reading).tolist()
        together = alone = 0.0
        for sign in signs:
            chances = [_UNSEEN]
            grams = sign, second << 16 | sign, first << 32 | second << 16 | sign
            for gram, (pointed, bare) in zip(grams, self._counts, strict=True):
                chances.append(
                    (pointed.get(gram, 0) + _SMOOTHING * chances[-1]) / (bare.get(gram >> 7, 0) + _SMOOTHING)
                )
            together, alone = together + log(chances[-1]), alone + log(chances[1])
            first, second = second, sign
        return together, alone


def _signs(letters: str, reading: str) -> NDArray[np.int64]:
    """A number for each pointed letter, with the class in its low seven bits."""
    high, low = (np.frombuffer(f"{2 * _EDGE}{x}{_EDGE}".encode("utf-16-le"), np.uint8)[::2] for x in (letters, reading))
    return high.astype(np.int64) << 7 | low


def _summed(keys: NDArray[np.int64], counts: NDArray[np.int64]) -> dict[int, int]:
    distinct, places = np.unique(keys, return_inverse=True)
    return dict(zip(distinct.tolist(), np.bincount(places, counts).astype(int).tolist(), strict=True))
