"""An interpolated Kneser-Ney trigram model, as sorted arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jabert_hf.evidence.lexicon import UNKNOWN, Ids

DISCOUNT = 0.85

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Trigrams:
    """Words are ids below `size`. `UNKNOWN` stands for a lacuna, or a word that was never seen."""

    size: int
    pairs: Ids  # first * base + second, sorted
    triples: Ids  # (index of the first two in `pairs`) * base + third, sorted
    endings: NDArray[np.int32]  # for each triple, the index of its last two in `pairs`
    counts: NDArray[np.int32]  # for each triple

    @property
    def base(self) -> int:
        """One id more than there are words: the last marks a lacuna or the end of a document."""
        return self.size + 1

    @classmethod
    def count(cls, documents: Iterable[Ids], size: int) -> "Trigrams":
        stream = _join(documents, size)
        pairs, pair_at = np.unique(stream[:-1] * (size + 1) + stream[1:], return_inverse=True)
        keys = pair_at[:-1] * (size + 1) + stream[2:]
        triples, first, counts = np.unique(keys, return_index=True, return_counts=True)
        return cls(size, pairs, triples, pair_at[first + 1].astype(np.int32), counts.astype(np.int32))

    def save(self, path: Path) -> None:
        np.savez(
            path,
            size=self.size,
            pairs=self.pairs,
            triples=self.triples,
            endings=self.endings,
            counts=self.counts,
        )

    @classmethod
    def load(cls, path: Path) -> "Trigrams":
        with np.load(path) as arrays:
            return cls(
                int(arrays["size"]), *(arrays[name] for name in ("pairs", "triples", "endings", "counts"))
            )

    def without(self, documents: Iterable[Ids]) -> "Trigrams":
        """The model that counting would have given without these documents."""
        stream = _join(documents, self.size)
        triples = _find(
            self.triples, self._key(_find(self.pairs, self._key(stream[:-2], stream[1:-1])), stream[2:])
        )
        counts = self.counts.copy()
        np.subtract.at(counts, triples[triples >= 0], 1)
        return Trigrams(self.size, self.pairs, self.triples, self.endings, counts.clip(0))

    def probability(self, first: ArrayLike, second: ArrayLike, third: ArrayLike) -> Floats:
        """P(third | first, second), for ids or arrays of them."""
        t = self._tables
        first, second, third = (np.asarray(ids, np.int64) for ids in (first, second, third))
        single = t.word_odds[third]
        pair_count = t.pair_contexts[_find(self.pairs, self._key(second, third))]
        double = _interpolate(pair_count, t.word_totals[second], t.word_followers[second], single)
        pair = _find(self.pairs, self._key(first, second))
        triple = _find(self.triples, self._key(pair, third))
        triple_count = np.where(triple >= 0, self.counts[triple], 0)
        return _interpolate(triple_count, t.pair_totals[pair], t.pair_followers[pair], double)

    def fill(self, left: Sequence[int], middle: Sequence[ArrayLike], right: Sequence[int]) -> Floats:
        """The log-probability of every trigram that holds a word of `middle`, whose words may be arrays."""
        words = [*[UNKNOWN, UNKNOWN, *left][-2:], *middle]
        for word in right[:2]:
            if word == UNKNOWN:
                break
            words.append(word)
        total: Floats = sum(np.log(self.probability(*words[i : i + 3])) for i in range(len(words) - 2))
        return total

    def after(self, word: int) -> tuple[Ids, Floats]:
        """The words seen after this one, and roughly how likely each is there."""
        start, end = np.searchsorted(self.pairs, [word * self.base, word * self.base + self.size])
        return self._shares(self.pairs[start:end] % self.base, np.arange(start, end))

    def before(self, word: int) -> tuple[Ids, Floats]:
        order, borders = self._by_second
        pairs = order[borders[word] : borders[word + 1]] if word != UNKNOWN else order[:0]
        return self._shares(self.pairs[pairs] // self.base, pairs)

    def _shares(self, words: Ids, pairs: NDArray[np.integer]) -> tuple[Ids, Floats]:
        counts = self._tables.pair_totals[pairs]
        kept = (counts > 0) & (words < self.size)
        return words[kept], counts[kept] / (counts.sum() + len(counts))

    def _key(self, first: Ids, second: Ids) -> Ids:
        return np.where((first < 0) | (second < 0), -1, first * self.base + second)

    @cached_property
    def _by_second(self) -> tuple[NDArray[np.int32], Ids]:
        second = (self.pairs % self.base).astype(np.int32)
        borders = np.concatenate([[0], np.cumsum(np.bincount(second, minlength=self.base))])
        return np.argsort(second, kind="stable").astype(np.int32), borders

    @cached_property
    def _tables(self) -> "_Tables":
        # Each table has one entry to spare at its end, which is where the index -1 of an unseen item lands.
        def total(keys: NDArray[np.integer], weights: ArrayLike, size: int) -> NDArray[np.float32]:
            return np.bincount(keys, np.asarray(weights), size + 1).astype(np.float32)

        seen, starts = self.counts > 0, self.triples // self.base
        first, second = np.divmod(self.pairs, self.base)
        contexts = total(self.endings, seen, len(self.pairs))
        word_contexts = total(second, contexts[:-1] > 0, self.base).astype(np.float64) + 0.5
        return _Tables(
            pair_totals=total(starts, self.counts, len(self.pairs)),
            pair_followers=total(starts, seen, len(self.pairs)),
            pair_contexts=contexts,
            word_totals=total(first, contexts[:-1], self.base),
            word_followers=total(first, contexts[:-1] > 0, self.base),
            word_odds=word_contexts / word_contexts.sum(),
        )


@dataclass(frozen=True)
class _Tables:
    pair_totals: NDArray[np.float32]  # how often a pair starts a triple
    pair_followers: NDArray[np.float32]  # how many different words follow it
    pair_contexts: NDArray[np.float32]  # how many different words precede it
    word_totals: NDArray[np.float32]
    word_followers: NDArray[np.float32]
    word_odds: Floats


def _join(documents: Iterable[Ids], size: int) -> Ids:
    edge = np.full(2, size, np.int64)
    stream = np.concatenate([edge, *(part for document in documents for part in (document, edge)), edge[:1]])
    return np.where(stream == UNKNOWN, size, stream)


def _find(keys: Ids, wanted: Ids) -> Ids:
    """Where each wanted key is, or -1."""
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def _interpolate(count: ArrayLike, total: ArrayLike, kinds: ArrayLike, lower: Floats) -> Floats:
    own = np.maximum(np.subtract(count, DISCOUNT), 0) + DISCOUNT * np.multiply(kinds, lower)
    return np.where(np.greater(total, 0), own / np.maximum(total, 1), lower)
