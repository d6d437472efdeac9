"""Counts of pointed letters in a row."""

from collections.abc import Iterable, Mapping
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

_EDGE = " "
_SMOOTHING, _UNSEEN = 3, 0.02


class Trigrams:
    """How the listed words point a letter, after the two letters before it and their marks."""

    def __init__(self, words: Iterable[str], readings: Iterable[str], classes: Mapping[int, int]) -> None:
        """`classes` translates the readings' characters into ones under 128, as `score` takes them."""
        texts = (2 * _EDGE).join(["", *words, ""]), (2 * _EDGE).join(["", *readings, ""]).translate(classes)
        letters, marks = (np.frombuffer(text.encode("utf-16-le"), "<u2").astype(np.int64) for text in texts)
        signs = _sign(letters, marks)
        triples, counts = np.unique(signs[:-2] << 32 | signs[1:-1] << 16 | signs[2:], return_counts=True)
        self._counts: list[tuple[dict[int, int], dict[int, int]]] = []
        for length in (1, 2, 3):
            grams = triples & (1 << 16 * length) - 1
            self._counts.append((_summed(grams, counts), _summed(grams >> 7, counts)))

    def score(self, letters: str, reading: str) -> tuple[float, float]:
        """The reading's log-probability, and what that would be if each letter stood alone."""
        first = second = _sign(ord(_EDGE), ord(_EDGE))
        together = alone = 0.0
        for sign in map(_sign, map(ord, letters + _EDGE), map(ord, reading + _EDGE)):
            chances = [_UNSEEN]
            grams = sign, second << 16 | sign, first << 32 | second << 16 | sign
            for gram, (pointed, bare) in zip(grams, self._counts, strict=True):
                chances.append(
                    (pointed.get(gram, 0) + _SMOOTHING * chances[-1]) / (bare.get(gram >> 7, 0) + _SMOOTHING)
                )
            together, alone = together + log(chances[-1]), alone + log(chances[1])
            first, second = second, sign
        return together, alone


def _sign(letter: Any, marks: Any) -> Any:
    """A pointed letter in 16 bits, with its marks in the low seven."""
    return (letter & 0x1FF) << 7 | marks


def _summed(keys: NDArray[np.int64], counts: NDArray[np.int64]) -> dict[int, int]:
    distinct, places = np.unique(keys, return_inverse=True)
    return dict(zip(distinct.tolist(), np.bincount(places, counts).astype(int).tolist(), strict=True))
