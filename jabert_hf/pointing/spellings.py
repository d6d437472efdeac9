"""The ways to write one Judeo-Arabic word in Arabic script, each with what speaks for it wherever it stands."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from math import log1p
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER, Lexicon, word_hash
from jabert_hf.pointing.outcomes import Parts
from jabert_hf.text import arabic
from jabert_hf.text.arabic import ALIF, HA, HAMZA, LAM, MAQSURA, MARBUTA, NOTHING, TA, WAW, YA
from jabert_hf.text.script import ELLIPSIS, HEBREW, medial_forms

#: By each word with its alifs folded, how often it is printed with each choice of hamzas on them.
Printed = dict[str, dict[str, int]]

#: How a spelling can depart from the scribe's letters, or settle what they leave open.
HABITS = (
    "doubling dropped",
    "doubling kept",
    "first waw kept",
    "waw dropped",
    "ya dropped",
    "alif dropped",
    "alif added",
    "last alif added",
    "hamza added",
    "alif as maqsura",
    "alif as marbuta",
    "alif as hamza",
    "ha as marbuta",
    "ta as marbuta",
    "ya as maqsura",
    "hamza on its seat",
    "other letter",
    "dot supplied",
    "dot of the scribe",
    "ghayn supplied",
    "ghayn dotted",
    "jim dotted",
)
#: Counts are logarithms. The last two weigh a final tāʾ marbūṭa by the word's other forms in documents.
_COUNTS = (
    *("count", "listed", "stem", "has stem", "documents", "in documents", "usual", "glossed"),
    *("labelled", "labelled share", "noun", "pronoun"),
)
EVIDENCE = (*_COUNTS, *HABITS)
#: The columns of a letter's probabilities: the Arabic letters, and then the additions.
COLUMNS = len(arabic.OUTPUTS) + len(arabic.ADDITIONS)
#: No longer word is looked up.
LONGEST = 14
#: Letters that the lexicon has so often as they stand are not tried with a vowel letter more or less.
COMMON = 200
#: A word that it has less often than this is also tried as a stem with particles and an ending.
RARE = 30
#: Letters that the labelled documents have so often as Arabic are not searched for further spellings.
SETTLED = 2
#: Of the words with the same bare letters, one that is so many times rarer than the commonest is a misprint.
MISPRINT = 1000

_FIRST_WAW = EVIDENCE.index("first waw kept")
PREFIXES = frozenset(
    arabic.bare(conjunction + particle)
    for conjunction in ("", "ו", "פ")
    for particle in ("", "ב", "ל", "כ", "אל", "באל", "כאל", "לל", "לאל", "יא")
)
_PRONOUNS = frozenset(map(arabic.bare, "ה הא הם המא ך כם י ני נא".split()))
_ENDINGS = _PRONOUNS | frozenset(map(arabic.bare, ["", *"ין את יה וא א ת וה והא והם וני ונא וך וכם".split()]))
_NOUN_FORMS, _PRONOUN_FORMS = (list(map(arabic.bare, x.split())) for x in ("תה תהא תך תי את", "הא הם ך"))
#: A conjunction and an article before a stem.
LEADING = re.compile(arabic.bare("^ו?(?:ב?אל|לל)?(?=...)"))
#: The article by itself, with the particles that may lead it.
ARTICLE = re.compile("[ופ]?(?:[בכ]?אל|לל)")
_LETTER = re.compile(f"({ELLIPSIS}?)([{HEBREW}])('?)")
#: The mark of a half that is cut short. A word that ends there has the final letter.
_CUT_SHORT = re.compile("(?:(?<=^נצ)|(?<=^[ובל]נצ))'$")
_WITH_HAMZA = re.compile(f".{HAMZA}?")
_DOUBLED = re.compile(f"(?<=([{ALIF}{WAW}{YA}]))\\1")
_LAST_LETTERS = {ALIF: (YA, HA), TA: (HA,), HA: (ALIF, YA), YA: (ALIF,), WAW: (WAW + ALIF, HA)}
#: Letters that scribes write for one another, since they sound alike.
_CONFUSED = dict(zip(arabic.bare("צטס"), arabic.bare("טצצ"), strict=True))
#: The same at a word's end: the pronoun as it is spoken, and the ending that alif has more often.
_CONFUSED_LAST = {"ו": HA, "ה": MAQSURA}
_SETTLED = {
    ("א", MAQSURA): "alif as maqsura",
    ("א", MARBUTA): "alif as marbuta",
    ("ה", MARBUTA): "ha as marbuta",
    ("ת", MARBUTA): "ta as marbuta",
    ("י", MAQSURA): "ya as maqsura",
    ("א", NOTHING): "alif dropped",
    ("ו", NOTHING): "waw dropped",
    ("י", NOTHING): "ya dropped",
}


class Sign(NamedTuple):
    """A letter of a word."""

    letter: str
    is_dotted: bool
    #: The Arabic letters that it can stand for there.
    options: str
    #: Those that it stands for only in a word that the lexicon knows.
    confused: str


@dataclass(frozen=True, slots=True)
class Spelling:
    parts: Parts
    word: str
    #: How often it is printed with each choice of hamzas on its alifs.
    printed: dict[str, int]
    #: Where the probabilities of its letters and additions stand, among those of the word's letters.
    cells: list[int]
    #: In the order of `EVIDENCE`, and in 32 bits.
    evidence: "array[float]"
    hash: int


class Speller:
    """A form is a word as the model reads it, with its dots and holes."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.listed = lru_cache(1 << 16)(self._listed)
        self.glossed = lru_cache(1 << 16)(self._glossed)
        self.labelled = lru_cache(1 << 16)(lexicon.labelled.counts)
        self.words = lru_cache(1 << 17)(self._words)
        self._stems = lru_cache(1 << 16)(self._from_stems)

    def count(self, key: str) -> int:
        return sum(map(sum, map(dict.values, self.words(key).values())))

    def _glossed(self, key: str) -> list[str]:
        return list(map(arabic.fold_alifs, self.lexicon.glossary.get(key)))

    def _listed(self, form: str) -> dict[str, Spelling]:
        """The spellings that the lexicon knows, by their words."""
        signs, key = signs_of(form), key_of(form)
        if ARTICLE.fullmatch(form):
            return {key: self.spelling(form, tuple(key))}
        if not _is_whole(form):
            return {}
        glossed = [word for word in self.glossed(key) if word not in (AS_HEBREW, AS_NUMBER)]
        count = self.count(key)
        labelled = {word: times for word, times in self.labelled(key).items() if word not in (AS_HEBREW, AS_NUMBER)}
        known = [*glossed, *labelled, *self.words(key)]
        if not glossed and sum(labelled.values()) < SETTLED:
            known += self._stems(key) if count < RARE else ()
            known = known or list(self.lexicon.documents.counts(key))
            for other, may_derive in () if ELLIPSIS in form else _other_keys(key, is_common=count >= COMMON):
                known += self.words(other) or (self._stems(other) if may_derive and count < RARE else ())
        found = {}
        for word in dict.fromkeys(known):
            if (parts := _aligned(word, key)) and all(map(_fits, parts, signs)) and arabic.is_possible(word):
                found[word] = self.spelling(form, parts)
        return found

    def spelling(self, form: str, parts: Parts) -> Spelling:
        word = joined(parts)
        key, evidence, printed = arabic.bare(word), [0.0] * len(EVIDENCE), {}
        if _is_whole(form):
            printed = self.words(key).get(word, {})
            count = sum(printed.values())
            derived = self._stems(key).get(word, {}) if count < RARE else {}
            stem, printed = sum(derived.values()), printed or derived
            documents = self.lexicon.documents.counts(key).get(arabic.loose(word), 0)
            glossed = self.glossed(key_of(form))
            evidence[:6] = log1p(count), count > 0, log1p(stem), stem > 0, log1p(documents), documents > 0
            evidence[6:8] = word in glossed[: 1 + (glossed[:1] == [AS_HEBREW])], word in glossed
            if times := (labelled := self.labelled(key_of(form))).get(word):
                evidence[8:10] = log1p(times), times / (sum(labelled.values()) + 0.5)
            if word[-1] == MARBUTA:
                evidence[10:12] = self._other_forms(key)
        cells: list[int] = []
        before = ""
        for place, (sign, part) in enumerate(zip(signs_of(form), parts, strict=True)):
            letter, addition, habits = _read_as(sign, part, sign.letter == before, place == len(parts) - 1)
            cells += place * COLUMNS + letter, place * COLUMNS + addition
            for habit in habits:
                evidence[habit] += 1
            before = sign.letter
        evidence[_FIRST_WAW] = word.startswith(2 * WAW)
        printed = {word: 1} if ARTICLE.fullmatch(form) else printed
        return Spelling(parts, word, printed, cells, array("f", evidence), word_hash(word))

    def _other_forms(self, key: str) -> tuple[float, float]:
        """How often documents have the word as a feminine noun, and its stem with another pronoun than "his"."""
        stem = LEADING.sub("", key)[:-1]
        as_noun = [ALIF + LAM + stem + HA, *(stem + ending for ending in _NOUN_FORMS)]
        as_stem = [stem + ending for ending in _PRONOUN_FORMS]
        noun, pronoun = (sum(self.lexicon.usage_of(x).in_documents for x in keys) for keys in (as_noun, as_stem))
        return log1p(noun), log1p(pronoun)

    def _words(self, key: str) -> Printed:
        words: Printed = {}
        counts = self.lexicon.words.counts(key)
        least = max(counts.values(), default=0) / MISPRINT
        for word, count in counts.items():
            if count >= least:
                words.setdefault(arabic.fold_alifs(word), {})[word] = count
        return words

    def _from_stems(self, key: str) -> Printed:
        """The words that particles and endings make of the lexicon's words of three letters or more."""
        words: Printed = {}
        starts = [cut for cut in range(5) if key[:cut] in PREFIXES]
        ends = [cut for cut in range(len(key) - 3, len(key) + 1) if key[cut:] in _ENDINGS]
        for start, end in ((start, end) for start in starts for end in ends if 3 <= end - start < len(key)):
            prefix, stem, ending = key[:start], key[start:end], key[end:]
            stems = [each for printed in self.words(stem).values() for each in printed.items()]
            if ending in _PRONOUNS and stem[-1] == TA:
                feminine = (each for printed in self.words(stem[:-1] + HA).values() for each in printed.items())
                stems += [(word[:-1] + TA, count) for word, count in feminine if word[-1] == MARBUTA]
            endings = [ending]
            if ending.endswith(HA) and not ending.startswith(WAW):  # a word with the article has no pronoun
                endings = [ending[:-1] + MARBUTA, *([] if prefix.endswith(LAM) and len(prefix) > 1 else endings)]
            for word, count in ((prefix + printed + x, count) for printed, count in stems for x in endings):
                if arabic.is_possible(word):
                    seen = words.setdefault(arabic.fold_alifs(word), {})
                    seen[word] = max(count, seen.get(word, 0))
        return words


