"""The model reads each letter by itself. This decides whole words: their kind, and their spelling in Arabic script."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import log
from operator import itemgetter

import numpy as np

from jabert_hf.pointing import kinds
from jabert_hf.pointing.cues import Edge
from jabert_hf.pointing.evidence import Evidence, Witness
from jabert_hf.pointing.kinds import number_of
from jabert_hf.pointing.letters import Letters
from jabert_hf.pointing.lexicon import packaged_lexicon
from jabert_hf.pointing.outcomes import Decision, Outcome, Parts
from jabert_hf.pointing.spellings import Spelling, joined, signs_of
from jabert_hf.pointing.weighing import Chances, Weights
from jabert_hf.resources import ARABIC_WEIGHTS
from jabert_hf.runtime.network import Floats, windows
from jabert_hf.text import arabic
from jabert_hf.text.script import ELLIPSIS, has_hebrew

#: Less likely outcomes are dropped.
NEGLIGIBLE = 0.02
#: In placing hamza on an alif, what the books' counts weigh beside the model, which sees the context.
BOOKS_ON_HAMZA = 0.5
#: So many words are weighed at once, which bounds the memory.
WINDOW = 20_000


class Decoder:
    def __init__(self, witness: Witness, weights: Weights) -> None:
        self.witness, self.weights = witness, weights

    def decide(self, source: str, reading: Letters, outputs: Floats) -> Iterator[Decision]:
        """For each word of the reading, from the model's outputs for its letters."""
        forms, edges, borders = words_of(source, reading)
        for seen, own in windows(len(forms), WINDOW):
            first, last = borders[seen.start], borders[min(seen.stop, len(forms))]
            evidence = self.witness.gather(forms[seen], edges[seen], outputs[first:last])
            yield from decisions(evidence, self.weights.weigh(evidence), first)[own]


@cache
def packaged_decoder() -> Decoder:
    return Decoder(Witness(packaged_lexicon()), Weights.load(ARABIC_WEIGHTS))


def words_of(source: str, reading: Letters) -> tuple[list[str], list[int], list[int]]:
    """The forms, the `Edge`s of each, and where each starts among the letters, with their number last."""
    tokens, letters = ["", *reading.text.split(), ""], reading.letters
    places = [place for place, token in enumerate(tokens) if has_hebrew(token)]
    forms = [tokens[place] for place in places]
    borders = list(accumulate((len(signs_of(form)) for form in forms), initial=0))
    spaces = (source[letters[x - 1].offset : letters[x].offset] for x in borders[1:-1])
    breaks = np.array([True, *("\n" in each or "\r" in each for each in spaces), True])[: len(forms) + 1]
    holes = np.array([(ELLIPSIS in tokens[x - 1][-1:], ELLIPSIS in tokens[x + 1][:1]) for x in places], bool)
    edges = Edge.LINE_BEFORE.value * breaks[:-1] + Edge.LINE_AFTER.value * breaks[1:]
    return forms, (edges + holes.reshape(-1, 2) @ [Edge.HOLE_BEFORE, Edge.HOLE_AFTER]).tolist(), borders


def decisions(evidence: Evidence, chances: Chances, offset: int = 0) -> list[Decision]:
    """The likeliest kind, and for Arabic its likeliest spelling."""
    of_spellings = (chances.spellings * chances.kinds[:, kinds.ARABIC].repeat(evidence.sizes)).tolist()
    words = zip(evidence.forms, pairwise(evidence.borders), evidence.spellings, evidence.starts.tolist(), strict=True)
    found = []
    for (form, (start, end), options, first), of_kind in zip(words, chances.kinds.tolist(), strict=True):
        own = of_spellings[first : first + len(options)]
        kind, best = of_kind.index(max(of_kind)), own.index(max(own))
        decided = best if kind == kinds.ARABIC else len(own) + (kind == kinds.NUMBER)
        own += of_kind[kinds.HEBREW], of_kind[kinds.NUMBER]
        ranked = [(decided, own[decided])]
        if own[decided] < 1 - NEGLIGIBLE:
            rivals = (each for each in enumerate(own) if each[1] >= NEGLIGIBLE and each[0] != decided)
            ranked += sorted(rivals, key=itemgetter(1), reverse=True)
        outcomes: list[tuple[Outcome, float]] = []
        for index, chance in ranked:
            if index < len(options):
                outcomes.append((_with_hamzas(options[index], evidence.alifs, start), chance))
            else:
                outcomes.append((number_of(form) if index > len(options) else None, chance))
        found.append(Decision(offset + start, offset + end, of_kind[kinds.HEBREW], outcomes))
    return found


def _with_hamzas(spelling: Spelling, alifs: Floats, start: int) -> Parts:
    """Its alifs as the books print them, and as the model has them where the books differ or are silent."""
    parts, printed = spelling.parts, spelling.printed
    if len(printed) == 1:
        return _as_printed(parts, next(iter(printed)))
    places = [place for place, part in enumerate(parts) if part[0] == arabic.ALIF]
    chances = {place: dict(zip(arabic.ALIFS, alifs[start + place].tolist(), strict=True)) for place in places}
    if not printed:
        own = [max(row, key=row.__getitem__) + x[1:] if (row := chances.get(i)) else x for i, x in enumerate(parts)]
        return tuple(own) if arabic.is_possible(joined(own)) else parts

    def score(word: str) -> float:
        own = _as_printed(parts, word)
        return float(sum(chances[place][own[place][0]] for place in places) + BOOKS_ON_HAMZA * log(printed[word]))

    return _as_printed(parts, max(printed, key=score))


@lru_cache(1 << 16)
def _as_printed(parts: Parts, word: str) -> Parts:
    letters = iter(word)
    return tuple("".join([sign if sign == arabic.NOTHING else next(letters) for sign in part]) for part in parts)
