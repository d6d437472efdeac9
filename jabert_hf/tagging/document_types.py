"""A document's type, by TF-IDF and logistic regression over PGP's labels.

`python -m jabert_hf.tagging.document_types DATA FILE` writes the classifier that the package carries.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from jabert_hf.text.script import skeleton

#: A type with fewer documents counts as `OTHER`.
MIN_DOCUMENTS = 50
OTHER = "Other"
FEATURES = 60_000


def labelled_documents(data: Path) -> tuple[list[list[str]], list[str]]:
    """The words and the type of each document of ja-pgp that has one."""
    from jabert_hf.corpora.documents import ensure_built, read_rows  # slow to import, and tagging does without

    ensure_built(["ja-pgp"], data)
    rows = [row for split in ("train", "validation") for row in read_rows("ja-pgp", split, data) if row["longest"]]
    rows = [row for row in rows if row["type"] not in ("", "Unknown type")]
    sizes = Counter(row["type"] for row in rows)
    types = [row["type"] if sizes[row["type"]] >= MIN_DOCUMENTS else OTHER for row in rows]
    return [row["text"].split() for row in rows], types


def _terms(words: Sequence[str]) -> list[str]:
    """Undotted words, pairs of them, and the length of the whole."""
    bare = list(filter(None, map(skeleton, words)))
    return [*bare, *map(" ".join, pairwise(bare)), f"length {len(bare).bit_length()}"]


@dataclass(frozen=True)
class TypeClassifier:
    types: list[str]
    terms: dict[str, int]
    #: For each term, its inverse document frequency, and its weight for each type.
    rarity: NDArray[np.floating]
    weights: NDArray[np.floating]
    biases: NDArray[np.floating]

    @classmethod
    def fit(cls, documents: Sequence[Sequence[str]], types: Sequence[str]) -> "TypeClassifier":
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression

        vectorizer = TfidfVectorizer(analyzer=_terms, min_df=2, max_features=FEATURES, sublinear_tf=True)
        model = LogisticRegression(C=10, class_weight="balanced", max_iter=500)
        model.fit(vectorizer.fit_transform(documents), types)
        weights, biases = model.coef_.T, model.intercept_
        if len(model.classes_) == 2:  # scikit-learn then scores the second type only
            weights, biases = weights * [0, 1], biases * [0, 1]
        return cls(model.classes_.tolist(), vectorizer.vocabulary_, vectorizer.idf_, weights, biases)

    def predict(self, words: Sequence[str]) -> dict[str, float]:
        counts = Counter(self.terms[term] for term in _terms(words) if term in self.terms)
        rows = list(counts)
        vector = (1 + np.log(list(counts.values()))) * self.rarity[rows]
        scores = vector / (np.linalg.norm(vector) or 1) @ self.weights[rows] + self.biases
        return dict(zip(self.types, softmax(scores).tolist(), strict=True))

    def save(self, path: Path) -> None:
        terms = "\n".join(sorted(self.terms, key=self.terms.__getitem__))
        numbers: dict[str, Any] = {name: getattr(self, name).astype(np.float16) for name in _NUMBERS}
        np.savez_compressed(path, types=self.types, terms=np.frombuffer(terms.encode(), np.uint8), **numbers)

    @classmethod
    def load(cls, path: Path) -> "TypeClassifier":
        with np.load(path) as stored:
            terms = {term: row for row, term in enumerate(stored["terms"].tobytes().decode().split("\n"))}
            return cls(stored["types"].tolist(), terms, *(stored[name].astype(np.float64) for name in _NUMBERS))


_NUMBERS = ("rarity", "weights", "biases")

if __name__ == "__main__":
    TypeClassifier.fit(*labelled_documents(Path(sys.argv[1]))).save(Path(sys.argv[2]))
