"""The words whose right outcomes are known, and from which the decoder's weights are fitted."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jabert_hf.datasets.documents import ensure_built, read_rows
from jabert_hf.pointing.decoder import words_of
from jabert_hf.pointing.letters import read_letters
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER
from jabert_hf.pointing.model import CharacterModel
from jabert_hf.pointing.spellings import LONGEST
from jabert_hf.runtime.network import Floats
from jabert_hf.text import arabic
from jabert_hf.text.script import skeleton
from jabert_hf.text.transcript import Transcript
from jabert_hf.text.transliteration import transliterate
from jabert_hf.training.tasks.pointing.examples import KUZARI, marked_words, printed_words
from jabert_hf.training.tasks.pointing.labelled_words import labelled_documents, right_outcomes

#: Among a word's right outcomes: it is Arabic, in a spelling that is not known.
AS_ARABIC = "A"
#: One passage of FJMS in so many shows the language of its words.
EVERY = 100
#: So many words are taken of one row of OpenITI in so many. The character model reads every third, from the first.
PRINTED_WORDS, EVERY_PRINTED = 200, 12


class Passage(NamedTuple):
    forms: list[str]
    edges: list[int]
    #: The character model's, for each letter.
    outputs: Floats
    #: For each word, as `right_outcomes` gives them. Empty for one without a label.
    right: list[set[str]]


def document_passages(part: str, model: CharacterModel, data: Path) -> Iterator[Passage]:
    for _, text, labels in labelled_documents(part, data):
        reading = read_letters(text)
        forms, edges, borders = words_of(text.text, reading)
        own = zip(forms, (labels.get(reading.letters[first].offset) for first in borders[:-1]), strict=True)
        right = [right_outcomes(skeleton(form), label) if label else set() for form, label in own]
        yield Passage(forms, edges, model.predict(reading), right)


def aligned_passages(model: CharacterModel, data: Path) -> Iterator[Passage]:
    """The validation split of ja-aligned without its dots. The character model has read the training split."""
    ensure_built(["ja-aligned"], data)
    for row in read_rows("ja-aligned", "validation", data):
        yield from _passage(row["text"].replace("'", ""), [{arabic.fold_alifs(x)} for x in row["arabic"]], model)


def printed_passages(model: CharacterModel, data: Path) -> Iterator[Passage]:
    """Arabic books in Hebrew script, from rows that the packaged character model has not read."""
    ensure_built(["ja-openiti"], data)
    for row in islice(read_rows("ja-openiti", "train", data), 1, None, EVERY_PRINTED):
        words = [word for word in printed_words(row) if len(word) > 1][:PRINTED_WORDS]
        text = transliterate(" ".join(words), row["version"]).replace("'", "")
        if words and max(map(len, words)) <= LONGEST:  # a bad scan runs words together
            yield from _passage(text, [{arabic.fold_alifs(word)} for word in words], model)


def quoting_passages(model: CharacterModel, data: Path) -> Iterator[Passage]:
    """Books quote Hebrew that documents never have, and FJMS marks it. It marks numerals too."""
    ensure_built(["ja-fjms"], data)
    rows = (row for row in read_rows("ja-fjms", "train", data) if skeleton(row["work"]) != KUZARI)
    for words in map(marked_words, islice(rows, 0, None, EVERY)):
        right = [{AS_HEBREW, AS_NUMBER} if is_hebrew else {AS_ARABIC} for _, is_hebrew in words]
        yield from _passage(" ".join(word for word, _ in words), right, model)


def _passage(text: str, right: list[set[str]], model: CharacterModel) -> Iterator[Passage]:
    """Nothing if its words are not cut as the labels are."""
    reading = read_letters(Transcript(text))
    forms, edges, _ = words_of(text, reading)
    if forms and len(forms) == len(right):
        yield Passage(forms, edges, model.predict(reading), right)
