"""Fit the reviser to a tagger, on model-labelled documents that the tagger did not train on."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from jabert_hf.dataset_scripts.ja_pgp import VALIDATION_EVERY
from jabert_hf.datasets.builder import Row
from jabert_hf.datasets.documents import genizah_documents
from jabert_hf.errors import JabertError
from jabert_hf.resources import REVISER, TAGGER
from jabert_hf.runtime.folder import ModelFolder
from jabert_hf.runtime.network import Floats
from jabert_hf.tagging.cues import OPINION, TAGS, Habit
from jabert_hf.tagging.layout import placed_words
from jabert_hf.tagging.model import Prediction, WordModel
from jabert_hf.tagging.name_lists import bare
from jabert_hf.tagging.reviser import REACHES, Reviser
from jabert_hf.training.tasks.tagging.made_up_lists import made_up_lists
from jabert_hf.training.tasks.tagging.names import NamePatterns
from jabert_hf.training.tasks.tagging.passages import (
    LabelledPassage,
    labelled_documents,
    labelled_passages,
    transcript_of,
)

logger = logging.getLogger(__name__)

NETWORKS, WIDTH = 4, 48
#: The tagger's vectors are read along so many directions, in each of which they spread so far.
DIRECTIONS, SPREAD = 64, 0.15
LISTS = 300
STEPS, LENGTH = 2200, 48
LEARNING_RATE, WEIGHT_DECAY, DROPOUT = 8e-3, 0.5, 0.1
#: For the documents, the passages and the made-up lists: a step's rows, and the share of them that lack the tagger's
#: opinion. It has learnt the passages, and is too good at them.
DRAWS = ((12, 0.15), (10, 1), (3, 0.15))
#: A word has a vector if the labelled text has it so often. In training, it goes without this often.
VECTOR_USES, HIDDEN_WORDS = 60, 0.3
#: A word's habit is kept if it has so many uses, or two and this share of them in names.
HABIT_USES, HABIT_SHARE = 8, 0.15


class _Text(NamedTuple):
    cues: Tensor
    ids: Tensor
    tags: Tensor


class _Network(nn.Module):
    def __init__(self, cues: int, words: int) -> None:
        super().__init__()
        self.input, self.vectors = nn.Linear(cues, WIDTH), nn.Embedding(words + 1, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in REACHES)
        self.output = nn.Linear(WIDTH, len(TAGS))
        nn.init.normal_(self.vectors.weight, 0, 0.05)

    def forward(self, cues: Tensor, ids: Tensor) -> Tensor:
        states = (self.input(cues) + self.vectors(ids)).relu()
        for layer, reach in zip(self.layers, REACHES, strict=True):
            kept = states * nn.functional.dropout(torch.ones(len(ids), 1, WIDTH), DROPOUT, self.training)
            padded = nn.functional.pad(kept, (0, 0, reach, reach))
            states = states + layer(torch.cat([padded[:, : ids.shape[1]], kept, padded[:, 2 * reach :]], 2)).relu()
        return self.output(states)


def refit_reviser(data: Path, tagger: Path = TAGGER) -> None:
    """Write the reviser into a tagger's folder, by default the packaged one's. It reads all of PGP's training split."""
    model = WordModel(tagger)
    if model.labels != {"entities": TAGS} or model.settings["punctuation"]:
        raise JabertError("A reviser is for a tagger of people and places alone, which reads no punctuation.")
    logger.info("Tagging PGP, for the habits of its words")
    rows = (row for split in ("train", "arabic") for row in genizah_documents(split, data) if _is_training(row))
    texts = [[word.token for word in transcript_of(row).words] for row in rows]
    habits = habits_of(texts, (model.predict([words])[0] for words in texts))
    reviser = fit_reviser(model, habits, list(labelled_documents("train", data)), list(labelled_passages(data)))
    replace(reviser, encoder=ModelFolder.open(None).fingerprint, heads=model.fingerprint).save(tagger / REVISER)


def is_reviser_fitted() -> bool:
    """Whether the packaged reviser belongs to the packaged encoder and tagger."""
    folder = ModelFolder(str(TAGGER))
    if not folder.find(REVISER):
        return False
    reviser = Reviser.load(folder)
    return (reviser.encoder, reviser.heads) == (ModelFolder.open(None).fingerprint, WordModel(TAGGER).fingerprint)