@lru_cache(1 << 16)
def signs_of(form: str) -> list[Sign]:
    """A dot decides its letter, unless it asks for the impossible."""
    letters = _LETTER.findall(medial_forms(_CUT_SHORT.sub("", form)))
    last = len(letters) - 1
    return [
        _sign(letter, bool(dot), not place, 0 < place == last and not hole)
        for place, (hole, letter, dot) in enumerate(letters)
    ]


@lru_cache(1 << 16)
def key_of(form: str) -> str:
    return arabic.bare("".join([sign.letter for sign in signs_of(form)]))


@cache
def _sign(letter: str, is_dotted: bool, is_first: bool, is_ending: bool) -> Sign:
    barred = ("" if is_ending else MARBUTA + MAQSURA) + (NOTHING + arabic.HAMZAS if is_first else "")
    dotted, either = (
        "".join(option for option in table.get(letter, "") if option not in barred)
        for table in (arabic.DOTTED, arabic.EITHER)
    )
    confused = _CONFUSED.get(arabic.bare(letter), "") + (_CONFUSED_LAST.get(letter, "") if is_ending else "")
    return Sign(letter, is_dotted, dotted if is_dotted and dotted else either, "" if is_dotted else confused)


def joined(parts: Sequence[str]) -> str:
    return "".join(parts).replace(NOTHING, "")


