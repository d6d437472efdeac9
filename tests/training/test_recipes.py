import json

import pytest
from samples import write_recipe

from jabert_hf import JabertError
from jabert_hf.resources import PACKAGED_MODEL, TASK_MODELS, recipe_names
from jabert_hf.training.provenance import Provenance
from jabert_hf.training.recipe_files import load_recipe
from jabert_hf.training.steps import accumulation
from jabert_hf.training.tasks.masked_lm.run import plan
from jabert_hf.training.timeline import Timeline


def test_the_plan_of_the_papers_run(jabert, tmp_path):
    code, out, _ = jabert("train", "paper", "--dry-run")
    assert code == 0
    assert all(figure in out for figure in ("184M parameters", "86,010 steps", "106.58B tokens", "accumulation"))
    assert not any(tmp_path.iterdir())


def test_the_papers_schedule_runs_over_two_phases_and_restarts_for_the_third():
    rate = Timeline(load_recipe("paper").phases).learning_rate
    warm = 0.2843 * 70380
    assert rate(12999) == pytest.approx(6e-3 * 13000 / warm)
    assert rate(13000) == pytest.approx(1e-4 * 13001 / warm)
    assert rate(50000) == pytest.approx(1e-4 * (1 - 50000 / 70380) ** 0.5)
    assert rate(70380) == pytest.approx(5e-5 / (0.128 * 15630))
    assert 0 < rate(86009) < 1e-6


@pytest.mark.parametrize("name", recipe_names())
def test_every_packaged_recipe_has_a_plan(jabert, name):
    code, out, error = jabert("train", name, "--dry-run")
    if "/" in (load_recipe(name).model.start_from or ""):  # the tests are offline
        assert code == 1 and "the Hub did not give it" in error
    else:
        assert code == 0 and "M parameters" in out


def test_the_packaged_model_is_its_recipes_and_within_its_limits():
    first, *_, record = Provenance.read(PACKAGED_MODEL / "training.json", PACKAGED_MODEL / "texts.tsv").runs
    compact, finish = load_recipe("compact"), load_recipe("finish")
    assert compact.differences(type(compact).model_validate(first["recipe"])) == []
    differences = finish.differences(type(finish).model_validate(record["recipe"]))
    assert [each for each in differences if not each.startswith(("seed", "model.start_from", "model.average"))] == []
    assert (first["steps"], record["steps"]) == (Timeline(compact.phases).steps, Timeline(finish.phases).steps)
    assert record["parameters"] < 184e6 / 7
    assert sum(path.stat().st_size for path in PACKAGED_MODEL.iterdir()) < 60e6


@pytest.mark.parametrize("kind", TASK_MODELS)
def test_each_packaged_task_model_is_its_recipes(kind):
    record = json.loads((TASK_MODELS[kind] / "training.json").read_text())
    recipe = load_recipe({"tagger": "genizah-names"}.get(kind, kind))
    differences = recipe.differences(type(recipe).model_validate(record["recipe"]))
    assert [each for each in differences if "teacher" not in each] == []
    assert record["steps"] == Timeline(recipe.phases).steps


@pytest.mark.parametrize("processes", [1, 3, 4, 64])
def test_accumulation_covers_the_global_batch(processes):
    phase = load_recipe("paper").phases[2]
    count, rows = accumulation(phase, processes, 24 * 512)
    assert rows <= 24 and count * rows * processes >= 4096 > (count - 1) * 24 * processes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("phases.1.lerning_rate=1", "phases.1: unknown key 'lerning_rate' .did you mean 'learning_rate'"),
        ("phases.0.steps=0", "phases.0.steps: Input should be greater than 0"),
        ("phases.0.mix={books: 1}", "names 'books'"),
        ("phases.7.steps=1", "no place"),
        ("corpora.pgp.source=ja-genizah", "test set"),
        ("model.config.hiden_size=8", "'hiden_size'"),
        ("phases.0.length=600", "the model takes 512"),
        ("phases.0.sampled_softmax=100", "need a modernbert"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, change, message):
    with pytest.raises(JabertError, match=message):
        plan(load_recipe(write_recipe(tmp_path), [change]))


@pytest.mark.parametrize(("text", "corpora"), [("authentic", ["pgp"]), ("transliterated", ["openiti"])])
def test_the_kind_of_text_is_a_setting(tmp_path, text, corpora):
    recipe = load_recipe(write_recipe(tmp_path, text=text))
    assert recipe.corpora_of(recipe.phases[0]) == corpora


def test_a_shown_recipe_is_a_file_to_start_from(jabert, tmp_path):
    (tmp_path / "mine.yaml").write_text(jabert("show", "tiny")[1], encoding="utf-8-sig", newline="\r\n")
    assert load_recipe("mine.yaml") == load_recipe("tiny")
