"""A run that began on an earlier packaged model, which had four layers, ends as that model's."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from labelled_samples import conll
from safetensors.torch import load_file
from samples import prose, write_files
from transformers import AutoModelForMaskedLM, AutoTokenizer

from jabert_hf.resources import PACKAGED_MODEL

STOP = ["--set", "machine.minutes=1.0e-9"]


def save_packaged(folder, layers):
    options = {"num_hidden_layers": layers, "layer_types": ["sliding_attention"] * layers}
    AutoModelForMaskedLM.from_pretrained(PACKAGED_MODEL, **options).save_pretrained(folder)
    AutoTokenizer.from_pretrained(PACKAGED_MODEL).save_pretrained(folder)


@pytest.mark.parametrize(("recipe", "texts"), [("continue", "letters"), ("conll", "mine.conll")])
def test_it_goes_on_to_the_weights_of_an_unbroken_run(jabert, tmp_path, recipe, texts):
    write_files(tmp_path, {"letters/one.txt": prose(1, 80), "mine.conll": conll(range(20))})
    save_packaged("earlier", 4)
    train = ["train", recipe, "--texts", texts, "--set", "phases.0.steps=3", "--set", "phases.0.batch=4"]
    assert jabert(*train, "--model", "earlier", "--output", "whole")[0] == 0
    assert "after step 1." in jabert(*train, "--model", "earlier", "--output", "cut", *STOP)[2]
    stored = json.loads(Path("cut/run.json").read_bytes())
    stored["recipe"]["model"]["start_from"] = "packaged"
    Path("cut/run.json").write_text(json.dumps(stored))

    assert "Resuming after step 1" in jabert(*train, "--output", "cut")[2]
    torch.testing.assert_close(*(load_file(f"{run}/model/model.safetensors") for run in ("cut", "whole")))
    assert json.loads(Path("cut/model/config.json").read_bytes())["num_hidden_layers"] == 4
    origin = json.loads(Path("cut/model/training.json").read_bytes())["started_from"]
    assert origin["recipe"]["model"]["config"]["num_hidden_layers"] == 4 and "started_from" not in origin


def test_a_start_that_no_longer_fits_the_checkpoint_is_refused(jabert, tmp_path):
    write_files(tmp_path, {"letters/one.txt": prose(1, 80)})
    save_packaged("mine", 2)
    train = ["train", "continue", "--texts", "letters", "--model", "mine", "--set", "phases.0.batch=4"]
    assert jabert(*train, *STOP)[0] == 0
    shutil.rmtree("mine")
    save_packaged("mine", 1)
    code, _, error = jabert(*train)
    assert code == 1 and "now has another shape" in error
    assert Path("runs/continue/checkpoints/checkpoint-1/complete").exists()
