"""The wheel, used outside the checkout, and what it writes, used without it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from samples import EXAMPLE

ROOT = Path(__file__).parent.parent
STOCK = f"""
import json, sys
sys.modules["jabert_hf"] = None  # as if it were not installed
from datasets import load_dataset
from transformers import pipeline
fill = pipeline("fill-mask", model="JABERT")
rows = load_dataset("ja-homographs")["test"].num_rows
print(json.dumps([fill({EXAMPLE!r})[0]["token_str"], str(fill.model.dtype), rows]))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_restores_points_tags_exports_and_builds_offline(tmp_path):
    source, site, work = tmp_path / "source", tmp_path / "site", tmp_path / "work"
    for name in ("jabert_hf", "dataset_scripts", "metrics", "model_cards"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    pip, offline = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 100e6
    run(*pip, "install", *offline, "--target", site, wheel)
    assert {path.name for path in site.iterdir() if not path.name.endswith("-info")} == {"bin", "jabert_hf"}
    checkout = (path.relative_to(source / "jabert_hf") for path in (source / "jabert_hf").rglob("*.*"))
    assert [path for path in checkout if path.suffix != ".pyc" and not (site / "jabert_hf" / path).exists()] == []

    work.mkdir()
    options = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(site)}}
    jabert = [sys.executable, site / "bin" / "jabert"]
    assert "בקאך" in run(*jabert, "restore", EXAMPLE, **options).splitlines()[1]
    assert run(*jabert, "point", "--to", "niqqud", "-", input="ספר טוב", **options) == "סֵפֶר טוֹב"
    assert "place" in run(*jabert, "tag", "וצל כתאבך מן דמשק", **options)
    run(*jabert, "export", **options)
    run(*jabert, "build", "ja-homographs", **options)
    assert "knn_accuracy.py" in run(*jabert, "push", "lab", "metrics", "--dry-run", **options)
    assert json.loads(run(sys.executable, "-c", STOCK, cwd=work)) == ["בקאך", "torch.float32", 24]
