"""The files that every model folder has: what stock transformers loads, and the record of its training."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from jabert_hf.resources import PACKAGED, PACKAGED_MODEL, TEXTS
from jabert_hf.training.older_transformers import add_older_keys
from jabert_hf.training.provenance import Provenance, read_texts
from jabert_hf.training.recipe import BaseRecipe
from jabert_hf.training.tasks.tagging.recipe import BILSTM
from jabert_hf.training.tokenization import make_portable

FORMAT_VERSION = 1
_MODELS = ("start_from", "model", "teachers", "average_with", "tokenizer_from")
_PATHS = ("teacher", *_MODELS)


def save_stock(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, dtype: str, folder: Path) -> None:
    model.to(getattr(torch, dtype)).save_pretrained(folder)
    # The weights may be stored in 16 bits, but should load in 32: a CPU is slow at float16.
    model.config.dtype = torch.float32
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    make_portable(folder)
    add_older_keys(folder)


def write_record(
    folder: Path, recipe: BaseRecipe, steps: int, tokens: int, parameters: int, scores: dict[str, float]
) -> None:
    """The folder has the table of this run's texts already."""
    settings = recipe.settings()
    record = {
        "format": FORMAT_VERSION,
        "recipe": _without_paths(settings),
        "steps": steps,
        "tokens": tokens,
        "parameters": parameters,
        "validation": scores,
    }
    provenance = Provenance(record, read_texts(folder / TEXTS))
    start = settings["model"]["start_from"]
    teachers = (settings.get("distillation") or {}).get("teachers", [])
    others = [*settings["model"].get("average_with", ()), *teachers, settings.get("tokenizer_from")]
    provenance.inherit(None if start == BILSTM else start, others)
    if start == PACKAGED and not settings["model"].get("layers") and _depth(folder) < _depth(PACKAGED_MODEL):
        record["started_from"] = provenance.runs[0]  # it began when the packaged model had had only its first run
    provenance.complete()
    provenance.write(folder)


def _depth(folder: Path) -> int:
    return int(json.loads((folder / "config.json").read_bytes())["num_hidden_layers"])


def _without_paths(value: Any, key: str = "") -> Any:
    """Settings with model folders named by their last part only, since a model folder may be published."""
    if isinstance(value, dict):
        return {name: _without_paths(child, name) for name, child in value.items()}
    if isinstance(value, list):
        return [_without_paths(child, key) for child in value]
    if not isinstance(value, str) or key not in _PATHS:
        return value
    may_be_on_the_hub = key in _MODELS and not Path(value).expanduser().exists()
    return value if may_be_on_the_hub and not Path(value).is_absolute() else Path(value).name
