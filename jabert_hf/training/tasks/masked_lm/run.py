"""Pretrain a masked language model, from the corpora to a model folder."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, PreTrainedModel

from jabert_hf.errors import JabertError
from jabert_hf.runtime.stock import load_pretrained
from jabert_hf.training import machine
from jabert_hf.training.loop import Job, Scores, Worker, claim_run, run_job
from jabert_hf.training.plan import Plan, make_plan
from jabert_hf.training.resuming import keep_depth
from jabert_hf.training.run_folder import RunFolder
from jabert_hf.training.tasks.masked_lm.batches import Batches
from jabert_hf.training.tasks.masked_lm.initialisation import build_model, model_config
from jabert_hf.training.tasks.masked_lm.losses import losses
from jabert_hf.training.tasks.masked_lm.network import Network, has_fast_pass
from jabert_hf.training.tasks.masked_lm.recipe import Recipe
from jabert_hf.training.tasks.masked_lm.saving import save_model
from jabert_hf.training.tasks.masked_lm.spelling import SpellingEmbeddings
from jabert_hf.training.tasks.masked_lm.tokens import TokenStore

#: Scores a model on a store's validation documents.
Validator = Callable[[PreTrainedModel, TokenStore], Scores]


def plan(recipe: Recipe) -> Plan:
    with torch.device("meta"):
        return make_plan(recipe, recipe.phases, AutoModelForMaskedLM.from_config(model_config(recipe)))


def prepare_run(recipe: Recipe, output: Path, data: Path) -> RunFolder:
    max_length = model_config(recipe).max_position_embeddings
    return claim_run(recipe, output, data, "jabert_hf.training.tasks.masked_lm.prepare", max_length)


def train(recipe: Recipe, output: Path, data: Path, validate: Validator) -> Path:
    """Train to the end, and return the model's folder."""
    machine.check_rows(recipe.phases)
    run = prepare_run(recipe, output, data)

    def start(worker: Worker, is_new: bool) -> Job:
        store = TokenStore(run.tokens)
        network = build_network(recipe, store, head_start=is_new)
        keep_depth(network.model, run)

        def save(steps: int, folder: Path) -> Scores:
            model = network.export()
            scores = validate(model, store) | measure()
            save_model(model, recipe, store, steps, scores, folder)
            return scores

        def measure() -> Scores:
            return losses(network.export(), recipe, store)

        return Job(network, Batches(recipe, store, *worker), save, measure)

    return run_job(recipe, recipe.phases, run, start)


def build_network(recipe: Recipe, store: TokenStore, head_start: bool = True) -> Network:
    model = build_model(recipe, store, head_start)
    spelling = None
    if size := recipe.model.spelling_features:
        tokens = store.tokenizer.convert_ids_to_tokens(list(range(model.config.vocab_size)))
        spelling = SpellingEmbeddings(tokens, size, model.config.hidden_size)
        if head_start and recipe.model.start_from:
            counts = sum(store.counts(name) for name in store.shares(recipe, recipe.phases[0]))
            spelling.take_share(model.get_input_embeddings().weight, np.asarray(counts))
    options = machine.uses_bfloat16(recipe.machine), machine.compiles(recipe.machine)
    network = Network(model, spelling, *options)
    if recipe.distillation:
        teachers = [Network(load_teacher(name, store), None, *options) for name in recipe.distillation.teachers]
        network.learn_from(teachers, recipe.distillation.weight)
    return network


def load_teacher(name: str, store: TokenStore) -> PreTrainedModel:
    model = load_pretrained(AutoModelForMaskedLM, name, dtype=torch.float32)
    if not has_fast_pass(model.config) or load_pretrained(AutoTokenizer, name).vocab != store.tokenizer.vocab:
        raise JabertError(f"The teacher {name} has to be a modernbert with the tokenizer of this run.")
    return model.to(machine.device())
