"""All that is known about the words of a text, from the character model and from the lexicon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

from jabert_hf.pointing import spellings
from jabert_hf.pointing.cues import Cues, cues_of
from jabert_hf.pointing.kinds import Judge, possible_kinds
from jabert_hf.pointing.lexicon import PHRASE, Lexicon, pair_hashes, word_hash
from jabert_hf.pointing.outcomes import Parts
from jabert_hf.pointing.schemes import Arabic
from jabert_hf.pointing.spellings import COLUMNS, Speller, Spelling, joined, key_of, signs_of, undoubled
from jabert_hf.runtime.network import Floats, Ids
from jabert_hf.text import arabic

#: The last marks a word's last row, which stands for the spellings that were not thought of.
EVIDENCE = (*spellings.EVIDENCE, "model", "model's doubts", "word before", "word after", "phrase", "unlisted")
#: The model never saw some habits of scribes, so its probability of a letter counts as at least this, and that.
FLOORS = (1e-4, 0.03)
#: A letter's second reading is proposed if it is this likely, for at most so many letters of a word.
RUNNER_UP, RUNNERS_UP = 0.1, 3
#: A word that the model holds this likely to be Hebrew is not looked up as Arabic, unless the glossary has it.
SURELY_HEBREW = 0.999

_ALIFS = [arabic.OUTPUTS.index(alif) for alif in arabic.ALIFS]
_PARTS = [letter + addition for letter in arabic.OUTPUTS for addition in arabic.ADDITIONS]


@dataclass(frozen=True)
class Evidence:
    forms: Sequence[str]
    #: Where each word's letters start among the text's, and last their number.
    borders: list[int]
    spellings: list[list[Spelling]]
    #: Rows of `EVIDENCE`: one for each of a word's spellings, and one more.
    for_spellings: Floats
    #: How many rows each word has.
    sizes: Ids
    #: A row of `kinds.EVIDENCE` for each word.
    for_kinds: Floats
    possible_kinds: NDArray[np.bool_]
    #: A row of hashes for each row of `for_spellings`, and for each word.
    cues: Cues
    #: For each letter, the model's log-probability of each of the alifs.
    alifs: Floats

    @property
    def starts(self) -> Ids:
        return np.cumsum(self.sizes) - self.sizes


class Witness:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._speller = Speller(lexicon)
        self._judge = Judge(self._speller)
        self._options = lru_cache(1 << 16)(self._spellings)

    def gather(self, forms: Sequence[str], edges: Sequence[int], outputs: Floats) -> Evidence:
        """`outputs` has the model's probabilities for the letters of these words."""
        signs = list(map(signs_of, forms))
        borders = list(accumulate(map(len, signs), initial=0))
        chances = outputs[:, Arabic.letters] + 1e-12
        chances *= np.frombuffer(b"".join(map(_allowed, forms)), bool).reshape(chances.shape)
        chances /= chances.sum(1, keepdims=True)
        alifs = np.log(chances[:, _ALIFS] + FLOORS[0])
        chances[:, _ALIFS] = np.outer(chances[:, _ALIFS].sum(1), [1, 0, 0, 0])
        additions = outputs[:, Arabic.additions]
        hebrew = (np.add.reduceat(outputs[:, 0], borders[:-1]) / np.diff(borders)).astype(np.float32)
        proposals = _proposals(borders, chances, additions)
        found = list(map(self._options, forms, proposals, (hebrew > SURELY_HEBREW).tolist()))

        flat = list(chain.from_iterable(found))
        counts = np.fromiter(map(len, found), np.int64)
        words = np.repeat(np.arange(len(forms)), counts)
        lengths = 2 * np.diff(borders)[words]
        cells = np.fromiter(chain.from_iterable(each.cells for each in flat), np.intp)
        read = np.hstack([chances, additions]).ravel()[cells + np.repeat(COLUMNS * np.array(borders)[words], lengths)]
        model = [np.add.reduceat(np.log(np.maximum(read, floor)), np.cumsum(lengths) - lengths) for floor in FLOORS]
        hashes = np.array([each.hash for each in flat], np.uint32)
        keys = np.array([0, *map(_key_hash, forms), 0], np.uint32)
        phrases = self._lexicon.in_phrases(list(map(key_of, forms)))
        phrased = np.zeros(len(forms), np.uint32)
        phrased[list(phrases)] = list(map(word_hash, phrases.values()))
        before = self._lexicon.support(pair_hashes(hashes, keys[words], is_before=True))
        after = self._lexicon.support(pair_hashes(hashes, keys[words + 2], is_before=False))
        own = np.frombuffer(b"".join([each.evidence for each in flat]), np.float32).reshape(len(flat), -1)
        rows = np.zeros((len(flat) + len(forms), len(EVIDENCE)), np.float32)
        rows[:, -1] = 1
        context = before, after, PHRASE * (hashes == phrased[words])
        rows[np.arange(len(flat)) + words] = np.column_stack([own, *model, *context, np.zeros(len(flat))])
        for_kinds = self._judge.evidence(forms, hebrew, edges, phrases)
        possible = np.array(list(map(possible_kinds, forms)))
        cues = cues_of(forms, edges, flat, words)
        cues = cues._replace(for_spellings=np.insert(cues.for_spellings, np.cumsum(counts), 0, axis=0))
        return Evidence(forms, borders, found, rows, counts + 1, for_kinds, possible, cues, alifs)

    def _spellings(self, form: str, proposal: tuple[str, str], is_hebrew: bool) -> list[Spelling]:
        """Those of the lexicon, and those that the model proposes."""
        is_hebrew = is_hebrew and not self._speller.glossed(key_of(form))
        found = {} if is_hebrew else self._speller.listed(form)
        if not (found and spellings.ARTICLE.fullmatch(form)):
            proposed = _possible_proposals(form, *proposal)
            found = found | {word: self._speller.spelling(form, x) for word, x in proposed.items() if word not in found}
        return list(found.values())


