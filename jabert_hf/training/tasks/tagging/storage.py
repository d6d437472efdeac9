"""A tagger's folder: a stock token classifier, with the other heads and the adapters in a file beside it.

The packaged tagger has that file alone, and shares the packaged encoder.
"""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForTokenClassification, AutoTokenizer

from jabert_hf.resources import HEADS, TAGGER, VOCABULARY
from jabert_hf.runtime.folder import ModelFolder
from jabert_hf.runtime.stock import load_pretrained
from jabert_hf.tagging.model import FORMAT_VERSION
from jabert_hf.text.spans import OUTSIDE
from jabert_hf.training.resuming import keep_depth
from jabert_hf.training.run_folder import RunFolder
from jabert_hf.training.saving import save_stock
from jabert_hf.training.tasks.tagging.dotted_pieces import add_dotted_pieces
from jabert_hf.training.tasks.tagging.encoders import Transformer
from jabert_hf.training.tasks.tagging.network import Labels, Network

#: The keys of `tagging` in `config.json`: format, labels, layer, punctuation, window, crf, adapter_rank, vector_size.
Settings = dict[str, Any]


def transformer(
    origin: str | Path | None, labels: Labels, adapter_rank: int = 0, run: RunFolder | None = None
) -> Transformer:
    tags = dict(enumerate(labels.get("entities", [OUTSIDE])))
    options: dict[str, Any] = {"id2label": tags, "label2id": {tag: number for number, tag in tags.items()}}
    if not torch.cuda.is_available():  # plain matrix products beat the CPU's fused kernel on short rows
        options["attn_implementation"] = "eager"
    model = load_pretrained(
        AutoModelForTokenClassification, origin, dtype=torch.float32, ignore_mismatched_sizes=True, **options
    )
    if run:
        keep_depth(model, run)
    return Transformer(model, load_pretrained(AutoTokenizer, origin), adapter_rank)


def save_tagger(network: Network, settings: Settings, dtype: str, folder: Path) -> None:
    encoder, settings = network.encoder, {"format": FORMAT_VERSION} | settings
    weights = network.state_dict()
    if isinstance(encoder, Transformer):
        shared = f"encoder.model.{encoder.model.base_model_prefix}."
        weights = {name: tensor for name, tensor in weights.items() if not name.startswith(shared)}
        model = encoder.merged()
        model.config.tagging = settings
        save_stock(model, encoder.tokenizer, dtype, folder)
    else:
        (folder / "config.json").write_text(json.dumps({"tagging": settings}, indent=1), encoding="utf-8")
        (folder / VOCABULARY).write_text(json.dumps(encoder.vocabulary, ensure_ascii=False), encoding="utf-8")
    save_file({name: tensor.to("cpu", getattr(torch, dtype)) for name, tensor in weights.items()}, folder / HEADS)


def save_packaged_tagger(folder: Path) -> None:
    """The packaged tagger as a whole folder, with an encoder of its own."""
    packaged = ModelFolder.open(None, TAGGER)
    settings = packaged.settings("tagging", FORMAT_VERSION)
    network = Network(
        transformer(None, settings["labels"], settings["adapter_rank"]), settings["labels"], settings["crf"]
    )
    network.load_state_dict(load_file(packaged.file(HEADS)), strict=False)
    save_tagger(network, settings, "float16", folder)
    add_dotted_pieces(folder)
