"""Embeddings that share what words of like spelling share, so that a rare word learns from its relatives."""

import re
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from jabert_hf.text.script import medial_forms

_CLITICS = re.compile("^[ופ]?(?:[בכ]?אל|לל|[בלכ])?(.{3,}?)(?:המא|הא|המ|כמ|נא|ני|ה|כ|י)?$")
#: How much of each feature's vector a token takes. A token has about a dozen features.
WEIGHT = 0.3


def features(token: str) -> list[str]:
    """Beginnings, endings, three-letter runs, and the stem without clitics, with and without long vowels."""
    letters = medial_forms(token.removeprefix("##"))
    opening = "#" if token.startswith("##") else "<"
    found = [f"{opening}{letters[:size]}" for size in (1, 2, 3) if size <= len(letters)]
    found += [f"{letters[-size:]}>" for size in (1, 2, 3) if size <= len(letters)]
    if stem := _CLITICS.match(letters):
        found += [f"={stem[1]}", f"~{re.sub('[אוי]', '', stem[1])}"]
        found += [stem[1][start : start + 3] for start in range(len(stem[1]) - 2)]
    return list(dict.fromkeys(found))


class SpellingEmbeddings(nn.Module):
    """A vector for each of the commonest features, added to every token that has it. Starts at zero."""

    indices: Tensor

    def __init__(self, tokens: Sequence[str], size: int, width: int) -> None:
        super().__init__()
        found = [[] if token.startswith("[") else features(token) for token in tokens]
        counts = Counter(feature for own in found for feature in own)
        index = {feature: i for i, (feature, count) in enumerate(counts.most_common(size)) if count > 1}
        rows = [torch.tensor([index[f] for f in own if f in index], dtype=torch.long) for own in found]
        table = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        self.register_buffer("indices", table, persistent=False)
        self.weight = nn.Parameter(torch.zeros(len(index), width))

    def forward(self, ids: Tensor) -> Tensor:
        rows = self.indices[ids]
        sizes = (rows >= 0).sum(1)
        return WEIGHT * nn.functional.embedding_bag(rows[rows >= 0], self.weight, sizes.cumsum(0) - sizes, mode="sum")