def _proposals(borders: Sequence[int], chances: Floats, additions: Floats) -> Iterator[tuple[str, str]]:
    """For each word, each letter's likeliest reading, and its runner-up or the same again, as places in `_PARTS`."""
    rows, first, rest = np.arange(len(chances)), chances.argmax(1), chances.copy()
    rest[rows, first] = RUNNER_UP
    best, rivals = (
        (letters * len(arabic.ADDITIONS) + additions.argmax(1)).astype("<u2").tobytes().decode("utf-16-le")
        for letters in (first, rest.argmax(1))
    )
    return ((best[start:end], rivals[start:end]) for start, end in pairwise(borders))


def _possible_proposals(form: str, codes: str, rivals: str) -> dict[str, Parts]:
    """The model's likeliest letters, with a doubtful one changed or a doubled one single. One at least is possible."""
    best, doubled = [_PARTS[ord(code)] for code in codes], undoubled(key_of(form))
    doubtful = [place for place, rival in enumerate(rivals) if rival != codes[place]][:RUNNERS_UP]
    proposed = [best, *([*best[:x], _PARTS[ord(rivals[x])], *best[x + 1 :]] for x in doubtful)]
    possible = {word: tuple(parts) for parts in proposed if arabic.is_possible(word := joined(parts))}
    if doubled or not possible:
        plain = [
            own if own in sign.options else sign.options[0]
            for own, sign in zip(key_of(form), signs_of(form), strict=True)
        ]
        for parts in (best, plain):
            single = tuple(
                arabic.NOTHING if x in doubled else plain[x] if x + 1 in doubled else part
                for x, part in enumerate(parts)
            )
            if arabic.is_possible(word := joined(single)):
                return {word: single} | possible
    return possible


@lru_cache(1 << 16)
def _allowed(form: str) -> bytes:
    return b"".join([_mask(sign.options) for sign in signs_of(form)])


@cache
def _mask(options: str) -> bytes:
    return bytes(letter in options for letter in arabic.OUTPUTS)


@lru_cache(1 << 16)
def _key_hash(form: str) -> int:
    return word_hash(key_of(form))
