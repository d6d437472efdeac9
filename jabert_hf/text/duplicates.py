"""Recognise another edition of a text by the runs of words that the two share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from jabert_hf.text.cleaning import bare_words

RUN = 5
#: Two editions of one document differ in their readings; two deeds share formulas. This share of the
#: shorter text's runs, and this many of them, lies between the two.
MIN_SHARE = 0.4
MIN_RUNS = 8


def word_runs(words: Sequence[str], length: int = RUN) -> set[tuple[str, ...]]:
    """Every `length` words in a row that no lacuna interrupts."""
    runs = zip(*(words[offset:] for offset in range(length)), strict=False)
    return {run for run in runs if "[GAP]" not in run and "[ONEGAP]" not in run}


def is_same_text(shared: int, runs: int, other_runs: int) -> bool:
    """Whether two texts, with so many runs each and so many in common, are editions of one document."""
    if shared == runs == other_runs:
        return shared > 0
    return shared >= max(MIN_RUNS, MIN_SHARE * min(runs, other_runs))


class NearDuplicates:
    """A set of cleaned texts. `text in it` holds for any of them and for their near-duplicates."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sizes: list[int] = []
        self._owners: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            runs = word_runs(bare_words(text))
            self._sizes.append(len(runs))
            for run in runs:
                self._owners[run].append(index)

    def __contains__(self, text: str) -> bool:
        if not self._owners:
            return False
        runs = word_runs(bare_words(text))
        shared = Counter(owner for run in runs & self._owners.keys() for owner in self._owners[run])
        return any(is_same_text(count, len(runs), self._sizes[owner]) for owner, count in shared.items())
