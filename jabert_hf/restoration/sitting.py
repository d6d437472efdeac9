"""One text, with all that is known of it, whose gaps are ranked one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile

from jabert_hf.annotations.readings import LIKELY, Gap, Reading, Supplement
from jabert_hf.corpus.corpus import Corpus
from jabert_hf.corpus.lexicon import Lexicon
from jabert_hf.corpus.parallels import Words
from jabert_hf.corpus.relatives import Relatives
from jabert_hf.corpus.spelling_model import SpellingModel
from jabert_hf.document import Document
from jabert_hf.restoration.candidates import Candidates
from jabert_hf.restoration.checks import read_reading
from jabert_hf.restoration.damage import WINDOW, Damage, Text
from jabert_hf.restoration.evidence import Evidence
from jabert_hf.restoration.model_evidence import Vocabulary
from jabert_hf.restoration.proposals import Proposal, whole_stretches
from jabert_hf.restoration.ranking import Ranker, Ranking
from jabert_hf.restoration.slots import Blank, Slot
from jabert_hf.restoration.supplying import as_reading, own_reading_of
from jabert_hf.restoration.support import parallels
from jabert_hf.restoration.tears import Tear, shared
from jabert_hf.restoration.traces import Hole
from jabert_hf.runtime.collector import collector_paused
from jabert_hf.text.notation import GAP

#: Parallels are looked up for this many of a gap's first readings.
READINGS_WITH_PARALLELS = 10
#: The readings of so many gaps are remembered, since the two halves of a lacuna need each other's.
REMEMBERED = 8

Accepted = tuple[Supplement, ...]


@dataclass(frozen=True)
class Means:
    """What every text is restored with. Whoever only gathers evidence, to fit a ranker, needs none."""

    corpus: Corpus | None
    lexicon: Lexicon
    spelling: SpellingModel
    vocabulary: Vocabulary | None
    ranker: Ranker | None


class Sitting:
    """Gaps are numbered from 0. In a review they are the editor's restorations, which are then no evidence."""

    def __init__(
        self, means: Means, document: Document, text: Text, damages: Sequence[Damage], is_review: bool = False
    ) -> None:
        self.means, self.document, self.text, self.damages = means, document, text, damages
        corpus, relatives, own = means.corpus, None, []
        if corpus:
            relatives = Relatives(corpus, text.bare_words)
            own = relatives.own_editions()
        self.left_out = [corpus.section(section).citation for section in own] if corpus else []
        is_restored = [word.is_supplied for word in text.words]
        words = [GAP if is_review and is_own else w for w, is_own in zip(text.bare_words, is_restored, strict=True)]
        corpus = corpus and corpus.without(own)
        self.evidence = Evidence(words, is_restored, means.lexicon, means.spelling, corpus, relatives)
        self._propose = lru_cache(REMEMBERED)(self._proposals)

    @property
    def gaps(self) -> list[Gap]:
        """Without readings."""
        return [gap_of(self.document, damage, [], damage.obstacle) for damage in self.damages]

    @collector_paused()
    def rank(self, number: int, accepted: Sequence[Supplement] = (), top_k: int = 10) -> Gap:
        """What was accepted for other gaps is read as context."""
        damage = self.damages[number]
        if damage.obstacle:
            return gap_of(self.document, damage, [], damage.obstacle)
        near = self._near(number, accepted)
        found = self._propose(number, near, top_k)
        partner = self._partner(number)
        if partner is not None and not self.damages[partner].obstacle and not _within(near, self.damages[partner]):
            first, last = sorted((number, partner))
            slots = self.slot(first, near), self.slot(last, near)
            halves = self._propose(first, near, top_k), self._propose(last, near, top_k)
            found = shared(slots, *halves, self._share(first))[number == last]
        readings = self._readings(number, near, found)
        return gap_of(self.document, damage, readings, None if readings else "No reading fits these traces.")

    def compare(self, number: int, given: Sequence[Words], accepted: Sequence[Supplement] = ()) -> list[Reading]:
        """These readings, which have to fit, each with the probability that `rank` would give it."""
        near = self._near(number, accepted)
        slot, found = self.slot(number, near), {}
        for words in given if slot.way else ():
            if steps := Tear(slot).steps(words):
                found[words] = Tear(slot).score(self._rank, steps)
        if others := [words for words in given if words not in found]:
            found |= {each.words: each for each in whole_stretches(replace(slot, way=0), self._rank, 0, others)}
        return self._readings(number, near, [found[words] for words in given])

    def score(self, number: int, accepted: Sequence[Supplement], text: str) -> Reading:
        """What the reader typed for a gap, as a reading to accept, with its probability."""
        damage = self.damages[number]
        own = own_reading_of(damage, text)
        if damage.obstacle:
            return own
        (scored,) = self.compare(number, [read_reading(text, damage)], accepted)
        return replace(own, probability=scored.probability, parallels=scored.parallels)

    def slot(self, number: int, accepted: Accepted = ()) -> Slot:
        """The whole gap."""
        damage, text, partner = self.damages[number], self.text, self._partner(number)
        filled: dict[int, list[str]] = {}
        for other in self.damages[max(0, number - WINDOW) : number + WINDOW + 1] if accepted else ():
            if other is not damage and (own := _within(accepted, other)):
                filled |= text.filled(other, own)
        holes, way, room = damage.traces.holes, damage.way, text.widths.room(damage.line)
        is_joined = bool(way) and partner is not None and self.damages[partner].way == -way
        if is_joined and partner is not None:  # the other half is no context, but part of the same loss
            other = self.damages[partner]
            room += text.widths.room(other.line)
            if other.first in filled:
                filled[other.first] = list(dropwhile(GAP.__eq__, filled[other.first][::way]))[::way]
            elif not other.traces.surviving:
                filled |= {index: [] for index in range(other.first, other.last + 1)}
        left, right = text.context(damage.first, damage.last, filled)
        left = [*left, GAP] if way > 0 and len(holes) > 1 and holes[0].is_torn and left[-1:] != [GAP] else left
        uncounted = [hole for hole in holes if not hole.is_counted and not hole.is_in_one_word]
        blank = Blank(sum(hole.size for hole in uncounted), room, is_joined) if uncounted else None
        return Slot(damage.traces, left, right, blank, way)

    def _proposals(self, number: int, accepted: Accepted, count: int) -> list[Proposal]:
        slot = self.slot(number, accepted)
        return Tear(slot).propose(self._rank, count) if slot.way else whole_stretches(slot, self._rank, count)

    def _rank(self, slot: Slot, count: int, given: Sequence[Words]) -> Ranking:
        assert self.means.ranker is not None
        return Ranking(self.means.ranker, Candidates(slot, self.evidence, self.means.vocabulary, count, given))

    def _readings(self, number: int, accepted: Accepted, proposals: list[Proposal]) -> list[Reading]:
        cited = parallels(self.slot(number, accepted), self.evidence, proposals[:READINGS_WITH_PARALLELS])
        cited += [[] for _ in proposals[len(cited) :]]
        return [as_reading(self.damages[number], *each) for each in zip(proposals, cited, strict=True)]

    def _near(self, number: int, accepted: Sequence[Supplement]) -> Accepted:
        """Those that can be in the context of this gap, and are not its own."""
        near = self.damages[max(0, number - WINDOW) : number + WINDOW + 1]
        start, end, own = near[0].extent[0], near[-1].extent[1], _within(accepted, self.damages[number])
        found = (each for each in accepted if start <= each.start <= end and each not in own)
        return tuple(sorted(found, key=lambda each: (each.start, each.end)))

    def _partner(self, number: int) -> int | None:
        """The gap across the line's edge, if nothing survives between the two."""
        own = self.damages[number].way
        for way in (own,) if own else (1, -1):
            if 0 <= number + way < len(self.damages):
                end, start = (self.damages[each] for each in sorted((number, number + way)))
                touch = all(isinstance(e, Hole) for e in (end.traces.elements[-1], start.traces.elements[0]))
                is_across = end.last + 1 == start.first and end.line is not start.line
                if touch and is_across and end.way >= 0 >= start.way:
                    return number + way
        return None

    def _share(self, first: int) -> float:
        rooms = [self.text.widths.room(damage.line) for damage in self.damages[first : first + 2]]
        ending, starting = (max(1, room.by_intact or 0) for room in rooms)
        return ending / (ending + starting)


def _within(supplements: Sequence[Supplement], damage: Damage) -> list[Supplement]:
    start, end = damage.extent
    return [each for each in supplements if start <= each.start and each.end <= end]


def gap_of(document: Document, damage: Damage, readings: list[Reading], note: str | None = None) -> Gap:
    if readings:
        surest = max([readings[0].probability, *(word.probability for word in readings[0].words if word.supplements)])
        if surest < LIKELY:
            note = "No reading is likely."
    line, extent = damage.line, damage.extent
    start, end = max(extent[0], line.start), min(extent[1], line.end)
    place = line.number, start - line.start, end - line.start
    return Gap(document.file, *place, document.source[start:end], readings, note, extent)
