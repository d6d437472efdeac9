"""Tagged sentences, from a dataset, a CoNLL file or the Genizah's training split."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

from jabert_hf.datasets.catalog import NAMES
from jabert_hf.errors import JabertError
from jabert_hf.formats.conll import read_conll
from jabert_hf.formats.plain import read_text
from jabert_hf.tagging.words import in_layer, is_word
from jabert_hf.text.spans import as_iob2, spans_of, tags_of

DATASETS = ("ar-tafsir", "ar-aqmar")


@dataclass(frozen=True)
class Example:
    words: list[str]
    entities: list[str]
    #: Empty if the corpus has none, as `topics` is.
    subtopics: list[str]
    topics: dict[str, bool]

    def read_as(self, layer: str, punctuation: bool, types: list[str] | None = None) -> "Example":
        """The sentence as a model sees it."""
        spans = (span for span in spans_of(self.entities) if types is None or span.label in types)
        kept = [punctuation or is_word(word) for word in self.words]
        columns = (in_layer(self.words, layer), tags_of(spans, len(kept)), self.subtopics)
        words, entities, subtopics = (list(compress(column, kept)) for column in columns)
        return Example(words, as_iob2(entities), as_iob2(subtopics), self.topics)

    def cut(self, start: int, end: int) -> "Example":
        entities, subtopics = (as_iob2(tags[start:end]) for tags in (self.entities, self.subtopics))
        return replace(self, words=self.words[start:end], entities=entities, subtopics=subtopics)

    def stretches(self, length: int) -> Iterator["Example"]:
        """Of up to so many words, none of which ends inside a name that it could hold."""
        spans, start = spans_of(self.entities), 0
        while start < len(self.words):
            end = next((s.start for s in spans if start < s.start < start + length < s.end), start + length)
            yield self.cut(start, end)
            start = end


def read_examples(source: str, split: str, data: Path) -> Iterator[Example]:
    """A split of a dataset, or the whole of a file."""
    if source in DATASETS:
        from jabert_hf.datasets.documents import ensure_built, read_rows  # these need the datasets library

        ensure_built([source], data)
        for row in read_rows(source, split, data):
            topics = {topic["name"]: topic["applies"] for topic in row.get("topics", ())}
            yield Example(row["tokens"], row["entities"], row.get("subtopics", []), topics)
        return
    path = Path(source).expanduser()
    if source in NAMES or not path.is_file():
        raise JabertError(f"{source} is neither a CoNLL file nor one of the datasets {', '.join(DATASETS)}.")
    sentences = list(read_conll(read_text(path), source))
    if not sentences:
        raise JabertError(f"{source} has no tagged tokens.")
    yield from (Example(each.tokens, each.entities, each.subtopics, each.topics) for each in sentences)
