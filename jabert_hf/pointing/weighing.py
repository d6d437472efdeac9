"""From the evidence to probabilities, in two rounds. The second knows what the first made of the words around."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jabert_hf.pointing import evidence as gathered
from jabert_hf.pointing import kinds
from jabert_hf.pointing.evidence import Evidence
from jabert_hf.pointing.kinds import FAR, NEAR, after, around, before
from jabert_hf.pointing.lexicon import STEP, Hashes, look_up
from jabert_hf.runtime.network import Floats, softmax

#: So many words on either side show a scribe's habits.
HAND = 80
#: A spelling's habit is weighed by how often the scribe shows these.
ECHOES = (
    ("waw dropped", ("waw dropped", "ya dropped")),
    ("ya dropped", ("waw dropped", "ya dropped")),
    ("alif as maqsura", ("alif as maqsura",)),
    ("alif as maqsura", ("ya as maqsura",)),
    ("ya as maqsura", ("alif as maqsura",)),
    ("alif as marbuta", ("alif as marbuta", "waw dropped")),
    ("ta as marbuta", ("ta as marbuta",)),
    ("dot supplied", ("dot of the scribe",)),
    ("ghayn supplied", ("ghayn dotted",)),
    ("ghayn supplied", ("jim dotted",)),
    ("ghayn dotted", ("ghayn dotted",)),
    ("ghayn dotted", ("jim dotted",)),
)
#: These habits are also weighed by each of these circumstances of the word.
_OPEN = ("alif as maqsura", "ha as marbuta", "ta as marbuta", "ya as maqsura", "usual")
_CIRCUMSTANCES = (
    "with_article",
    "after article",
    "article follows",
    "unit follows",
    "unit before",
    "documentary around",
)


class Chances(NamedTuple):
    #: For each row of a word's spellings, its probability if the word is Arabic.
    spellings: Floats
    #: A column for each of `kinds.KINDS`.
    kinds: Floats


class Scorer(NamedTuple):
    """A linear model, beside it one hidden layer, and a weight for each cue that has shown its worth."""

    direct: Floats
    hidden: Floats
    output: Floats
    #: In order, and their weights in steps of `STEP`.
    cues: Hashes
    weights: NDArray[np.int8]

    def __call__(self, rows: Floats, cues: Hashes) -> Floats:
        remembered = look_up(self.cues, self.weights, cues).sum(1, dtype=np.float32) * STEP
        return np.asarray(rows @ self.direct + np.tanh(rows @ self.hidden) @ self.output + remembered)


class Round(NamedTuple):
    spelling: Scorer
    kind: Scorer

    def weigh(self, evidence: Evidence, earlier: Chances | None) -> Chances:
        cues, starts = evidence.cues, evidence.starts
        scores = self.spelling(spelling_rows(evidence, earlier), cues.for_spellings)[:, 0]
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), evidence.sizes))
        by_kind = self.kind(kind_rows(evidence, earlier), cues.for_kinds)
        by_kind = softmax(np.where(evidence.possible_kinds, by_kind, -np.inf))
        return Chances(odds / np.repeat(np.add.reduceat(odds, starts), evidence.sizes), by_kind)


@dataclass(frozen=True)
class Weights:
    rounds: Sequence[Round]
    #: The hash of the character model that they were fitted to.
    model: str | None

    def weigh(self, evidence: Evidence) -> Chances:
        chances = self.rounds[0].weigh(evidence, None)
        for later in self.rounds[1:]:
            chances = later.weigh(evidence, chances)
        return chances

    def save(self, path: Path) -> None:
        arrays = (array for each in self.rounds for scorer in each for array in scorer)
        np.savez_compressed(path, *arrays, model=np.array(self.model), allow_pickle=False)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as stored:
            arrays = [stored[f"arr_{number}"] for number in range(len(stored) - 1)]
            size = len(Scorer._fields)
            scorers = [Scorer(*arrays[start : start + size]) for start in range(0, len(arrays), size)]
            return cls(list(map(Round, scorers[::2], scorers[1::2])), str(stored["model"]))


def spelling_rows(evidence: Evidence, earlier: Chances | None) -> Floats:
    own = dict(zip(gathered.EVIDENCE, evidence.for_spellings.T, strict=True))
    context = [evidence.for_kinds[:, kinds.EVIDENCE.index(name)] for name in _CIRCUMSTANCES]
    if earlier is None:
        return evidence.for_spellings
    numbers = earlier.kinds[:, kinds.NUMBER]
    context += [before(numbers), after(numbers), np.sqrt(around(numbers, FAR))]
    products = [own[habit] * each for each in np.repeat(context, evidence.sizes, 1) for habit in _OPEN]
    for habit, signs in ECHOES:
        shown = np.add.reduceat(sum(own[sign] for sign in signs) * earlier.spellings, evidence.starts)
        times = 2 * HAND * around(shown * earlier.kinds[:, kinds.ARABIC], HAND)
        products.append(own[habit] * np.repeat(np.log1p(times), evidence.sizes))
    return np.column_stack([evidence.for_spellings, *products])


def kind_rows(evidence: Evidence, earlier: Chances | None) -> Floats:
    if earlier is None:
        return evidence.for_kinds
    expected = np.add.reduceat(evidence.for_spellings * earlier.spellings[:, None], evidence.starts)
    own = dict(zip(gathered.EVIDENCE, expected.T, strict=True))
    columns = [own["count"] / 3, own["stem"] / 3, own["model's doubts"] / 3, own["unlisted"]]
    for chances in earlier.kinds.T[[kinds.HEBREW, kinds.NUMBER]]:
        left, right = before(chances), after(chances)
        columns += [left, right, left * right, before(left), after(right), around(chances, NEAR), around(chances, FAR)]
    return np.column_stack([evidence.for_kinds, *columns])
