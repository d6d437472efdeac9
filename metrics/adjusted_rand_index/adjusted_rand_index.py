"""The adjusted Rand index of a clustering."""

from collections.abc import Sequence

import datasets
import evaluate
from sklearn.metrics import adjusted_rand_score


def adjusted_rand_index(predictions: Sequence[int], references: Sequence[int]) -> float:
    if not len(predictions) == len(references) > 0:
        raise ValueError(
            f"Expected a cluster for each label, and at least one: got {len(predictions)} and {len(references)}."
        )
    return float(adjusted_rand_score(references, predictions))


class AdjustedRandIndex(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="How often clusters and labels agree on a pair of items: 0 by chance, 1 at best.",
            citation="Hubert and Arabie (1985), Comparing partitions. Journal of Classification 2.",
            inputs_description="predictions: each item's cluster. references: its label. Both are integers.",
            features=datasets.Features(predictions=datasets.Value("int64"), references=datasets.Value("int64")),
        )

    def _compute(self, predictions: list[int], references: list[int]) -> dict[str, float]:
        return {"adjusted_rand_index": adjusted_rand_index(predictions, references)}
