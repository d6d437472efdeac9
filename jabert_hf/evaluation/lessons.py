"""Gather slots whose answers are known, each with the features of its candidates."""

import math
import random
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np
from tqdm.auto import tqdm

from jabert_hf.corpus.arrays import Array
from jabert_hf.corpus.corpus import Corpus
from jabert_hf.corpus.lexicon import counts_without
from jabert_hf.corpus.parallels import Words
from jabert_hf.errors import JabertError
from jabert_hf.evaluation.bench import FULL, NONE, SMALL, TINY, Bench, sit, without_copies
from jabert_hf.evaluation.damaging import Damaged, Page
from jabert_hf.evaluation.exercises import EXERCISES, excerpt
from jabert_hf.restoration.candidates import Candidates
from jabert_hf.restoration.damage import Text
from jabert_hf.restoration.features import Description
from jabert_hf.restoration.perceptron import Features, Perceptron, table
from jabert_hf.restoration.ranking import Scored
from jabert_hf.restoration.sitting import Means, Sitting
from jabert_hf.restoration.slots import Slot
from jabert_hf.restoration.tears import Tear

#: The share of the lessons that each index gets.
SHARES = {FULL: 0.66, NONE: 0.16, SMALL: 0.08, TINY: 0.1}
#: A damaged page gives at most so many lessons, so that a long one does not outweigh the others.
MOST = 24
#: Characters. A longer page is drawn no more often.
LONG_PAGE = 4000
#: Where pages are plenty, one with fewer wounds is not worth opening.
FEWEST = 4
#: The share of the lessons that are from a few lines, without their page.
EXCERPTS = 0.08
#: A tear is followed for so many words.
STEPS = 6
#: The network for words learns from a search's first readings, and from so many others.
FIRST, OTHERS = 18, 14

#: A document, an index, and the number of an exercise.
Origin = tuple[int, str, int]


@dataclass(frozen=True)
class Lesson:
    origin: Origin
    readings: list[Words]
    answer: Words
    names: tuple[str, ...]
    rows: Array
    slot: Features
    owners: Array
    #: The model's.
    opinion: Features

    @property
    def truth(self) -> int | None:
        return self.readings.index(self.answer) if self.answer in self.readings else None

    @property
    def description(self) -> Description:
        return Description(dict(zip(self.names, self.rows.T.astype(np.float32), strict=True)), self.slot, self.owners)


def corpus_lessons(bench: Bench, count: int, seed: int = 0) -> list[Lesson]:
    """From the training documents, each left out of the index in its turn. The model has seen them, and has no say."""
    chance, lessons = random.Random(seed), []
    for origin, sitting, slot, answer in _slots(bench, bench.training, count, chance, is_seen=True):
        candidates = Candidates(slot, sitting.evidence, None)
        if answer in candidates.readings:
            rest = candidates.readings[FIRST:]
            candidates.keep([*candidates.readings[:FIRST], *chance.sample(rest, min(OTHERS, len(rest))), answer])
            lessons.append(_lesson(origin, candidates, answer, candidates.describe(), {}))
    return lessons


def model_lessons(bench: Bench, words: Perceptron, count: int, seed: int = 0) -> list[Lesson]:
    """From the calibration half of the validation documents, which the model has not seen."""
    pages, lessons = [page for page in bench.validation if page.is_for_calibration], []
    for origin, sitting, slot, answer in _slots(bench, pages, count, random.Random(seed), is_seen=False):
        candidates = Candidates(slot, sitting.evidence, sitting.means.vocabulary)
        if candidates.readings and candidates.model:
            description = candidates.describe()
            opinion = candidates.model.features(candidates.readings, Scored.of(words, description).log_shares)
            lessons.append(_lesson(origin, candidates, answer, description, opinion))
    return lessons


def _lesson(
    origin: Origin, candidates: Candidates, answer: Words, description: Description, opinion: Features
) -> Lesson:
    names = _shared(tuple(description.words))
    rows = table(description.words, names, len(description.owners)).astype(np.float16, "C")
    slot: Features = {name: float(value) for name, value in description.slot.items()}
    return Lesson(origin, candidates.readings, answer, names, rows, slot, description.owners, opinion)


@cache
def _shared(names: tuple[str, ...]) -> tuple[str, ...]:
    """One copy for all lessons."""
    return names


def _slots(
    bench: Bench, pages: list[Page], count: int, chance: random.Random, is_seen: bool
) -> Iterator[tuple[Origin, Sitting, Slot, Words]]:
    """About `count`, shared among the indexes and the exercises. A page is drawn by its length."""
    weights = [min(len(page.document.source), LONG_PAGE) for page in pages]
    if not any(weights):
        raise JabertError("Calibration needs the training and validation documents of ja-pgp.")
    with tqdm(total=count, unit="gap", disable=None, leave=False) as progress:
        for (name, share), (number, (exercise, part)) in product(SHARES.items(), enumerate(EXERCISES)):
            wanted = math.ceil(count * share * part)
            excerpts = round(EXCERPTS * wanted)
            for page in chance.choices(pages, weights, k=3 * wanted):
                is_excerpt = wanted <= excerpts
                if is_seen:  # a copy, or the parses of thousands of pages would stay in memory
                    page = replace(page, document=replace(page.document, original=replace(page.document.original)))
                damaged = exercise(excerpt(page, chance) if is_excerpt else page, chance)
                if len(damaged.marks) < (min(FEWEST, wanted) if is_seen and not is_excerpt else 1):
                    continue
                sitting = sit(_forgetting(bench.means[name], page) if is_seen else bench.means[name], damaged)
                found = list(_questions(sitting, damaged))
                for slot, answer in chance.sample(found, size := min(len(found), MOST, wanted)):
                    yield (page.pgpid, name, number), sitting, slot, answer
                progress.update(size)
                if not (wanted := wanted - size):
                    break


def _questions(sitting: Sitting, damaged: Damaged) -> Iterator[tuple[Slot, Words]]:
    """A tear is asked word by word, as if each had been found, and last whether any more is lost."""
    answers = [damaged.answer(damage) for damage in sitting.damages]
    for number, answer in enumerate(answers):
        if answer is None:
            continue
        slot, words = sitting.slot(number), answer[0]
        if not slot.way:
            yield slot, words
            continue
        is_over = not (slot.blank and slot.blank.is_joined)
        if not is_over and (other := answers[number + slot.way]):
            is_broken = sitting.damages[number + slot.way].traces.surviving > 0
            words, is_over = (
                (words[:: slot.way] + other[0][:: slot.way][: -1 if is_broken else None])[:: slot.way],
                True,
            )
        if words or is_over:
            steps = Tear(slot).steps(words) or []
            steps += [(words, ())] if steps and words and is_over else []
            yield from ((Tear(slot).slot(before), following) for before, following in steps[:STEPS])


def _forgetting(means: Means, page: Page) -> Means:
    """As if neither the index nor the word list had ever had this page."""
    corpus = means.corpus and without_copies(means.corpus, [page])
    if corpus is not means.corpus:
        return replace(means, corpus=corpus)
    ids = means.lexicon.encode(Text(page.document).bare_words)
    holder = copy(corpus or means.lexicon)
    holder.counts = counts_without(holder.counts, ids).clip(0)
    return replace(means, corpus=holder) if isinstance(holder, Corpus) else replace(means, lexicon=holder)
