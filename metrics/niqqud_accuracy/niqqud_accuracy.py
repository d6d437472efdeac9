"""How well a text was pointed, by the measures of UNIKUD and of Nakdimon."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

import datasets
import evaluate

_VOWELS = "\u05b0-\u05b9\u05bb"
_DAGESH = "\N{HEBREW POINT DAGESH OR MAPIQ}"
_SAME = str.maketrans("\u05ba\u05c7", "\u05b9\u05b8")
_TOKEN = re.compile(r"(?P<deleted><)?(?P<letter>[\u05d0-\u05ea])(?P<marks>[\u0591-\u05bd\u05bf\u05c1\u05c2]*)|[\s-]")
_TAKES_VOWEL = "אבגדהוזחטיכלמנסעפצקרשתךן"
_TAKES_DAGESH = "בגדהוזטיכלמנספצקשתךף"
_DELETED = "deleted"


class Letter(NamedTuple):
    letter: str
    vowel: str
    dagesh: str
    dot: str
    labels: frozenset[str]


_MISSING = Letter(" ", "", "", "", frozenset())


def niqqud_accuracy(
    predictions: Sequence[str], references: Sequence[str], groups: Sequence[str] | None = None
) -> dict[str, float]:
    groups = [""] * len(references) if groups is None else groups
    if not references or not len(predictions) == len(references) == len(groups):
        raise ValueError(
            "Expected a prediction, and any group, for each reference, and at least one: "
            f"got {len(predictions)}, {len(groups)} and {len(references)}."
        )
    by_group = defaultdict(list)
    pairs: list[tuple[Letter, Letter]] = []
    for index, (prediction, reference, group) in enumerate(zip(predictions, references, groups, strict=True)):
        found, expected = (list(filter(None, _words(text))) for text in (prediction, reference))
        if not expected or len(found) != len(expected):
            raise ValueError(
                f"Prediction {index} has {len(found)} Hebrew words and its reference {len(expected)}: "
                "they need the same number, and at least one."
            )
        words = [list(zip_longest(a, b, fillvalue=_MISSING)) for a, b in zip(found, expected, strict=True)]
        pairs += (pair for word in words for pair in word)
        by_group[group].append(_nakdimon(words))
    averaged = {}
    for key in ("decisions", "characters", "words"):
        means = [fmean(s) for texts in by_group.values() if (s := [fmean(text[key]) for text in texts if text[key]])]
        averaged[key] = fmean(means) if means else float("nan")
    return averaged | _unikud(pairs)


def _words(text: str) -> Iterator[list[Letter]]:
    word: list[Letter] = []
    for token in _TOKEN.finditer(unicodedata.normalize("NFD", text).translate(_SAME) + " "):
        if not token["letter"]:
            yield word
            word = []
            continue
        vowel, dagesh, dot = ("".join(re.findall(f"[{x}]", token["marks"])) for x in (_VOWELS, _DAGESH, "\u05c1\u05c2"))
        labels = frozenset([*vowel, *dagesh, *dot, *[_DELETED] * bool(token["deleted"])])
        if token["letter"] == "ו" and not vowel:  # shuruq is a vowel
            vowel, dagesh = dagesh, ""
        word.append(Letter(token["letter"], _DELETED if token["deleted"] else vowel, dagesh, dot, labels))


def _nakdimon(words: list[list[tuple[Letter, Letter]]]) -> dict[str, list[bool]]:
    hits: dict[str, list[bool]] = {"decisions": [], "characters": [], "words": []}
    for pairs in words:
        hits["words"] += [all(a == b for a, b in pairs)] * (len(pairs) > 1)
        for b, a in pairs:
            hits["characters"] += [a == b] * (a.letter in _TAKES_VOWEL + _TAKES_DAGESH)
            hits["decisions"] += [a.vowel == b.vowel] * (a.letter in _TAKES_VOWEL)
            hits["decisions"] += [a.dagesh == b.dagesh] * (a.letter in _TAKES_DAGESH)
            hits["decisions"] += [a.dot == b.dot] * (a.letter == "ש")
    return hits


def _unikud(pairs: list[tuple[Letter, Letter]]) -> dict[str, float]:
    right = Counter(label for a, b in pairs for label in a.labels & b.labels)
    either = Counter(label for pair in pairs for letter in pair for label in letter.labels)
    return {
        "accuracy": fmean(a.labels == b.labels for a, b in pairs),
        "macro_f1": fmean(2 * right[label] / count for label, count in either.items()) if either else float("nan"),
    }


class NiqqudAccuracy(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="Nakdimon's decision, character and word accuracy, and UNIKUD's accuracy and macro-F1.",
            citation="",
            inputs_description="predictions, references: pointed texts with the same letters. groups: their sources.",
            features=datasets.Features(predictions=text, references=text),
        )

    def _compute(
        self, predictions: list[str], references: list[str], groups: list[str] | None = None
    ) -> dict[str, float]:
        return niqqud_accuracy(predictions, references, groups)
