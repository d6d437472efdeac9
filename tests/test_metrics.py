import doctest
import shutil
from pathlib import Path

import evaluate
import pytest

from jabert_hf.hub.repositories import METRICS

ROOT = Path(__file__).parent.parent


def load(name, folder=ROOT / "metrics"):
    return evaluate.load(str(folder / name))


@pytest.mark.parametrize("name", METRICS)
def test_the_example_on_the_card_is_right(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.testfile(f"metrics/{name}/README.md", module_relative=False) == (0, 3)


@pytest.mark.parametrize("name", METRICS)
def test_empty_or_mismatched_input_is_refused(name, tmp_path):
    shutil.copytree(ROOT / "metrics" / name, tmp_path / name)
    with pytest.raises(ValueError, match="at least"):
        load(name, tmp_path).compute(predictions=[], references=[])
    prediction, reference = {"top_k_accuracy": (["a"], "a"), "knn_accuracy": ([1.0], 1)}.get(name, (1, 1))
    with pytest.raises(ValueError, match="Mismatch in the number"):
        load(name, tmp_path).compute(predictions=[prediction] * 3, references=[reference] * 2)


def test_two_clusters_cannot_take_the_same_label():
    score = load("clustering_accuracy").compute(predictions=[0, 0, 1, 1, 2], references=[5, 5, 5, 5, 6])
    assert score == {"clustering_accuracy": 0.6}


def test_an_item_is_not_its_own_neighbour():
    score = load("knn_accuracy").compute(predictions=[[1, 0], [1, 0.1], [0, 1]], references=[1, 2, 1], k=1)
    assert score == {"knn_accuracy": 0}
