"""What helps on a small, fixed corpus, and on a machine that is lent for minutes."""

import json
import resource
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from samples import write_recipe
from transformers import AutoModelForMaskedLM

from jabert_hf.cli import main
from jabert_hf.training.recipe_files import load_recipe
from jabert_hf.training.run_folder import RunFolder
from jabert_hf.training.tasks.masked_lm.run import build_network
from jabert_hf.training.tasks.masked_lm.selection import STRETCH, keep_resembling
from jabert_hf.training.tasks.masked_lm.tokens import TokenStore
from jabert_hf.training.tasks.masked_lm.warm_start import warm_model

PHASE = {"batch": 6, "length": 16, "learning_rate": 0.01}
SMALL = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}


def _phases(steady):
    return [
        {"name": "steady", "steps": steady, **PHASE, "schedule": {"decay": "none"}},
        {"name": "cooldown", "steps": 3, **PHASE, "schedule": {"decay": "linear"}},
    ]


def _recipe(folder, steady=1, **changes):
    folder.mkdir(exist_ok=True)
    values = {"model": {"architecture": "modernbert", "config": SMALL}, "phases": _phases(steady)}
    return write_recipe(folder, **values | changes)


def _weights(run):
    return load_file(run / "model" / "model.safetensors")


@pytest.fixture(scope="module")
def pair(data, tmp_path_factory):
    """Two models with one tokenizer."""
    home = tmp_path_factory.mktemp("pair")
    second = {"seed": 1, "tokenizer": None, "tokenizer_from": str(home / "a" / "model")}
    for name, changes in (("a", {}), ("b", second)):
        with pytest.raises(SystemExit, match="0"):
            main(["train", str(_recipe(home, **changes)), "--data", str(data), "--output", str(home / name)])
    return home / "a", home / "b"


def test_a_run_that_is_stopped_and_cooled_down_ends_as_the_shorter_recipe_does(jabert, data, pair, tmp_path):
    train = ["train", _recipe(tmp_path, steady=500), "--data", data, "--output", "run"]
    assert "no checkpoint" in jabert(*train, "--cool-down")[2]
    assert "The time is up after step 1." in jabert(*train, "--set", "machine.minutes=1.0e-9")[2]
    messages = jabert(*train, "--cool-down", "--set", "machine.minutes=1.0e-9")[2]
    assert "ends after 1 of its 500 steps" in messages and "The time is up after step 2." in messages
    code, _, messages = jabert(*train)
    assert code == 0 and "loss_ja-pgp" in messages and "loss_seen_pgp" in messages
    torch.testing.assert_close(_weights(tmp_path / "run"), _weights(pair[0]), atol=0, rtol=0)
    assert json.loads((tmp_path / "run" / "model" / "training.json").read_bytes())["steps"] == 4


@pytest.mark.parametrize("width", [32, 48])
def test_a_start_from_the_mean_with_more_or_wider_layers_computes_what_the_mean_does(pair, tmp_path, width):
    a, b = (str(run / "model") for run in pair)
    mean, deeper = (
        warm_model(
            load_recipe(_recipe(tmp_path, tokenizer=None, model={"start_from": a, "average_with": [b]} | more)).model
        )
        for more in ({}, {"layers": [0, 1, 1], "config": {"intermediate_size": width}})
    )
    name = "model.layers.1.mlp.Wi.weight"
    torch.testing.assert_close(mean.state_dict()[name], (_weights(pair[0])[name] + _weights(pair[1])[name]) / 2)
    ids = torch.arange(10, 22)[None]
    assert (deeper.config.num_hidden_layers, deeper.config.intermediate_size) == (3, width)
    torch.testing.assert_close(deeper.eval()(ids).logits, mean.eval()(ids).logits)


def test_a_trained_model_cannot_be_made_narrower(jabert, data, pair, tmp_path):
    model = {"start_from": str(pair[0] / "model"), "config": {"intermediate_size": 16}}
    code, _, message = jabert("train", _recipe(tmp_path, tokenizer=None, model=model), "--data", data)
    assert code == 1 and "can only widen" in message


def test_spelling_features_do_not_change_the_model_that_a_run_starts_from(pair, tmp_path):
    start = pair[0] / "model"
    recipe = load_recipe(_recipe(tmp_path, tokenizer=None, model={"start_from": str(start), "spelling_features": 64}))
    network = build_network(recipe, TokenStore(RunFolder(pair[0]).tokens))
    torch.testing.assert_close(network.export().state_dict(), AutoModelForMaskedLM.from_pretrained(start).state_dict())


def test_a_student_comes_closer_to_its_teacher(jabert, data, pair, tmp_path):
    start, teacher = (run / "model" for run in pair)
    phases = [each | {"masking": {"rate": 0.4, "swapped": 0.2}} for each in _phases(30)]
    lessons = {"teachers": [str(teacher)], "weight": 1}
    recipe = _recipe(tmp_path, tokenizer=None, model={"start_from": str(start)}, distillation=lessons, phases=phases)
    assert jabert("train", recipe, "--data", data, "--output", "run")[0] == 0
    ids = torch.arange(10, 24)[None].index_fill(1, torch.tensor([3, 8]), 4)
    before, after, taught = (
        AutoModelForMaskedLM.from_pretrained(folder)(ids).logits[0, [3, 8]].log_softmax(-1)
        for folder in (start, tmp_path / "run" / "model", teacher)
    )
    assert (taught.exp() * (taught - after)).sum() < (taught.exp() * (taught - before)).sum() / 2
    assert str(pair[1].parent) not in (tmp_path / "run" / "model" / "training.json").read_text()


def test_the_stretches_that_are_most_like_the_other_corpus_are_kept(tmp_path):
    tokens = np.repeat(np.array([7, 8, 7, 8], np.uint16), STRETCH)
    tokens.tofile(tmp_path / "large.bin")
    np.save(tmp_path / "large.npy", np.bincount(tokens, minlength=9))
    np.save(tmp_path / "letters.npy", np.bincount([8] * 50, minlength=9))
    keep_resembling(tmp_path / "large.bin", tmp_path / "letters.bin", 0.5, np.uint16, separator=3)
    assert np.fromfile(tmp_path / "large.bin", np.uint16).tolist() == [3, *[8] * STRETCH] * 2
    assert np.load(tmp_path / "large.npy").tolist() == [0, 0, 0, 2, 0, 0, 0, 0, 2 * STRETCH]


WITH_WORKERS = """
from jabert_hf.cli import main
from jabert_hf.training import loop
arguments = loop.TrainingArguments
loop.TrainingArguments = lambda **given: arguments(**given | {"dataloader_num_workers": 1})
main()
"""


def test_a_step_of_many_micro_batches_comes_from_a_worker_within_the_limit_of_open_files(data, tmp_path):
    phases = [{"name": "wide", "steps": 1, **PHASE, "batch": 60, "schedule": {}}]
    recipe = _recipe(tmp_path, phases=phases, machine={"micro_batch_tokens": 16})
    command = [sys.executable, "-c", WITH_WORKERS, "train", recipe, "--data", data, "--output", tmp_path / "run"]
    subprocess.run(command, check=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    assert RunFolder(tmp_path / "run").model.exists()
