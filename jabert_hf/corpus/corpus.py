"""An open index, from which some sections may be left out."""

import copy
import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from jabert_hf.corpus import index
from jabert_hf.corpus.arrays import Array, load_arrays, ranges
from jabert_hf.corpus.lexicon import Lexicon, counts_without
from jabert_hf.corpus.part import LABELS, Part, Section
from jabert_hf.corpus.shelf import Shelf

logger = logging.getLogger(__name__)


class Corpus:
    """All its texts are one array of word ids. A place is an index into that, and a section is known by its number."""

    def __init__(self, folder: Path) -> None:
        parts, text = index.read_parts(folder), load_arrays(folder / index.TEXT)
        self.folder = folder
        self.sources, self.parts = list(parts), list(parts.values())
        self.size = sum(source.words for source in self.sources)
        self.lexicon = Lexicon(**load_arrays(folder / index.LEXICON))
        self.shelves = [Shelf(**load_arrays(folder / name)) for name in index.SHELVES]
        self.words, self._restored = text["words"], text["restored"]
        #: For each word, the share of its uses that are in Hebrew and Aramaic works.
        self.hebrew = text["hebrew"]
        self.offsets = np.cumsum([0, *(len(part.forms) for part in self.parts)])
        self.sections = np.concatenate([part.sections for part in self.parts])

        #: For each section: its source, its first place and its last, its work, its genre and its year.
        self.source_of = np.repeat(np.arange(len(parts)), [len(part.sections) for part in self.parts])
        self.starts = self.sections["start"] + self.offsets[self.source_of]
        self.ends = np.append(self.starts[1:], len(self.words))
        self.documents = self.sections["document"] * np.int64(len(parts)) + self.source_of
        self.genres = np.unique(self.sections["type"] * np.int64(len(parts)) + self.source_of, return_inverse=True)[1]
        self.first_years, self.last_years = self.sections["year_from"], self.sections["year_to"]
        self.years = (self.first_years + self.last_years) // 2
        self.is_document = np.array([source.corpus in index.DOCUMENTARY for source in self.sources])[self.source_of]
        self.is_validation = self.sections["is_validation"] > 0
        self.is_excluded = np.zeros(len(self.starts), bool)
        #: Of each word, without the sections that are left out.
        self.counts = self.lexicon.counts
        self._left_out = np.zeros(0, np.int32)
        self._document_counts = cache(
            lambda: np.bincount(self.shelves[0].first_words(), minlength=len(self.lexicon)).astype(np.float32)
        )

    @classmethod
    def open(cls, folder: str | Path | None = None) -> "Corpus":
        path = index.index_folder(folder)
        if index.read_record(path)["format"] < index.FORMAT_VERSION:
            logger.info("Converting the index in %s, once. `jabert index` would add its lines, types and dates.", path)
            with index.changing(path):
                pass
        with index.damage_reported(path):
            return cls(path)

    def without(self, sections: Iterable[int]) -> "Corpus":
        """A view in which these sections are neither found nor counted."""
        view = copy.copy(self)
        view.is_excluded = self.is_excluded.copy()
        view.is_excluded[list(sections)] = True
        if (view.is_excluded == self.is_excluded).all():
            return self
        places = [self.places_of(np.flatnonzero(view.is_excluded & on)) for on in (self.is_document, ~self.is_document)]
        view.shelves = [
            Shelf(shelf.keys, shelf.places, Shelf.of(self.words, own).keys if len(own) else None)
            for shelf, own in zip(self.shelves, places, strict=True)
        ]
        words = self.words[np.concatenate(places)]
        view.counts = counts_without(self.lexicon.counts, words)
        view._left_out = self.words[places[0]]
        return view

    def document_counts(self) -> Array:
        """`counts`, in the documents alone."""
        return counts_without(self._document_counts(), self._left_out)

    def places_of(self, sections: Array) -> Array:
        owners, steps = ranges(self.ends[sections] - self.starts[sections])
        return np.asarray(self.starts[sections][owners] + steps)

    def sections_at(self, places: Array) -> Array:
        return np.asarray(self.starts.searchsorted(places, "right") - 1)

    def is_restored(self, places: Array) -> Array:
        """Whether the word has letters that are not the scribe's."""
        return np.asarray(self._restored[places >> 3] >> (7 - (places & 7)) & 1 > 0)

    def section(self, number: int) -> Section:
        source, row = self.source_of[number], self.sections[number]
        string = self.parts[source].string
        values: dict[str, Any] = {name: string(row[name]) or None for name in LABELS}
        values |= {name: int(row[name]) or None for name in ("year_from", "year_to")}
        tags = string(row["tags"]).splitlines()
        return Section(self.sources[source].corpus, date_inferred=bool(row["date_inferred"]), tags=tags, **values)

    def line_at(self, place: int) -> tuple[str | None, str | None]:
        """The side and the number of a place's line, where the source has them."""
        part, place = self.part_at(place)
        line = part.lines[part.lines["start"].searchsorted(place, "right") - 1]
        return part.string(line["side"]) or None, part.string(line["number"]) or None

    def quote(self, start: int, end: int, reach: int) -> tuple[str, str, str]:
        """The words before these places, at them and after them, as they are written, within their document."""
        part, first = self.part_at(start)
        last = first + end - start
        before, match, after = (
            part.forms[max(0, a) : b].tolist() for a, b in ((first - reach, first), (first, last), (last, last + reach))
        )
        before, after = before[len(before) - [*before[::-1], 0].index(0) :], after[: [*after, 0].index(0)]
        first_words, own, last_words = (" ".join(map(part.string, forms)) for forms in (before, match, after))
        return first_words, own, last_words

    def part_at(self, place: int) -> tuple[Part, int]:
        """The part that holds a place, and the place within it."""
        number = int(self.offsets.searchsorted(place, "right")) - 1
        return self.parts[number], place - int(self.offsets[number])
