"""Top-k accuracy of ranked predictions."""

from collections.abc import Sequence

import datasets
import evaluate


def top_k_accuracy(predictions: Sequence[Sequence[str]], references: Sequence[str], k: int) -> float:
    if not references or len(predictions) != len(references):
        raise ValueError(
            f"Expected a ranking for each reference, and at least one: got {len(predictions)} and {len(references)}."
        )
    if not isinstance(k, int) or k < 1:
        raise ValueError(f"k must be a whole number from 1 up, not {k!r}.")
    hits = [reference in ranked[:k] for ranked, reference in zip(predictions, references, strict=True)]
    return sum(hits) / len(hits)


class TopKAccuracy(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="The share of references that are among the first k of their ranked predictions.",
            citation="",
            inputs_description="predictions: a list of strings for each item, best first. "
            "references: the right string. k: a number, or several.",
            features=datasets.Features(predictions=datasets.List(text), references=text),
        )

    def _compute(
        self, predictions: list[list[str]], references: list[str], k: int | Sequence[int] = (1, 10, 250)
    ) -> dict[str, float]:
        ks = k if isinstance(k, Sequence) else [k]
        return {f"top{each}": top_k_accuracy(predictions, references, each) for each in ks}
