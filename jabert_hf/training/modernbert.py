"""A faster training pass over a stock ModernBERT's own weights, and a head start for its attention."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

OFFSETS = (-1, 1, -2, 2)


class ModernBertPass:
    """From embedded tokens to the prediction head's output at some positions, as the stock model computes it."""

    def __init__(self, optimise: Callable[[Any], Any]) -> None:
        self.attend = optimise(_attend)
        self.finish = optimise(_finish)
        self.predict = optimise(_predict)

    def __call__(self, model: Any, embedded: Tensor, visible: Tensor, positions: Tensor) -> Tensor:
        encoder = model.model
        # Rotary positions are relative, so they need not restart with each segment.
        places = torch.arange(embedded.shape[1], device=embedded.device)
        near = (places[:, None] - places).abs() <= model.config.sliding_window
        kinds = {
            kind: (
                additive_mask(visible & near if kind == "sliding_attention" else visible),
                *encoder.rotary_emb(embedded, places[None], kind),
            )
            for kind in set(model.config.layer_types)
        }
        hidden = encoder.embeddings(inputs_embeds=embedded)
        *lower, last = encoder.layers
        for layer in lower:
            hidden = self.finish(layer, hidden, self.attend(layer, hidden, *kinds[layer.attention_type]))
        # Nothing reads the last layer's other positions.
        attended = self.attend(last, hidden, *kinds[last.attention_type])
        hidden, attended = (x.flatten(0, 1).index_select(0, positions) for x in (hidden, attended))
        result: Tensor = self.predict(model, last, hidden, attended)
        return result


def additive_mask(visible: Tensor) -> Tensor:
    """The one form of a 4D mask that every attention implementation reads rightly."""
    return torch.where(visible, 0.0, -1e9)[:, None]


def _attend(layer: Any, hidden: Tensor, mask: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    attention = layer.attn
    projected = attention.Wqkv(layer.attn_norm(hidden)).unflatten(-1, (3, -1, attention.head_dim))
    query, key, value = projected.permute(2, 0, 3, 1, 4)
    query, key = (_rotate(x, cos, sin) for x in (query, key))
    dropout = attention.attention_dropout if layer.training else 0.0
    if hidden.is_cuda or not torch.is_grad_enabled():
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask.to(query.dtype), dropout)
    else:  # to train on short rows, plain matrix products beat the CPU's fused kernel
        scores = (query @ key.transpose(-1, -2)).float() * attention.head_dim**-0.5 + mask
        weights = scores.softmax(-1).to(value.dtype)
        mixed = (nn.functional.dropout(weights, dropout) if dropout else weights) @ value
    return mixed.transpose(1, 2).flatten(2)


def _rotate(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    low, high = x.float().chunk(2, dim=-1)
    cos, sin = cos[..., : low.shape[-1]], sin[..., : low.shape[-1]]
    return torch.cat([(low * cos - high * sin).to(x.dtype), (high * cos + low * sin).to(x.dtype)], dim=-1)


def _finish(layer: Any, hidden: Tensor, attended: Tensor) -> Tensor:
    hidden = hidden + layer.attn.out_drop(layer.attn.Wo(attended))
    result: Tensor = hidden + layer.mlp(layer.mlp_norm(hidden))
    return result


def _predict(model: Any, last: Any, hidden: Tensor, attended: Tensor) -> Tensor:
    result: Tensor = model.head(model.model.final_norm(_finish(last, hidden, attended)))
    return result


@torch.no_grad()
def aim_at_neighbours(model: Any) -> None:
    for layer in model.model.layers:
        _aim_heads(layer.attn, model.config.rope_parameters[layer.attention_type]["rope_theta"])


def _aim_heads(attention: Any, theta: float, frequencies: int = 6, size: float = 5.0) -> None:
    """Under rotary positions, constant queries and keys make each head attend at one offset."""
    width, half = attention.head_dim, attention.head_dim // 2
    weight = attention.Wqkv.weight.view(3, -1, width, attention.Wqkv.in_features)
    bias = attention.Wqkv.bias.view(3, -1, width)
    for head in range(bias.shape[1]):
        for pair in range(min(frequencies, half // 2)):
            angle = OFFSETS[head % len(OFFSETS)] * theta ** (-pair / half)
            weight[:2, head, [pair, pair + half]] = 0
            bias[0, head, pair], bias[0, head, pair + half] = size * math.cos(angle), size * math.sin(angle)
            bias[1, head, pair] = size
