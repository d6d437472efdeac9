"""A scholar's work on one text: the gap in hand, and the readings accepted so far."""

import math
import re
from dataclasses import dataclass, replace

from jabert_hf.restoration.checks import read_reading
from jabert_hf.restoration.results import Gap, Reading, Restoration
from jabert_hf.restoration.traces import SPACE
from jabert_hf.text.script import HEBREW, expand_forms
from jabert_hf.text.words import read_phrase

_LETTER_WITH_MARKS = re.compile(f"[{HEBREW}][^ {HEBREW}]*| ")


@dataclass(frozen=True)
class Session:
    restoration: Restoration
    selected: int = 0
    #: In the order in which they were accepted. A later one for the same gap wins.
    history: tuple[tuple[int, Reading], ...] = ()

    @property
    def gap(self) -> Gap:
        return self.restoration.gaps[self.selected]

    @property
    def choices(self) -> dict[int, Reading]:
        return dict(self.history)

    def select(self, index: int) -> "Session":
        return replace(self, selected=index % len(self.restoration.gaps))

    def accept(self, reading: Reading) -> "Session":
        """Take the reading, and move on to the next gap that is still open."""
        done = replace(self, history=(*self.history, (self.selected, reading)))
        count = len(self.restoration.gaps)
        later = ((self.selected + step) % count for step in range(1, count))
        return done.select(next((index for index in later if index not in done.choices), self.selected))

    def accept_typed(self, text: str) -> "Session":
        damage = self.gap.damage
        alignment = damage.traces.align(SPACE.join(read_reading(text, damage)))
        assert alignment is not None
        # The new letters keep the dots that the scholar gave them.
        written = SPACE.join(word.written for word in read_phrase(text))
        letters, sizes, fills = _LETTER_WITH_MARKS.findall(expand_forms(written)), iter(alignment[0]), []
        for element in damage.traces.elements:
            size = len(element if isinstance(element, str) else next(sizes))
            fills += ["".join(letters[:size])] * (not isinstance(element, str))
            letters = letters[size:]
        return self.accept(Reading(damage.spell(fills), math.nan, fills))

    def undo(self) -> "Session":
        return replace(self, selected=self.history[-1][0], history=self.history[:-1]) if self.history else self
