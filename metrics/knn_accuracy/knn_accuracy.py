"""Leave-one-out nearest-neighbour accuracy of embeddings."""

from collections.abc import Sequence

import datasets
import evaluate
import numpy as np
from sklearn.neighbors import KNeighborsClassifier


def knn_accuracy(embeddings: Sequence[Sequence[float]], references: Sequence[int], k: int = 5) -> float:
    if not len(embeddings) == len(references) > 1:
        raise ValueError(
            f"Expected an embedding for each label, and at least two: got {len(embeddings)} and {len(references)}."
        )
    if len({len(embedding) for embedding in embeddings}) > 1:
        raise ValueError("The embeddings differ in length.")
    neighbours = KNeighborsClassifier(min(k, len(references) - 1), metric="cosine").fit(embeddings, references)
    # Given no queries, scikit-learn asks about each fitted item and leaves it out of its own neighbours.
    return float(np.mean(neighbours.predict(None) == np.asarray(references)))


class KnnAccuracy(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="The share of items whose label wins the vote of their k nearest others, by cosine.",
            citation="",
            inputs_description="predictions: each item's embedding. references: its integer label. k: 5 by default.",
            features=datasets.Features(
                predictions=datasets.List(datasets.Value("float64")), references=datasets.Value("int64")
            ),
        )

    def _compute(self, predictions: list[list[float]], references: list[int], k: int = 5) -> dict[str, float]:
        return {"knn_accuracy": knn_accuracy(predictions, references, k)}
