"""Pretrain a masked language model, from the corpora to a model folder."""

from collections.abc import Callable
from pathlib import Path

import torch
from transformers import AutoModelForMaskedLM, PreTrainedModel

from jabert_hf.pretraining.batches import Batches
from jabert_hf.pretraining.initialisation import build_model, model_config
from jabert_hf.pretraining.network import Network
from jabert_hf.pretraining.recipe import Recipe
from jabert_hf.pretraining.saving import save_model
from jabert_hf.pretraining.spelling import SpellingEmbeddings
from jabert_hf.pretraining.tokens import TokenStore
from jabert_hf.training import machine
from jabert_hf.training.loop import Job, Scores, Worker, claim_run, run_job
from jabert_hf.training.plan import Plan, make_plan
from jabert_hf.training.run_folder import RunFolder

#: Scores a model on a store's validation documents.
Validator = Callable[[PreTrainedModel, TokenStore], Scores]


def plan(recipe: Recipe) -> Plan:
    with torch.device("meta"):
        return make_plan(recipe, recipe.phases, AutoModelForMaskedLM.from_config(model_config(recipe)))


def prepare_run(recipe: Recipe, output: Path, data: Path) -> RunFolder:
    max_length = model_config(recipe).max_position_embeddings
    return claim_run(recipe, output, data, "jabert_hf.pretraining.prepare", max_length)


def train(recipe: Recipe, output: Path, data: Path, validate: Validator) -> Path:
    """Train to the end, and return the model's folder."""
    machine.check_rows(recipe.phases)
    run = prepare_run(recipe, output, data)

    def start(worker: Worker, is_new: bool) -> Job:
        store = TokenStore(run.tokens)
        network = build_network(recipe, store, head_start=is_new)

        def save(steps: int, folder: Path) -> Scores:
            model = network.export()
            scores = validate(model, store)
            save_model(model, recipe, store, steps, scores, folder)
            return scores

        return Job(network, Batches(recipe, store, *worker), save)

    return run_job(recipe, recipe.phases, run, start)


def build_network(recipe: Recipe, store: TokenStore, head_start: bool = True) -> Network:
    model = build_model(recipe, store, head_start)
    spelling = None
    if size := recipe.model.spelling_features:
        tokens = store.tokenizer.convert_ids_to_tokens(list(range(model.config.vocab_size)))
        spelling = SpellingEmbeddings(tokens, size, model.config.hidden_size)
    return Network(model, spelling, machine.uses_bfloat16(recipe.machine), machine.compiles(recipe.machine))
