"""Hide one word, and see where a model ranks it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm.auto import tqdm

from jabert_hf.models import MaskedLM
from jabert_hf.text.script import has_hebrew, skeleton

#: Ranks count from 1. A word that cannot be predicted has this one.
MISS = np.inf
Ranks = NDArray[np.float64]


@dataclass(frozen=True)
class Cloze:
    """A run of words, one of which is to be predicted."""

    words: Sequence[str]
    index: int

    @property
    def answer(self) -> str:
        return self.words[self.index]


def sample_clozes(
    documents: Sequence[Sequence[str]], count: int, window: tuple[int, int] = (6, 10), seed: int = 0
) -> list[Cloze]:
    """Random words, each inside a window of so many words. The words do not depend on the window."""
    places = [
        (words, index)
        for words in documents
        for index in range(1, len(words) - 1)
        if has_hebrew(words[index])
    ]
    chance = random.Random(seed)
    clozes = []
    for words, index in chance.sample(places, min(count, len(places))):
        size = chance.randint(*window)
        start = max(0, min(index - chance.randint(1, size - 2), len(words) - size))
        clozes.append(Cloze(words[start : start + size], index - start))
    return clozes


def is_single_token(model: MaskedLM, words: Sequence[str]) -> NDArray[np.bool_]:
    unknown = [model.tokenizer.unk_token_id]
    return np.array([len(pieces) == 1 and pieces != unknown for pieces in model.pieces(words)], dtype=bool)


def rank_answers(
    model: MaskedLM, clozes: Sequence[Cloze], whole_words: bool = True, progress: bool = False
) -> Ranks:
    """Each answer's rank when one mask takes its place. An answer that is not one token is a miss.

    With `whole_words`, only words compete, and spellings that differ in their dots are one word.
    Without it, the answer's own token competes with the whole vocabulary, as in `pipeline("fill-mask")`.
    """
    model.pieces([word for cloze in clozes for word in cloze.words])  # one call to the tokenizer
    spellings = _spellings(model) if whole_words else {}
    if whole_words:
        column = {word: index for index, word in enumerate(spellings)}
        answers = [column.get(skeleton(cloze.answer)) for cloze in clozes]
    else:
        words = [cloze.answer for cloze in clozes]
        single = zip(model.pieces(words), is_single_token(model, words), strict=True)
        answers = [pieces[0] if is_single else None for pieces, is_single in single]
    asked = [index for index, answer in enumerate(answers) if answer is not None]
    framed = [frame_cloze(model, clozes[index]) for index in asked]
    device = model.model.device
    tokens = torch.tensor([token for ids in spellings.values() for token in ids], device=device)
    owners = torch.tensor([i for i, ids in enumerate(spellings.values()) for _ in ids], device=device)

    ranks = np.full(len(clozes), MISS)
    with tqdm(total=len(asked), unit="word", disable=None if progress else True, leave=False) as bar:
        for batch, scores in model.logits([ids for ids, _ in framed], [position for _, position in framed]):
            if whole_words:
                scores = scores.index_select(1, tokens)
            if len(tokens) > len(spellings):
                merged = scores.new_zeros(len(batch), len(spellings))
                scores = merged.index_add(1, owners, scores.softmax(-1))
            rows = [asked[index] for index in batch]
            own = scores.gather(1, torch.tensor([[answers[row]] for row in rows], device=device))
            ranks[rows] = np.count_nonzero((scores >= own).cpu().numpy(), axis=1)
            bar.update(len(batch))
    return ranks


def frame_cloze(model: MaskedLM, cloze: Cloze) -> tuple[list[int], int]:
    left, right = cloze.words[: cloze.index], cloze.words[cloze.index + 1 :]
    return model.frame(model.encode(left), [model.mask_id], model.encode(right))


def top_k(ranks: Ranks, ks: Iterable[int] = (1, 10, 250)) -> dict[str, float]:
    """The share of ranks up to each k."""
    return {f"top{k}": float(np.mean(ranks <= k)) for k in ks}


def _spellings(model: MaskedLM) -> dict[str, list[int]]:
    spellings = defaultdict(list)
    for token, word in model.whole_words.items():
        spellings[skeleton(word)].append(token)
    return spellings
