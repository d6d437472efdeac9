"""The accuracy of a clustering under the best one-to-one match of clusters to labels."""

from collections.abc import Sequence

import datasets
import evaluate
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix


def clustering_accuracy(predictions: Sequence[int], references: Sequence[int]) -> float:
    if not len(predictions) == len(references) > 0:
        raise ValueError(
            f"Expected a cluster for each label, and at least one: got {len(predictions)} and {len(references)}."
        )
    together = contingency_matrix(references, predictions)
    return float(together[linear_sum_assignment(together, maximize=True)].sum() / len(references))


class ClusteringAccuracy(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="The share of items that are right when each cluster takes a different label, at best.",
            citation="",
            inputs_description="predictions: each item's cluster. references: its label. Both are integers.",
            features=datasets.Features(predictions=datasets.Value("int64"), references=datasets.Value("int64")),
        )

    def _compute(self, predictions: list[int], references: list[int]) -> dict[str, float]:
        return {"clustering_accuracy": clustering_accuracy(predictions, references)}
