"""Scores kept in a model's folder, tied to the weights that gave them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from jabert_hf.evaluation.published import HEADLINE, TRIGRAM
from jabert_hf.folders import add_file, checksum
from jabert_hf.resources import RESULTS

FORMAT_VERSION = 1


def load_results(folder: Path) -> dict[str, Any]:
    """The saved scores by benchmark. There are none if the weights have changed since."""
    stored = json.loads((folder / RESULTS).read_bytes()) if (folder / RESULTS).is_file() else {}
    return dict(stored["benchmarks"]) if stored.get("weights") == _weights_digest(folder) else {}


def save_result(result: dict[str, Any], name: str, folder: Path) -> None:
    """Keep the part of a result that concerns the model `name`."""
    if result["benchmark"] == "genizah":
        keys = ["words", *(f"top{k}" for k in HEADLINE)]
        scores = {
            label: {
                role: {key: systems[system][key] for key in keys}
                for role, system in (("model", name), ("trigram", TRIGRAM))
                if system in systems
            }
            for label, systems in result["sets"].items()
            if name in systems
        }
    elif result["benchmark"] == "homographs":
        scores = result["models"][name]["mean"]
    else:
        earlier = load_results(folder).get(result["benchmark"], {})
        scores = earlier | {label: systems[name] for label, systems in result["sets"].items()}
    write_results(load_results(folder) | {result["benchmark"]: scores}, folder)


def write_results(benchmarks: dict[str, Any], folder: Path) -> None:
    record = {"format": FORMAT_VERSION, "weights": _weights_digest(folder), "benchmarks": benchmarks}
    add_file(folder, RESULTS, json.dumps(record, indent=1) + "\n")


def _weights_digest(folder: Path) -> str:
    return hashlib.sha256(" ".join(map(checksum, sorted(folder.glob("*.safetensors")))).encode()).hexdigest()
