"""From a recipe's corpora to the sentences that training reads, and the BiLSTM's word vectors."""

import json
import logging
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np

from jabert_hf.errors import JabertError
from jabert_hf.folders import replacing
from jabert_hf.resources import TEXTS, VOCABULARY
from jabert_hf.training.provenance import write_texts
from jabert_hf.training.tasks.tagging.batches import SENTENCES, VECTORS, Corpora, labels_of
from jabert_hf.training.tasks.tagging.examples import Example, read_examples
from jabert_hf.training.tasks.tagging.passages import labelled_passages
from jabert_hf.training.tasks.tagging.recipe import BILSTM, GENIZAH, Corpus, TaggingRecipe
from jabert_hf.training.tasks.tagging.self_training import genizah_examples
from jabert_hf.training.tasks.tagging.word_vectors import word_vectors

logger = logging.getLogger(__name__)


def prepare(recipe: TaggingRecipe, data: Path, folder: Path) -> None:
    corpora = {name: _read(corpus, recipe, data) for name, corpus in recipe.corpora.items()}
    for head, labels in labels_of(recipe, corpora).items():
        if head != "topics" and len(labels) == 1:
            raise JabertError(f"The corpora have no {head} to learn: every tag is O.")
    if recipe.validation and recipe.validation != GENIZAH:  # a fault in it should not wait for the end of training
        list(read_examples(recipe.validation, "validation", data))
    sizes = {name: sum(len(example.words) for example in examples) for name, examples in corpora.items()}
    for name, size in sizes.items():
        logger.info("%s: %s tokens in %s sentences", name, f"{size:,}", f"{len(corpora[name]):,}")
    with replacing(folder) as new:
        stored = {name: list(map(asdict, examples)) for name, examples in corpora.items()}
        (new / SENTENCES).write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")
        write_texts(new / TEXTS, ((name, Path(recipe.corpora[name].source).name, size) for name, size in sizes.items()))
        if recipe.model.start_from == BILSTM:
            _write_vocabulary(recipe, corpora, data, new)


def _read(corpus: Corpus, recipe: TaggingRecipe, data: Path) -> list[Example]:
    found: Iterator[Example]
    if corpus.passages:
        found = (Example(each.document[each.place], each.tags, [], {}) for each in labelled_passages(data))
    elif corpus.source == GENIZAH:
        found = genizah_examples(data, corpus.teacher)
    else:
        found = read_examples(corpus.source, "train", data)
    if corpus.source == GENIZAH:
        length = max(phase.length for phase in recipe.phases)
        found = (stretch for example in found for stretch in example.stretches(length))
    read = (example.read_as(recipe.layer, recipe.punctuation, recipe.types) for example in found)
    examples = [example for example in read if example.words]
    if not examples:
        raise JabertError(f"{corpus.source} has no words in Hebrew or Arabic script.")
    for head in recipe.heads:
        if not any(getattr(example, head) for example in examples):
            raise JabertError(f"{corpus.source} has no {head}, which the recipe's heads ask for.")
    # A smaller share is a part of every larger one, as a learning curve needs.
    random.Random(recipe.seed).shuffle(examples)
    return examples[: max(1, round(corpus.share * len(examples)))]


def _write_vocabulary(recipe: TaggingRecipe, corpora: Corpora, data: Path, folder: Path) -> None:
    vectors = word_vectors(recipe.layer, recipe.word2vec, data)
    counts = Counter(word for examples in corpora.values() for example in examples for word in example.words)
    vocabulary = {
        "vectors": list(vectors.index_to_key),
        "words": sorted(word for word, count in counts.items() if count > 1),
        "characters": sorted({character for word in counts for character in word}),
    }
    (folder / VOCABULARY).write_text(json.dumps(vocabulary, ensure_ascii=False), encoding="utf-8")
    # At one length, so that rare words count as much as common ones.
    np.save(folder / VECTORS, vectors.get_normed_vectors() * np.sqrt(recipe.word2vec.size) / 2)
