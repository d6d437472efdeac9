"""Everything but the model that bears on a document's gaps: its own words, the word list and the index."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from jabert_hf.corpus.arrays import Array, largest
from jabert_hf.corpus.corpus import Corpus
from jabert_hf.corpus.lexicon import ENCODING, UNKNOWN, Ids, Lexicon, as_spellings
from jabert_hf.corpus.part import UNDATED
from jabert_hf.corpus.relatives import Relatives
from jabert_hf.corpus.shelf import Bounds, Shelf
from jabert_hf.corpus.spelling_model import SpellingModel
from jabert_hf.text.script import skeleton

#: Where phrases are counted. "similar" are the sections that share most with the text.
SHELVES = ("documents", "literature", "similar", "own")
#: What a count on each of them is worth to a search. The ranker learns its own weights.
WORTH = np.array([1, 0.25, 2, 5], np.float32)
#: The shares of a word's frequency that come from the documents, the word list, the similar sections and the text.
_MIX = (0.5, 0.2, 0.18, 0.12)
SIMILAR, SIMILAR_WORDS = 40, 30_000
#: So many of the likeliest words are tried in every gap, beside the text's own.
COMMONEST = 600
#: A section's year is taken to be this far from the text's, if either is unknown.
UNKNOWN_YEARS = 100

_PREFIXES = re.compile("^[ופ]?(?:[בכ]?אל|לל|[בלה])?(?=...)")
_EMPTY = Shelf(np.zeros(0, np.int64), np.zeros(0, np.int32))


def stem(word: str) -> str:
    """Without what looks like a conjunction, a preposition or an article."""
    return _PREFIXES.sub("", word)


class Evidence:
    """Its arrays run over the lexicon's ids, then the text's unlisted words, and last `UNKNOWN`.

    `words` are the text's, undotted, and `is_restored` says which of them have letters that are not the scribe's.
    """

    def __init__(
        self,
        words: Sequence[str],
        is_restored: Sequence[bool],
        lexicon: Lexicon,
        spelling: SpellingModel,
        corpus: Corpus | None,
        relatives: Relatives | None,
    ) -> None:
        self.lexicon, self.spelling, self.corpus = lexicon, spelling, corpus
        whole = sorted({word for word in words if "[" not in word})
        unlisted = [word for word, number in zip(whole, lexicon.encode(whole), strict=True) if number == UNKNOWN]
        #: Of the text's unlisted words, and of all that have been looked up.
        self._ids = {word: number for number, word in enumerate(unlisted, len(lexicon))}
        more = Lexicon(as_spellings([*unlisted, ""]), np.zeros(len(unlisted) + 1, np.float32))
        self._more = more.spellings
        self.shapes, self.kin = np.concatenate([lexicon.shapes, more.shapes]), np.concatenate([lexicon.kin, more.kin])
        self.counts = np.concatenate([corpus.counts if corpus else lexicon.counts, more.counts], dtype=np.float32)
        self.own = np.append(self.encode(words), [UNKNOWN] * 2)
        self.is_restored = np.append(is_restored, [False] * 2).astype(bool)
        self.own_stems = Counter(stem(word) for word in words)
        self.own_kin = np.sort(self.kin[self.own])
        own, similar = Shelf.of(self.own, np.arange(len(words))), _EMPTY
        if corpus and relatives:
            closeness, genres, year = relatives.profile(corpus)
            years = (
                np.where(corpus.years == UNDATED, UNKNOWN_YEARS, abs(corpus.years - year)) if year else UNKNOWN_YEARS
            )
            #: For each section: how close it is to the text, how like in genre, and how far in time.
            self.likeness = np.stack(np.broadcast_arrays(closeness, genres[corpus.genres], np.log1p(years / 25)), 1)
            closest = [each for each in largest(closeness, SIMILAR) if closeness[each]]
            similar = Shelf.of(corpus.words, corpus.places_of(np.array(closest, np.int64))[:SIMILAR_WORDS])
        self.shelves = [*(corpus.shelves if corpus else [_EMPTY] * 2), similar, own]
        self.frequencies = self._frequencies()
        variants = self.lexicon.encode(start + each for each in self.own_stems for start in ("", "ו", "אל", "ואל"))
        near = np.concatenate([np.arange(min(10 * COMMONEST, len(lexicon))), np.unique(similar.first_words())])
        common = near[largest(self.frequencies[near], 2 * COMMONEST)]
        self.likely = np.unique(np.concatenate([self.own[: 5 * COMMONEST], variants[: 5 * COMMONEST], common]))

    def _frequencies(self) -> Array:
        """0 for a word that only sections that are left out have."""
        frequencies = self.counts * np.float32(_MIX[1] / self.counts.sum())
        if self.corpus:
            counts = self.corpus.document_counts()
            frequencies[: len(counts)] += counts * np.float32(_MIX[0] / (counts.sum() + 100_000))
        for shelf, share in zip(self.shelves[2:], _MIX[2:], strict=True):
            np.add.at(frequencies, shelf.first_words(), np.float32(share / (len(shelf.keys) + 300)))
        return np.asarray(frequencies / frequencies.sum())

    def encode(self, words: Sequence[str]) -> Ids:
        if new := list(set(words).difference(self._ids)):
            self._ids.update(zip(new, self.lexicon.encode(new).tolist(), strict=True))
        return np.fromiter(map(self._ids.__getitem__, words), np.int64, len(words))

    def context(self, tokens: Sequence[str], count: int) -> Ids:
        """The ids of so many of these, with lacunae for any that are lacking."""
        ids = self.encode([skeleton(token) for token in tokens[:count]])
        return np.append(ids, np.full(count - len(ids), UNKNOWN))

    def word(self, number: int) -> str:
        size = len(self.lexicon)
        return self.lexicon.word(number) if number < size else self._more[number - size].decode(ENCODING)

    def count(self, phrases: Bounds) -> Array:
        """On each of `SHELVES`."""
        lowest, first, back = np.unique(phrases[0], return_index=True, return_inverse=True)
        distinct = np.stack([lowest, phrases[1].ravel()[first]])
        return np.array([shelf.count(distinct) for shelf in self.shelves], np.float32)[:, back]

    def log_frequencies(self, ids: Array) -> Array:
        return np.asarray(np.log(self.frequencies[ids] + 1e-8))

    def hebrew(self, ids: Array) -> Array:
        """The share of each word's uses that are in Hebrew and Aramaic works."""
        if self.corpus is None:
            return np.zeros(ids.shape, np.float32)
        is_listed = (ids != UNKNOWN) & (ids < len(self.lexicon))
        return np.where(is_listed, self.corpus.hebrew[np.where(is_listed, ids, 0)], np.float32(0))

    def find(self, shelf: int, phrases: Bounds, most: int | Array) -> tuple[Array, Array]:
        """As `Shelf.find`, without the sections that are left out."""
        places, owners = self.shelves[shelf].find(phrases, most)
        if self.corpus is None or self.shelves[shelf].left_out is None:
            return places, owners
        is_kept = ~self.corpus.is_excluded[self.corpus.sections_at(places)]
        return places[is_kept], owners[is_kept]

    def words_at(self, places: Array, is_own: bool) -> Array:
        """Both texts end in a lacuna, which also stands for any place outside them."""
        words = self.own if is_own or self.corpus is None else self.corpus.words
        return np.asarray(words.take(np.where(places < 0, len(words), places), mode="clip"))


def smoothed(count: Array, total: Array, lower: Array) -> Array:
    """A probability from counts, backed by a coarser one. Rare contexts are followed by something new more often."""
    reserve = 1 + 1.5 * total**0.75
    return np.asarray((count + reserve * lower) / (total + reserve))
