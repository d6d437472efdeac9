"""The Genizah's training split, labelled by name patterns and, for self-training, by an earlier tagger."""

from collections.abc import Iterator
from pathlib import Path

from jabert_hf.datasets.documents import genizah_documents
from jabert_hf.tagging.model import Prediction, WordModel
from jabert_hf.text.spans import OUTSIDE, WordSpan, spans_of, tags_of
from jabert_hf.training.tasks.tagging.examples import Example
from jabert_hf.training.tasks.tagging.names import NamePatterns

#: A teacher overrules the patterns if it is this sure that no word of their span is a name.
SURE = 0.9


def training_documents(data: Path) -> list[list[str]]:
    return [[word.rstrip(".") for word in row["text"].split()] for row in genizah_documents("train", data)]


def genizah_examples(data: Path, teacher: str | None) -> Iterator[Example]:
    documents = training_documents(data)
    patterns = NamePatterns(documents)
    found = [patterns.find(words) for words in documents]
    if teacher:
        found = list(map(_with_teachers, found, WordModel(teacher).predict(documents)))
    for words, spans in zip(documents, found, strict=True):
        yield Example(words, tags_of(spans, len(words)), [], {})


def _with_teachers(spans: list[WordSpan], prediction: Prediction) -> list[WordSpan]:
    """The teacher's names, and those of the patterns where it finds none and is not sure of that."""
    tags, confidences = prediction.tags["entities"], prediction.confidences["entities"]
    kept = (s for s in spans if set(tags[s.start : s.end]) == {OUTSIDE} and min(confidences[s.start : s.end]) < SURE)
    return sorted([*spans_of(tags), *kept])
