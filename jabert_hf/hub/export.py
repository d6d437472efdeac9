"""A model folder fit to hand on: weights, tokenizer, records and a card, and nothing else."""

import json
import shutil
from pathlib import Path
from typing import Any

from jabert_hf.cards import render_card
from jabert_hf.errors import JabertError
from jabert_hf.evaluation.published import HEADLINE, OWN_WORDS, PAPER, PAPER_WORDS
from jabert_hf.evaluation.records import load_results
from jabert_hf.evaluation.tables import MEASURES, percent
from jabert_hf.folders import replacing
from jabert_hf.resources import CALIBRATION, PACKAGED_MODEL, RESULTS, TEXTS, TRAINING_RECORD

EXAMPLE = "וצל כתאבך אטאל אללה [MASK] ואדאם עזך"
_FILES = (
    "config.json",
    "model*.safetensors*",
    "tokenizer.json",
    "tokenizer_config.json",
    TEXTS,
    TRAINING_RECORD,
    CALIBRATION,
)
#: Each corpus and its terms.
_SOURCES = {
    "ja-pgp": "Princeton Geniza Project, CC BY-NC 4.0",
    "ja-fjms": "Friedberg Judeo-Arabic Project; the rights in its editions are not stated",
    "ja-blau": "quotations from Blau's dictionary, under copyright",
    "ja-openiti": "OpenITI, transliterated from Arabic script, CC BY-NC-SA 4.0",
    "ja-rabbinic": "Sefaria, under free licences that it does not name for each file",
}


def export_model(model: Path | None, folder: Path, name: str | None = None) -> None:
    """`name` is what the card's example passes to `pipeline`: by default, the folder's."""
    source = model or PACKAGED_MODEL
    if not (source / TRAINING_RECORD).is_file():
        raise JabertError(f"{source} is not a model folder that jabert train wrote: it has no {TRAINING_RECORD}.")
    results = load_results(source)
    with replacing(folder) as new:
        for pattern in (*_FILES, *[RESULTS] * bool(results)):
            for path in source.glob(pattern):
                shutil.copyfile(path, new / path.name)
        (new / "README.md").write_text(_card(source, results, name or folder.resolve().name), encoding="utf-8")


def _card(source: Path, results: dict[str, Any], name: str) -> str:
    runs = [json.loads((source / TRAINING_RECORD).read_bytes())]
    while "started_from" in runs[0]:
        runs.insert(0, runs[0]["started_from"])
    rows = (line.split("\t", 1)[0] for line in (source / TEXTS).read_text(encoding="utf-8").splitlines()[1:])
    seen = set(rows)
    sources = {
        corpus["source"]: _SOURCES.get(corpus["source"], "the trainer's own transcriptions")
        for run in runs
        for key, corpus in run["recipe"]["corpora"].items()
        if key in seen
    }
    licence = "cc-by-nc-sa-4.0" if "ja-openiti" in sources else "cc-by-nc-4.0" if "ja-pgp" in sources else "other"
    mask = json.loads((source / "tokenizer_config.json").read_bytes())["mask_token"]
    example = EXAMPLE.replace("[MASK]", mask)
    metadata = {
        "language": ["jrb"],
        "license": licence,
        "library_name": "transformers",
        "pipeline_tag": "fill-mask",
        "tags": ["judeo-arabic", "cairo-genizah"],
        "widget": [{"text": example}],
    }
    if results:
        metadata["model-index"] = [{"name": name.split("/")[-1], "results": _model_index(results)}]
    return render_card(
        "model",
        metadata,
        name=name,
        example=example,
        runs=runs,
        sources=sources,
        licence=licence,
        config=json.loads((source / "config.json").read_bytes()),
        results=results,
        paper={"words": PAPER_WORDS, "scores": [PAPER[k] for k in HEADLINE]},
        headline=HEADLINE,
        own_words=OWN_WORDS,
        percent=percent,
    )


def _model_index(results: dict[str, Any]) -> list[dict[str, Any]]:
    def entry(task: str, dataset: str, metrics: list[tuple[str, str, float]]) -> dict[str, Any]:
        return {
            "task": {"type": task},
            "dataset": {"type": dataset, "name": dataset, "split": "test"},
            "metrics": [{"type": kind, "name": label, "value": round(value, 4)} for kind, label, value in metrics],
        }

    entries = []
    if "genizah" in results:
        metrics = [
            ("top_k_accuracy", f"top-{k}, {label}", systems["model"][f"top{k}"]["value"])
            for label, systems in results["genizah"].items()
            for k in HEADLINE
        ]
        entries.append(entry("fill-mask", "ja-genizah", metrics))
    if "homographs" in results:
        kinds = {
            "kmeans_accuracy": "clustering_accuracy",
            "ari": "adjusted_rand_index",
            "knn_accuracy": "knn_accuracy",
        }
        metrics = [(kind, f"mean {MEASURES[key]}", results["homographs"][key]) for key, kind in kinds.items()]
        entries.append(entry("feature-extraction", "ja-homographs", metrics))
    return entries