def fit_reviser(
    model: WordModel,
    habits: Mapping[str, Habit],
    documents: Sequence[LabelledPassage],
    passages: Sequence[LabelledPassage],
    steps: int = STEPS,
) -> Reviser:
    if min(sum(len(each.tags) for each in part) for part in (documents, passages)) <= LENGTH:
        raise JabertError("ja-pgp lacks the documents that were labelled: build it from its pinned source.")
    uses = Counter(bare(word) for each in (*documents, *passages) for word in each.document[each.place])
    vocabulary = sorted(word for word, count in uses.items() if count >= VECTOR_USES)
    reviser = Reviser({}, vocabulary, habits, _directions(model, documents))
    lists = list(made_up_lists(passages, LISTS)) or documents
    texts = [_text(reviser, model, documents), _text(reviser, None, passages), _text(reviser, model, lists)]
    networks = [_train(texts, len(reviser.vocabulary), steps, seed).state_dict() for seed in range(NETWORKS)]
    return replace(reviser, weights={name: np.stack([each[name] for each in networks]) for name in networks[0]})


def _is_training(row: Row) -> bool:
    """The split in Arabic script has validation documents too."""
    return bool(row["pgpid"] % VALIDATION_EVERY)


def habits_of(texts: Sequence[Sequence[str]], predictions: Iterable[Prediction]) -> dict[str, Habit]:
    patterns = NamePatterns(texts)
    sums: dict[str, np.ndarray] = {}
    for words, prediction in zip(texts, predictions, strict=True):
        for word, chances in zip(map(bare, words), prediction.chances, strict=True):
            sums[word] = sums.get(word, 0) + chances
    habits = {}
    for word in sorted(filter(None, sums)):
        uses, place, person = round(float(sums[word].sum())), float(sums[word][1:3].sum()), float(sums[word][3:].sum())
        if uses >= HABIT_USES or (uses >= 2 and person + place > HABIT_SHARE * uses):
            linked = min(patterns.share(word), 1) * uses
            habits[word] = person / (uses + 1), place / (uses + 1), linked / (uses + 1), math.log(uses) / 5
    return habits


def _directions(model: WordModel, documents: Sequence[LabelledPassage]) -> Floats:
    """The principal components."""
    every = np.eye(model.folder.config["hidden_size"], dtype=np.float32)
    vectors = np.concatenate([each.vectors for each in model.predict([each.document for each in documents], every)])
    variances, directions = np.linalg.eigh(np.cov(vectors.T))
    return (SPREAD * directions / np.sqrt(variances.clip(1e-2)))[:, -DIRECTIONS:].astype(np.float32)


def _text(reviser: Reviser, model: WordModel | None, passages: Sequence[LabelledPassage]) -> _Text:
    """Without a model, the tagger has no opinion."""
    cues, ids = [], []
    for each in passages:
        words = placed_words(each.transcript)
        opinion = model.predict([each.document], reviser.directions)[0] if model else _no_opinion(len(words))
        cues.append(reviser.inputs(words, opinion)[each.place].copy())
        ids += reviser.ids(words[each.place])
    tags = [TAGS.index(tag) for each in passages for tag in each.tags]
    return _Text(torch.from_numpy(np.concatenate(cues)), torch.tensor(ids), torch.tensor(tags))


def _no_opinion(size: int) -> Prediction:
    chances, vectors = (list(np.zeros((size, width), np.float32)) for width in (len(TAGS), DIRECTIONS))
    return Prediction({"entities": TAGS[:1] * size}, {}, {}, chances, vectors)


def _train(texts: Sequence[_Text], words: int, steps: int, seed: int) -> _Network:
    torch.manual_seed(seed)
    network = _Network(texts[0].cues.shape[1], words)
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        parts = (_rows(text, *draw) for text, draw in zip(texts, DRAWS, strict=True))
        cues, ids, tags = map(torch.cat, zip(*parts, strict=True))
        ids[torch.rand(ids.shape) < HIDDEN_WORDS] = 0
        optimizer.zero_grad()
        nn.functional.cross_entropy(network(cues, ids).flatten(0, 1), tags.flatten()).backward()
        optimizer.step()
        schedule.step()
    return network


def _rows(text: _Text, count: int, blind: float) -> _Text:
    places = torch.randint(len(text.ids) - LENGTH, (count, 1)) + torch.arange(LENGTH)
    rows = _Text(*(column[places] for column in text))
    rows.cues[torch.rand(count) < blind, :, : DIRECTIONS + OPINION] = 0
    return rows
