"""Start from trained weights: from the mean of several models, and perhaps with more layers or wider ones."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoConfig, AutoModelForMaskedLM, PreTrainedConfig, PreTrainedModel

from jabert_hf.errors import JabertError
from jabert_hf.runtime.stock import load_pretrained
from jabert_hf.training.tasks.masked_lm.pieces import Pieces
from jabert_hf.training.tasks.masked_lm.recipe import Model

#: How many of the nearest tokens a token may be swapped for. They are mostly its other spellings and forms,
#: or for a name or a number, other names and numbers.
RELATIVES = 4
_LAYER = re.compile(r"model\.layers\.(\d+)\.(.+)")


def warm_config(settings: Model) -> PreTrainedConfig:
    config = load_pretrained(AutoConfig, settings.start_from)
    if unknown := set(settings.config) - set(config.to_dict()):
        raise JabertError(f"model.config has the key {min(unknown)!r}, which {config.model_type} lacks.")
    if (width := settings.config.get("intermediate_size")) is not None and (
        config.model_type != "modernbert" or config.mlp_bias or width < config.intermediate_size
    ):
        raise JabertError("model.config.intermediate_size can only widen a modernbert, and one without mlp_bias.")
    config.update(settings.config)
    if settings.layers:
        if config.model_type != "modernbert" or max(settings.layers) >= config.num_hidden_layers:
            raise JabertError("model.layers has to name layers of a modernbert, counted from 0.")
        config.layer_types = [config.layer_types[layer] for layer in settings.layers]
        config.num_hidden_layers = len(settings.layers)
    return config


def warm_model(settings: Model) -> PreTrainedModel:
    weights = mean_weights([str(settings.start_from), *settings.average_with])
    model = AutoModelForMaskedLM.from_config(warm_config(settings), dtype=torch.float32)
    fresh = model.state_dict()
    weights = _stacked(weights, settings.layers, fresh) if settings.layers else weights
    model.load_state_dict({name: _widened(name, weights[name], weight) for name, weight in fresh.items()})
    return model


def mean_weights(models: Sequence[str]) -> dict[str, Tensor]:
    states = [load_pretrained(AutoModelForMaskedLM, model, dtype=torch.float32).state_dict() for model in models]
    shapes = [{name: weight.shape for name, weight in state.items()} for state in states]
    for model, shape in zip(models, shapes, strict=True):
        if shape != shapes[0]:
            raise JabertError(f"{model} has another shape than {models[0]}, so the two cannot be averaged.")
    return {name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]}


def _stacked(weights: dict[str, Tensor], layers: Sequence[int], fresh: dict[str, Tensor]) -> dict[str, Tensor]:
    """A layer's later copies start by adding nothing, so the deeper model starts as good as the old one."""
    stacked = {}
    for name, weight in fresh.items():
        if match := _LAYER.fullmatch(name):
            place, part = int(match[1]), match[2]
            is_silent = layers[place] in layers[:place] and ".Wo." in part
            # The first layer has no norm before its attention, so a copy of it keeps a fresh one.
            trained = weights.get(f"model.layers.{layers[place]}.{part}", weight)
            stacked[name] = torch.zeros_like(weight) if is_silent else trained
        else:
            stacked[name] = weights[name]
    return stacked


def _widened(name: str, trained: Tensor, fresh: Tensor) -> Tensor:
    """New units of a feed-forward layer start by adding nothing, too."""
    if trained.shape == fresh.shape:
        return trained
    if ".Wo." in name:
        return torch.nn.functional.pad(trained, (0, fresh.shape[1] - trained.shape[1]))
    halves = zip(trained.chunk(2), fresh.chunk(2), strict=True)  # the units' signals, and then their gates
    return torch.cat([part for old, new in halves for part in (old, new[len(old) :])])


def relatives(settings: Model, pieces: Pieces) -> NDArray[np.int64]:
    """For each token, those of its kind that the starting model finds most like it. Special tokens stay."""
    table = warm_model(settings).get_input_embeddings().weight.detach()
    found = np.repeat(np.arange(len(pieces.is_text))[:, None], RELATIVES, axis=1)
    for kind in (pieces.continues, pieces.is_text & ~pieces.continues):
        ids = np.flatnonzero(kind)
        if len(ids) > RELATIVES:
            vectors = torch.nn.functional.normalize(table[ids] - table[ids].mean(0))
            nearest = [(block @ vectors.T).topk(RELATIVES + 1).indices[:, 1:] for block in vectors.split(1024)]
            found[ids] = ids[torch.cat(nearest).numpy()]
    return found
