"""Make what decides whole words in Arabic script: count its lexicon, and fit the weights of its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jabert_hf.pointing.evidence import Evidence, Witness
from jabert_hf.pointing.kinds import KINDS
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER, Lexicon
from jabert_hf.pointing.model import CharacterModel
from jabert_hf.pointing.spellings import key_of
from jabert_hf.pointing.weighing import Chances, Round, Weights, kind_rows, spelling_rows
from jabert_hf.resources import ARABIC_LEXICON, ARABIC_WEIGHTS
from jabert_hf.text.script import ELLIPSIS
from jabert_hf.training.tasks.pointing import decoder_examples as shown
from jabert_hf.training.tasks.pointing.choices import Choices, fit_scorer
from jabert_hf.training.tasks.pointing.decoder_examples import AS_ARABIC, Passage
from jabert_hf.training.tasks.pointing.lexicon import Counts, read_glossary

#: What a word of FJMS weighs beside others. It takes a Hebrew noun with the Arabic article for Arabic.
QUOTING_WEIGHT = 0.4
#: A labelled document is shown under a lexicon that has counted only the other folds.
FOLDS = 5
#: For each round, the hidden units for spellings and for kinds. The last round also has weights for cues.
HIDDEN = ((0, 0), (16, 24))


class Example(NamedTuple):
    evidence: Evidence
    right: list[set[str]]
    weight: float


def make_decoder(data: Path, lexicon: Path = ARABIC_LEXICON, weights: Path = ARABIC_WEIGHTS) -> None:
    """By default in place of the packaged files. The weights are fitted to the packaged character model."""
    glossary, model = read_glossary(), CharacterModel("arabic")
    counts = Counts(data, glossary)
    documents = [each for part in ("train", "tune") for each in shown.document_passages(part, model, data)]
    whole = counts.lexicon(glossary, _readings(documents))
    examples = [
        *_examples(shown.aligned_passages(model, data), whole),
        *_examples(shown.printed_passages(model, data), whole),
        *_examples(shown.quoting_passages(model, data), whole, QUOTING_WEIGHT),
    ]
    for fold in range(min(FOLDS, len(documents))):
        others = (each for number, each in enumerate(documents) if number % FOLDS != fold)
        examples += _examples(documents[fold::FOLDS], counts.lexicon(glossary, _readings(others)))
    rounds = fit_rounds(examples)
    whole.save(lexicon)
    Weights(rounds, model.folder.fingerprint).save(weights)


def _readings(documents: Iterable[Passage]) -> dict[str, Counter[str]]:
    """A document's further uses of a word count for little, since they are one scribe's and one labeller's."""
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for each in documents:
        words = ((form, right) for form, right in zip(each.forms, each.right, strict=True) if ELLIPSIS not in form)
        for (key, reading), times in Counter((key_of(form), x) for form, right in words for x in right).items():
            readings[key][reading] += times.bit_length()
    return readings


def _examples(passages: Iterable[Passage], lexicon: Lexicon, weight: float = 1) -> list[Example]:
    witness = Witness(lexicon)
    return [Example(witness.gather(x.forms, x.edges, x.outputs), x.right, weight) for x in passages]


def fit_rounds(examples: Sequence[Example]) -> list[Round]:
    """By the likelihood of the right outcomes, which is what makes the probabilities calibrated."""
    rounds: list[Round] = []
    for for_spellings, for_kinds in HIDDEN:
        earlier = [Weights(rounds, None).weigh(each.evidence) if rounds else None for each in examples]
        # What an earlier round had learnt by heart would look too sure to the next.
        has_cues = len(rounds) + 1 == len(HIDDEN)
        spelling = fit_scorer(list(map(_spelling_choices, examples, earlier)), for_spellings, 1, has_cues)
        kind = fit_scorer(list(map(_kind_choices, examples, earlier)), for_kinds, len(KINDS), has_cues)
        rounds.append(Round(spelling, kind))
    return rounds


def _spelling_choices(example: Example, earlier: Chances | None) -> Choices:
    evidence, is_right = example.evidence, []
    is_arabic = np.array([bool(right - {AS_HEBREW, AS_NUMBER, AS_ARABIC}) for right in example.right])
    for options, right in zip(evidence.spellings, example.right, strict=True):
        own = [each.word in right for each in options]
        is_right += [*own, not any(own)]
    kept, sizes = is_arabic.repeat(evidence.sizes), evidence.sizes[is_arabic]
    rows, weights = spelling_rows(evidence, earlier)[kept], np.full(len(sizes), example.weight, np.float32)
    cues = evidence.cues.for_spellings[kept]
    return Choices(rows, cues, sizes, weights, np.ones(len(rows), bool), np.array(is_right)[kept])


def _kind_choices(example: Example, earlier: Chances | None) -> Choices:
    possible = example.evidence.possible_kinds
    is_right = possible & [[bool(x - {AS_HEBREW, AS_NUMBER}), AS_HEBREW in x, AS_NUMBER in x] for x in example.right]
    kept = is_right.any(1)
    rows = kind_rows(example.evidence, earlier)[kept]
    sizes, weights = np.full(len(rows), len(KINDS)), np.full(len(rows), example.weight, np.float32)
    cues = example.evidence.cues.for_kinds[kept]
    return Choices(rows, cues, sizes, weights, possible[kept].ravel(), is_right[kept].ravel())
