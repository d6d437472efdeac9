"""The configuration of a new model, from a recipe's `model.config`."""

from typing import Any

from transformers import AutoConfig, PreTrainedConfig

from jabert_hf.errors import JabertError


def new_config(architecture: str | None, fixed: dict[str, Any], chosen: dict[str, Any]) -> PreTrainedConfig:
    """`fixed` follows from the data, and `chosen` is the recipe's."""
    if unknown := set(chosen) - set(AutoConfig.for_model(architecture).to_dict()):
        raise JabertError(f"model.config has the key {min(unknown)!r}, which {architecture} lacks.")
    try:
        return AutoConfig.for_model(architecture, **chosen | fixed)
    except Exception as error:  # the configuration classes raise errors of their own
        raise JabertError(f"model.config is not valid: {' '.join(str(error).split())}") from error