def undoubled(key: str) -> list[int]:
    """The places of the vowel letters that repeat the one before."""
    return [match.start() for match in _DOUBLED.finditer(key)]


def _is_whole(form: str) -> bool:
    return ELLIPSIS not in form.strip(ELLIPSIS) and len(key_of(form)) <= LONGEST


def _other_keys(key: str, is_common: bool) -> Iterator[tuple[str, bool]]:
    """The bare letters of words that a scribe may mean by these; and whether to try them as stems with affixes."""
    single = _DOUBLED.sub("", key)
    if single != key:
        yield single, True
    if len(single) < 3:
        return
    endings = [single[:-1] + letter for letter in _LAST_LETTERS.get(single[-1], ())]
    yield from ((other, True) for other in endings)
    if is_common:
        return
    vowels = [place for place, letter in enumerate(single) if 0 < place < len(single) - 1 and letter in (WAW, YA)]
    for first, second in combinations(vowels, 2):
        yield single[:first] + single[first + 1 : second] + single[second + 1 :], False
    for place in vowels:
        yield from ((other[:place] + other[place + 1 :], other is single) for other in (single, *endings))
    for place, letter in enumerate(single):
        before, after = single[:place], single[place + 1 :]
        if letter in _CONFUSED:
            yield before + _CONFUSED[letter] + after, False
        if place and letter == ALIF:
            yield from ((before + seat + after, False) for seat in (("", YA, WAW) if after else ("",)))


