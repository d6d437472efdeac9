"""The step that finds the documents of the index that are most like a text."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from jabert_hf.annotations.mentions import PERSON
from jabert_hf.annotations.relatives import MAX_TOP_K, TOP_K, Relative
from jabert_hf.corpus.arrays import largest, load_arrays
from jabert_hf.corpus.corpus import Corpus
from jabert_hf.corpus.index import damage_reported
from jabert_hf.corpus.same_text import is_edition
from jabert_hf.corpus.search_tables import TERMS
from jabert_hf.corpus.shared_words import Words, name_patterns, name_text, shared_phrases
from jabert_hf.corpus.term_table import TermTable
from jabert_hf.document import Document
from jabert_hf.errors import JabertError
from jabert_hf.formats.checks import Given, checked_document

#: PGP names its files by their document.
_PGPID = re.compile(r"PGPID[ _-]?(\d+)")


class Similar:
    def __init__(self, index: str | Path | Corpus | None = None) -> None:
        """`index` is the folder of one, by default that of `jabert index`."""
        self.corpus = corpus = index if isinstance(index, Corpus) else Corpus.open(index)
        with damage_reported(corpus.folder):
            self.table = TermTable(**load_arrays(corpus.folder / TERMS))

    def relate(self, text: Given, top_k: int = TOP_K) -> Document:
        """Fill `relatives`, and add the text's own editions to `left_out`. People come from a text that is tagged."""
        if not 1 <= top_k <= MAX_TOP_K:
            raise JabertError(f"top_k is from 1 to {MAX_TOP_K}, not {top_k}.")
        document = checked_document(text, arabic=True)
        words = Words.of(document.standing)
        scores = self.table.scores(words.keys) * ~self.corpus.is_excluded
        names = _names(document)
        patterns = name_patterns(names, self.table)
        relatives: list[Relative] = []
        left_out, cited = list(document.left_out), _cited(document)
        for number in largest(scores, int(np.count_nonzero(scores))).tolist():
            other, citation = self.words_of(number), self.corpus.section(number).citation
            if citation not in cited and (is_edition(words, other, self.table) or self._is_file(document, number)):
                left_out.append(citation)
                continue
            naming = name_text(other)
            people = list(dict.fromkeys(names[name] for name, pattern in patterns.items() if pattern.search(naming)))
            relatives.append(self._relative(number, float(scores[number]), words, other, people))
            if len(relatives) == top_k:
                break
        return replace(document, relatives=relatives, left_out=list(dict.fromkeys(left_out)))

    def words_of(self, section: int) -> Words:
        start, end = int(self.corpus.starts[section]), int(self.corpus.ends[section])
        return Words(self.corpus.quote(start, end, 0)[1].split())

    def _is_file(self, document: Document, number: int) -> bool:
        """A file may have been rewritten since it was indexed, and PGP may have a document's two sides in two."""
        if not document.file:
            return False
        citation, folder = self.corpus.section(number).citation, self.corpus.sources[self.corpus.source_of[number]].path
        if folder:
            return Path(folder, citation) == Path(document.file).resolve()
        pgpid = _PGPID.search(Path(document.file).name)
        return pgpid is not None and pgpid[1] in _PGPID.findall(citation)

    def _relative(self, number: int, score: float, words: Words, other: Words, people: list[str]) -> Relative:
        section, start = self.corpus.section(number), int(self.corpus.starts[number])
        stretches = shared_phrases(words, other, self.table)
        first = stretches[0] if stretches else range(0)
        return Relative(
            section.citation,
            section.link,
            section.corpus,
            section.type,
            section.date,
            int(self.corpus.years[number]) or None,
            section.place,
            section.description,
            round(score, 4),
            [" ".join(other.forms[each.start : each.stop]).rstrip(".") for each in stretches],
            people,
            start + first.start,
            start + first.stop,
        )


def _cited(document: Document) -> set[str]:
    """What its readings and its date rest on, such as a join or another editor's reading, was not left out."""
    parallels = [parallel for gap in document.gaps for reading in gap.readings for parallel in reading.parallels]
    dated = document.dating.evidence if document.dating else []
    return {each.citation for each in parallels} | {each.citation for each in dated}


def _names(document: Document) -> dict[str, str]:
    """Each way in which the text names a person, with that person's fullest name."""
    names = {each.one_line: each.one_line for each in document.entities if each.label == PERSON}
    for person in document.people:
        names |= dict.fromkeys([person.name, *(each.one_line for each in person.mentions)], person.name)
    return names
