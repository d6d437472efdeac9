"""A run goes on with the model in its checkpoint, though the one that it started from may since have been replaced."""

import re
from typing import Any

from safetensors import safe_open
from torch import nn

from jabert_hf.errors import JabertError
from jabert_hf.resources import WEIGHTS
from jabert_hf.training.run_folder import RunFolder

_LAYER = re.compile(r"\.model\.layers\.(\d+)\.")


def keep_depth(model: Any, run: RunFolder) -> None:
    """Take off the layers that a ModernBERT has gained since, as the packaged one has from release 0.2."""
    layers = {match[1] for name in _shapes(run) if (match := _LAYER.search(name))}
    if layers and model.config.model_type == "modernbert":
        del model.model.layers[len(layers) :]
        model.config.num_hidden_layers = len(model.model.layers)
        model.config.layer_types = model.config.layer_types[: len(layers)]


def check_fit(network: nn.Module, run: RunFolder) -> None:
    """`Trainer` would load the weights that fit, and go on with a mixture."""
    stored = _shapes(run)
    if stored and stored != {name: list(weight.shape) for name, weight in network.state_dict().items()}:
        raise JabertError(
            f"The model that the run in {run.path} started from now has another shape: "
            "put the old one back, or choose another --output."
        )


def _shapes(run: RunFolder) -> dict[str, list[int]]:
    """Of the weights in the last checkpoint, if there is one."""
    if not (step := run.last_step()):
        return {}
    with safe_open(run.checkpoint(step) / WEIGHTS, "pt") as file:
        return {name: file.get_slice(name).get_shape() for name in file.offset_keys()}
