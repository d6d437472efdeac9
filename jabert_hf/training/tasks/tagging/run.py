"""Train a tagger, from the corpora to a model folder."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForTokenClassification

from jabert_hf.folders import replacing
from jabert_hf.resources import TEXTS, VOCABULARY
from jabert_hf.runtime.stock import load_pretrained
from jabert_hf.training import machine
from jabert_hf.training.loop import Job, Scores, Worker, claim_run, run_job
from jabert_hf.training.plan import Plan, make_plan
from jabert_hf.training.run_folder import RunFolder
from jabert_hf.training.saving import write_record
from jabert_hf.training.tasks.tagging.batches import VECTORS, Batches, labels_of, load_sentences
from jabert_hf.training.tasks.tagging.encoders import BiLstm, Transformer
from jabert_hf.training.tasks.tagging.network import Labels, Network
from jabert_hf.training.tasks.tagging.recipe import BILSTM, TaggingRecipe
from jabert_hf.training.tasks.tagging.storage import save_tagger, transformer

#: Scores a model folder on a recipe's validation corpus, given the folder of the datasets.
Validator = Callable[[str, Path, Path], Scores]


def plan(recipe: TaggingRecipe) -> Plan:
    """The parameters are the encoder's, without the BiLSTM's word vectors, whose number the text decides."""
    with torch.device("meta"):
        if recipe.model.start_from == BILSTM:
            model = BiLstm({"vectors": [], "words": [], "characters": []}, recipe.word2vec.size, 1)
        else:
            model = AutoModelForTokenClassification.from_config(load_pretrained(AutoConfig, recipe.model.start_from))
    return make_plan(recipe, recipe.phases, model)


def prepare_run(recipe: TaggingRecipe, output: Path, data: Path) -> RunFolder:
    plan(recipe)
    return claim_run(recipe, output, data, "jabert_hf.training.tasks.tagging.prepare")


def train(recipe: TaggingRecipe, output: Path, data: Path, validate: Validator) -> Path:
    """Train to the end, and return the model's folder."""
    machine.check_rows(recipe.phases)
    run = prepare_run(recipe, output, data)

    def start(worker: Worker, is_new: bool) -> Job:
        corpora, is_bilstm = load_sentences(run.tokens), recipe.model.start_from == BILSTM
        labels = labels_of(recipe, corpora)
        bfloat16 = machine.uses_bfloat16(recipe.machine) and not is_bilstm
        options = recipe.model.model_dump(include={"crf", "dropout", "word_loss"})
        network = Network(_encoder(recipe, labels, run), labels, bfloat16=bfloat16, **options)
        batches = Batches(recipe, corpora, network, *worker)
        settings = recipe.model_dump(include={"layer", "punctuation"}) | {
            "labels": labels,
            "window": max(phase.length for phase in recipe.phases),
            "crf": recipe.model.crf,
            "adapter_rank": recipe.model.adapter_rank,
            "vector_size": recipe.word2vec.size * is_bilstm,
        }

        def save(steps: int, folder: Path) -> Scores:
            with replacing(folder) as new:
                save_tagger(network, settings, recipe.model.save_as, new)
                shutil.copyfile(run.tokens / TEXTS, new / TEXTS)
                scores = validate(recipe.validation, new, data) if recipe.validation else {}
                parameters = sum(weight.numel() for weight in network.parameters())
                write_record(new, recipe, steps, batches.timeline.tokens(steps), parameters, scores)
            return scores

        return Job(network, batches, save)

    return run_job(recipe, recipe.phases, run, start)


def _encoder(recipe: TaggingRecipe, labels: Labels, run: RunFolder) -> Transformer | BiLstm:
    torch.manual_seed(recipe.seed)
    if recipe.model.start_from != BILSTM:
        return transformer(recipe.model.start_from, labels, recipe.model.adapter_rank, run)
    vocabulary = json.loads((run.tokens / VOCABULARY).read_bytes())
    encoder = BiLstm(vocabulary, recipe.word2vec.size, len(labels.get("entities", "O")), recipe.model.dropout)
    encoder.vectors.weight[1:] = torch.from_numpy(np.load(run.tokens / VECTORS))
    return encoder
