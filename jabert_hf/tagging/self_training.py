"""The Genizah's training split, labelled by name patterns and, for self-training, by an earlier tagger."""

from collections.abc import Iterator
from pathlib import Path

from jabert_hf.corpora.documents import ensure_built, read_rows
from jabert_hf.tagging.examples import Example
from jabert_hf.tagging.model import Prediction, WordModel
from jabert_hf.tagging.names import NamePatterns
from jabert_hf.tagging.recipe import GENIZAH
from jabert_hf.text.spans import WordSpan, spans_of, tags_of

#: A teacher's span is taken if every word of it is this likely.
SURE = 0.7


def training_documents(data: Path) -> list[list[str]]:
    ensure_built([GENIZAH], data)
    rows = (row for row in read_rows(GENIZAH, "train", data) if row["longest"])
    return [[word.rstrip(".") for word in row["text"].split()] for row in rows]


def genizah_examples(data: Path, teacher: str | None, length: int) -> Iterator[Example]:
    """Stretches of up to `length` words, none of which ends inside a name."""
    documents = training_documents(data)
    patterns = NamePatterns(documents)
    found = [patterns.find(words) for words in documents]
    if teacher:
        found = list(map(_with_teachers, found, WordModel(teacher).predict(documents)))
    for words, spans in zip(documents, found, strict=True):
        whole, start = Example(words, tags_of(spans, len(words)), [], {}), 0
        while start < len(words):
            end = next((s.start for s in spans if start < s.start < start + length < s.end), start + length)
            yield whole.cut(start, end)
            start = end


def _with_teachers(spans: list[WordSpan], prediction: Prediction) -> list[WordSpan]:
    """The teacher adds the names that the patterns miss, and lengthens those of which they find a part."""
    tags, confidences = prediction.tags["entities"], prediction.confidences["entities"]
    for new in spans_of(tags):
        touched = [old for old in spans if old.start < new.end and new.start < old.end]
        is_longer = len(touched) < 2 and all(new.start <= old.start and old.end <= new.end for old in touched)
        if is_longer and min(confidences[new.start : new.end]) >= SURE:
            spans = [new, *(old for old in spans if old not in touched)]
    return sorted(spans)
