"""Write a model folder that stock transformers loads, with the record of how it was trained."""

import csv
import json
from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedModel

from jabert_hf.folders import replacing
from jabert_hf.models import locate
from jabert_hf.pretraining.recipe import Recipe
from jabert_hf.pretraining.timeline import Timeline
from jabert_hf.pretraining.tokens import TokenStore
from jabert_hf.resources import PACKAGED, TEXTS, TRAINING_RECORD
from jabert_hf.tokenization import make_portable

FORMAT_VERSION = 1


def save_model(
    model: PreTrainedModel,
    recipe: Recipe,
    store: TokenStore,
    steps: int,
    scores: dict[str, float],
    folder: Path,
) -> None:
    record: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "recipe": _without_paths(recipe),
        "steps": steps,
        "tokens": Timeline(recipe.phases).tokens(steps),
        "parameters": model.num_parameters(),
        "validation": scores,
    }
    used = {name for phase in recipe.phases for name in recipe.corpora_of(phase)}
    header, *rows = _read_table(store.folder / TEXTS)
    rows = [row for row in rows if row[0] in used]
    origin = Path(locate(recipe.model.start_from)) if recipe.model.start_from else None
    if origin and (origin / TRAINING_RECORD).is_file() and (origin / TEXTS).is_file():
        record["started_from"] = json.loads((origin / TRAINING_RECORD).read_text(encoding="utf-8"))
        rows = _read_table(origin / TEXTS)[1:] + rows
    with replacing(folder) as new:
        model.to(getattr(torch, recipe.model.save_as)).save_pretrained(new)
        # The weights may be stored in 16 bits, but should load in 32: a CPU is slow at float16.
        model.config.dtype = torch.float32
        model.config.save_pretrained(new)
        store.tokenizer.save_pretrained(new)
        make_portable(new)
        with (new / TEXTS).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])
        (new / TRAINING_RECORD).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def _read_table(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def _without_paths(recipe: Recipe) -> dict[str, Any]:
    """The recipe with folders named by their last part only, since a model folder may be published."""
    settings = recipe.settings()
    for corpus in settings["corpora"].values():
        corpus["source"] = Path(corpus["source"]).name
    settings["validation"] = [Path(source).name for source in recipe.validation]
    origin = recipe.model.start_from
    if origin and origin != PACKAGED and Path(origin).expanduser().is_dir():
        settings["model"]["start_from"] = Path(origin).name
    return settings
