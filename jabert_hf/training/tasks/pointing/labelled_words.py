"""Model-labelled documents of PGP, with the right way to write each word in Arabic script.

The file holds no text. A word's label is its distance from the labelled word before, a colon, and the right outcomes
with bars between them: `H` for Hebrew, `N` for a number, `=` for the plain letters, or the places at which its Arabic
departs from those. `0=5` gives the first letter `arabic.OUTPUTS[5]`, and `2+1` gives the third an addition.
A distance alone stands for `=`. Words that cannot be read have no label.
"""

import csv
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from jabert_hf.annotations.letters import PointedWord, WordKind
from jabert_hf.datasets.documents import genizah_documents
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER
from jabert_hf.pointing.spellings import joined
from jabert_hf.text import arabic
from jabert_hf.text.script import medial_forms
from jabert_hf.text.transcript import Transcript
from jabert_hf.training.tasks.labelled_text import check_labelled

LABELS = Path(__file__).with_name("genizah-words.tsv")

_CHANGE = re.compile(r"(\d+)([=+])(\d+)")


class LabelledDocument(NamedTuple):
    pgpid: int
    transcript: Transcript
    #: By each word's offset.
    labels: dict[int, str]


def labelled_documents(part: str, data: Path) -> Iterator[LabelledDocument]:
    """`train` has training documents. `tune` and `report` are the halves of the test, from the validation split."""
    rows = {row["pgpid"]: row for row in genizah_documents("train" if part == "train" else "validation", data)}
    with LABELS.open(encoding="utf-8", newline="") as file:
        lines = [line for line in csv.DictReader(file, delimiter="\t") if line["part"] == part]
    for line in lines:
        if row := rows.get(int(line["pgpid"])):
            check_labelled(row["pgpid"], row["source"], line["checksum"])
            steps, _, outcomes = zip(*(word.partition(":") for word in line["words"].split()), strict=True)
            labels = {start: label or "=" for start, label in zip(accumulate(map(int, steps)), outcomes, strict=True)}
            yield LabelledDocument(row["pgpid"], Transcript(row["source"], tuple(row["label_lines"])), labels)


def right_outcomes(letters: str, label: str) -> set[str]:
    """`AS_HEBREW`, `AS_NUMBER`, and Arabic words with their alifs folded."""
    return {each if each in (AS_HEBREW, AS_NUMBER) else _spelled(letters, each) for each in label.split("|")}


def as_labelled(word: PointedWord) -> str:
    """What `right_outcomes` has if the word is right."""
    if word.kind is WordKind.ARABIC:
        return arabic.fold_alifs("".join(filter(str.isalpha, word.text)))
    return AS_HEBREW if word.kind is WordKind.HEBREW else AS_NUMBER


def _spelled(letters: str, changes: str) -> str:
    parts = [arabic.PLAIN[letter][0] for letter in medial_forms(letters)]
    for place, sign, number in _CHANGE.findall(changes):
        own = parts[int(place)]
        parts[int(place)] = arabic.OUTPUTS[int(number)] if sign == "=" else own + arabic.ADDITIONS[int(number)]
    return joined(tuple(parts))
