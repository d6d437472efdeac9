"""The share of letters that a conversion into Arabic script gets wrong."""

from collections.abc import Sequence

import datasets
import evaluate
from rapidfuzz.distance import Levenshtein

_ONE_ALIF = str.maketrans("\u0622\u0623\u0625\u0671", "\u0627" * 4)


def letter_error_rate(
    predictions: Sequence[str], references: Sequence[str], fold_alifs: bool = True
) -> dict[str, float]:
    letters = sum(len("".join(reference.split())) for reference in references)
    if not letters or len(predictions) != len(references):
        raise ValueError(
            "Expected a prediction for each reference, and at least one letter: "
            f"got {len(predictions)} and {len(references)} items."
        )
    table = _ONE_ALIF if fold_alifs else {}
    pairs = zip(predictions, references, strict=True)
    edits = [Levenshtein.distance(found.translate(table), expected.translate(table)) for found, expected in pairs]
    return {"letter_error_rate": sum(edits) / letters, "exact": edits.count(0) / len(edits)}


class LetterErrorRate(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="Edits over the references' letters, and the share of items that need none.",
            citation="",
            inputs_description="predictions, references: words or lines. fold_alifs: count all alifs as one.",
            features=datasets.Features(predictions=text, references=text),
        )

    def _compute(self, predictions: list[str], references: list[str], fold_alifs: bool = True) -> dict[str, float]:
        return letter_error_rate(predictions, references, fold_alifs)
