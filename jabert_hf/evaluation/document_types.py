"""A document's type: the topic head on an encoder, beside TF-IDF, cross-validated over PGP's labelled documents."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import StratifiedKFold

from jabert_hf.errors import JabertError
from jabert_hf.models import for_inference
from jabert_hf.tagging.document_types import TypeClassifier, labelled_documents
from jabert_hf.tagging.encoders import padded
from jabert_hf.tagging.network import mean_of_words
from jabert_hf.tagging.storage import transformer

FOLDS = 5
#: The encoder reads a document in stretches of this many words, up to this many in all.
STRETCH, MAX_WORDS = 64, 512
HEAD_STEPS = 400


def evaluate_document_types(model: str, data: Path) -> dict[str, Any]:
    documents, labels = labelled_documents(data)
    sizes = Counter(labels)
    if len(sizes) < 2 or sizes.most_common(2)[1][1] < FOLDS:
        raise JabertError(f"Cross-validation needs two types with {FOLDS} documents each.")
    types, vectors = np.array(labels), _vectors(model, documents)
    by_head, by_counts = np.empty_like(types), np.empty_like(types)
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(types, types):
        by_head[test] = _topic_head(vectors[train], types[train], vectors[test])
        classifier = TypeClassifier.fit([documents[index] for index in train], types[train].tolist())
        chances = (classifier.predict(documents[index]) for index in test)
        by_counts[test] = [max(each, key=each.__getitem__) for each in chances]
    names = [name for name, _ in sizes.most_common()]
    systems = {
        name: {
            "macro_f1": float(f1_score(types, found, average="macro")),
            "accuracy": float(accuracy_score(types, found)),
            **dict(zip(names, f1_score(types, found, labels=names, average=None).tolist(), strict=True)),
        }
        for name, found in ((f"topic head on {model}", by_head), ("TF-IDF", by_counts))
    }
    return {"benchmark": "types", "documents": dict(sizes.most_common()), "sets": {"document types": systems}}


@torch.no_grad()
def _vectors(model: str, documents: Sequence[list[str]]) -> torch.Tensor:
    """What the topic head reads: the mean of each document's word vectors."""
    encoder = for_inference(transformer(model, {}))
    means = []
    for words in documents:
        rows = [words[start : start + STRETCH] for start in range(0, min(len(words), MAX_WORDS), STRETCH)]
        hidden, _ = encoder(**{name: x.to(encoder.model.device) for name, x in encoder.tensors(rows).items()})
        present = padded([[1] * len(row) for row in rows]).bool()
        means.append(mean_of_words(hidden.cpu().flatten(0, 1)[None], present.flatten()[None]))
    return torch.cat(means)


def _topic_head(vectors: torch.Tensor, types: Any, unseen: torch.Tensor) -> Any:
    """A binary head for each type, on the fixed encoder. Rare types weigh more, as they do for TF-IDF."""
    names, numbers = np.unique(types, return_inverse=True)
    targets = torch.nn.functional.one_hot(torch.from_numpy(numbers)).float()
    mean, spread = vectors.mean(0), vectors.std(0) + 1e-6
    torch.manual_seed(0)
    head = torch.nn.Linear(vectors.shape[1], len(names))
    optimizer = torch.optim.AdamW(head.parameters(), lr=0.01, weight_decay=0.1)
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=(len(targets) / targets.sum(0)).sqrt())
    for _ in range(HEAD_STEPS):
        optimizer.zero_grad()
        loss(head((vectors - mean) / spread), targets).backward()
        optimizer.step()
    return names[head((unseen - mean) / spread).argmax(1).numpy()]