def _aligned(word: str, key: str) -> Parts | None:
    """A hamza on the line has no bare letter. It takes the place of a letter that was dropped, or else is added."""
    units, own = _WITH_HAMZA.findall(word) if HAMZA in word else word, arabic.bare(word)
    if own == key:
        return tuple(units)
    if len(units) != len(own):
        return None
    parts = [NOTHING] * len(key)
    for tag, start, end, first, last in Levenshtein.opcodes(key, own).as_list():
        if tag == "insert" and not start:
            return None
        if tag == "insert":
            parts[start - 1] += "".join(units[first:last])
        elif tag != "delete":
            parts[start:end] = units[first:last]
        elif start and parts[start - 1][1:] == HAMZA:
            parts[start - 1 : start + 1] = parts[start - 1][0], HAMZA
    return tuple(parts)


def _fits(part: str, sign: Sign) -> bool:
    return part[0] in sign.options + sign.confused and part[1:] in arabic.ADDITIONS


@cache
def _read_as(sign: Sign, part: str, is_doubled: bool, is_last: bool) -> tuple[int, int, list[int]]:
    """The columns of the letter and of its addition, and the places in `EVIDENCE` of the habits that they show."""
    letter, own = sign.letter, part[0]
    habits = []
    if is_doubled and letter in "אוי":
        habits.append("doubling dropped" if own == NOTHING else "doubling kept")
    elif settled := _SETTLED.get((letter, own)):
        habits.append(settled)
    elif arabic.bare(own) != arabic.bare(letter):
        habits.append("alif as hamza" if letter == "א" and own in arabic.HAMZAS else "other letter")
    elif own in arabic.HAMZAS:
        habits.append("hamza on its seat")
    elif own == arabic.GHAYN:
        habits.append("ghayn dotted" if sign.is_dotted else "ghayn supplied")
    elif own == arabic.JIM and sign.is_dotted:
        habits.append("jim dotted")
    if own in arabic.TAKE_A_DOT:
        habits.append("dot of the scribe" if sign.is_dotted else "dot supplied")
    if part[1:]:
        habits.append("hamza added" if part[1:] != ALIF else "last alif added" if is_last else "alif added")
    addition = len(arabic.OUTPUTS) + arabic.ADDITIONS.index(part[1:])
    return arabic.OUTPUTS.index(own), addition, list(map(EVIDENCE.index, habits))
