"""What speaks for a word's being Arabic, Hebrew or a number."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np

from jabert_hf.annotations.letters import WordKind
from jabert_hf.pointing.cues import Edge
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER, PHRASE, Usage
from jabert_hf.pointing.outcomes import Number
from jabert_hf.pointing.spellings import ARTICLE, LEADING, PREFIXES, Speller, key_of, signs_of
from jabert_hf.runtime.network import Floats
from jabert_hf.text import arabic
from jabert_hf.text.numerals import amount, numeral, year_numeral
from jabert_hf.text.script import ELLIPSIS, skeleton

KINDS = (WordKind.ARABIC, WordKind.HEBREW, WordKind.NUMBER)
ARABIC, HEBREW, NUMBER = range(len(KINDS))


class Traits(NamedTuple):
    """Of a word, wherever it stands. Counts and rates are logarithms."""

    arabic_count: float
    no_arabic_word: float
    hebrew_count: float
    documentary: float
    leaning: float
    hebrew_after_article: float
    with_article: float
    hebrew_ending: float
    usually_arabic: float
    usually_hebrew: float
    only_arabic: float
    only_hebrew: float
    glossed_number: float
    one_letter: float
    two_letters: float
    abbreviated: float
    last_dotted: float
    all_dotted: float
    acronym: float
    broken: float
    article: float
    year: float
    particle: float
    units_first: float
    small_number: float
    after_numerals: float
    before_numerals: float
    before_units: float
    plain_numeral: float
    stem_is_hebrew: float
    stem_is_arabic: float
    stem_leaning: float
    coin: float
    length: float
    marked_count: float
    measure: float
    labelled_arabic: float
    labelled_hebrew: float
    labelled_number: float
    labelled_leaning: float
    labelled_stem_leaning: float


_CONTEXT = (
    "always",
    "model",
    "model before",
    "model after",
    "model around",
    "leaning before",
    "leaning after",
    "article before Hebrew",
    "after article",
    "article follows",
    "unit follows",
    "unit before",
    "numerals follow the word before",
    "numeral before",
    "numerals around",
    "documentary around",
    "ends line",
    "hole beside",
    "coin after numeral",
    "model in a book",
    "model in a run",
    *(f"{kind} in a phrase" for kind in KINDS),
)
EVIDENCE = (*Traits._fields, *_CONTEXT)
#: The model's log-odds are trusted up to this size.
SURE = 7.0
#: So many words on either side show the language of a passage, and whether it is an account.
NEAR, FAR = 3, 15
#: A rate of neighbouring numerals is counted as if the word had so many more occurrences, and this rate in them.
_UNSEEN, _USUAL_RATE = 5, 0.01

_KIND_OF = {AS_HEBREW: HEBREW, AS_NUMBER: NUMBER}
_PARTICLE = re.compile("ו?(?:אל|[בל])?")
_WITH_ARTICLE = re.compile(arabic.bare("[ופ]?(?:[בכ]?אל|לל)(..+)"))
#: In accounts, dinars and dirhams are cut down to the letter that is also four.
_COIN = ("ד", "ד'")
#: How the names of coins and weights start. A numeral with its mark makes a phrase with one of these.
_MEASURE = re.compile(arabic.bare("דינא?ר|דנאניר|דרא?הם|א?רטא?ל|קירא?ט|קראריט|קנטאר|מתקאל"))
_HEBREW_ENDINGS = arabic.bare("ים"), arabic.bare("ות")


def number_of(form: str) -> Number | None:
    """The word as a numeral, if it can be one. Beside a hole it may have lost a letter, and so has no value."""
    number = _as_numeral(form)
    return replace(number, value=None) if number and ELLIPSIS in form else number


@lru_cache(1 << 16)
def _as_numeral(form: str) -> Number | None:
    """A whole word as a numeral or a year, if need be after particles."""
    letters, is_marked = skeleton(form), '"' in form or "'" in form
    if ELLIPSIS in form.strip(ELLIPSIS):
        return None
    if value := amount(letters):
        return Number(0, value)
    if len(letters) > 2 and (letters[0] == "א" or is_marked) and (value := year_numeral(letters)):
        return Number(0, value)
    for start in range(1, min(len(letters), 4)):
        is_free = _PARTICLE.fullmatch(form[:start]) and form[start].isalpha()
        if is_free and (
            value := amount(letters[start:]) or (len(letters) > start + 3 and year_numeral(letters[start:]))
        ):
            return Number(start, value)
    if len(letters) == 2 and is_marked and (value := numeral(letters[::-1])) and value < 100:
        return Number(0, value, is_reversed=True)
    return None


class Judge:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._lexicon = speller, speller.lexicon
        self._traits = lru_cache(1 << 16)(lambda form: np.array(self._look_up(form), np.float32))

    def evidence(
        self, forms: Sequence[str], hebrew: Floats, edges: Sequence[int], phrases: Mapping[int, str]
    ) -> Floats:
        """A row of `EVIDENCE` for each word, from the model's probability of Hebrew and the word's `Edge`s."""
        traits = np.array(list(map(self._traits, forms)))
        own = dict(zip(Traits._fields, traits.T, strict=True))
        model = np.clip(np.log((hebrew + 1e-6) / (1 - hebrew + 1e-6)), -SURE, SURE) / 2
        documentary = around(own["documentary"], FAR)
        context = [
            np.ones(len(forms)),
            model,
            before(model),
            after(model),
            around(np.tanh(model), NEAR),
            before(own["leaning"]),
            after(own["leaning"]),
            own["article"] * after(model),
            before(own["article"]),
            after(own["with_article"] + own["article"]),
            after(own["after_numerals"]),
            before(own["after_numerals"]),
            before(own["before_numerals"]),
            before(own["plain_numeral"]),
            np.sqrt(FAR * around(own["plain_numeral"], FAR)),
            documentary,
            *(np.array(edges) & edge.value > 0 for edge in (Edge.LINE_AFTER, Edge.HOLE_BEFORE | Edge.HOLE_AFTER)),
            own["coin"] * before(own["plain_numeral"]),
            model * documentary,
            np.tanh(model) * (np.sign(model) == np.sign(before(model))) * (np.sign(model) == np.sign(after(model))),
        ]
        phrased = np.zeros((len(forms), len(KINDS)))
        phrased[list(phrases), [_KIND_OF.get(reading, ARABIC) for reading in phrases.values()]] = PHRASE
        phrased[own["marked_count"] * after(own["measure"]) > 0, NUMBER] = PHRASE
        return np.column_stack([traits, *context, phrased]).astype(np.float32)

    def _look_up(self, form: str) -> Traits:
        signs, key, number = signs_of(form), key_of(form), _as_numeral(form)
        usage, glossed = self._lexicon.usage_of(key), self._speller.glossed(key)
        count = log1p(self._speller.count(key))
        stem = _WITH_ARTICLE.fullmatch(key)
        hebrew_stem = log1p(self._lexicon.usage_of(stem[1]).in_hebrew_books) if stem else 0
        is_marked, is_acronym, can_be_dotted = form.endswith("'"), '"' in form, signs[-1].letter in arabic.DOTTED
        follows, leads, counts = (
            max(0, log((times + _UNSEEN * _USUAL_RATE) / (usage.in_documents + _UNSEEN) / _USUAL_RATE))
            for times in (usage.after_numeral, usage.before_numeral, usage.before_unit)
        )
        stems = [] if glossed else [key[cut:] for cut in range(1, min(5, len(key) - 2)) if key[:cut] in PREFIXES]
        readings = list(map(self._speller.glossed, stems))
        as_arabic, as_hebrew, as_number = self._labelled(key)
        stem_arabic, stem_hebrew, _ = self._labelled(LEADING.sub("", key))
        return Traits(
            arabic_count=count / 3,
            no_arabic_word=not count,
            hebrew_count=log1p(usage.in_hebrew_books) / 3,
            documentary=(log1p(usage.in_documents) - count) / 3,
            leaning=_leaning(usage),
            hebrew_after_article=max(0, hebrew_stem - count) / 2,
            with_article=stem is not None,
            hebrew_ending=not count and key.endswith(_HEBREW_ENDINGS),
            usually_arabic=bool(glossed) and glossed[0] not in (AS_HEBREW, AS_NUMBER),
            usually_hebrew=glossed[:1] == [AS_HEBREW],
            only_arabic=bool(glossed) and AS_HEBREW not in glossed,
            only_hebrew=glossed == [AS_HEBREW],
            glossed_number=AS_NUMBER in glossed,
            one_letter=len(key) == 1,
            two_letters=len(key) == 2,
            abbreviated=is_marked and not can_be_dotted,
            last_dotted=is_marked and can_be_dotted,
            all_dotted=len(key) > 1 and form.count("'") == len(key),
            acronym=is_acronym,
            broken=ELLIPSIS in form,
            article=ARTICLE.fullmatch(form) is not None,
            year=number is not None and (number.value or 0) > 1000 and not count,
            particle=number is not None and number.start > 0,
            units_first=number is not None and number.is_reversed,
            small_number=number is not None and (number.value or 0) < 30,
            after_numerals=follows,
            before_numerals=leads,
            before_units=counts,
            plain_numeral=number is not None and not number.start and (len(key) == 1 or is_acronym),
            stem_is_hebrew=any(each[:1] == [AS_HEBREW] for each in readings),
            stem_is_arabic=any(each and AS_HEBREW not in each for each in readings),
            stem_leaning=_leaning(max(map(self._lexicon.usage_of, stems), key=_times, default=Usage())),
            coin=form in _COIN,
            length=log(len(key)),
            marked_count=number is not None and (number.value or 0) < 100 and (is_marked or is_acronym),
            measure=_MEASURE.match(key) is not None,
            labelled_arabic=log1p(as_arabic) / 2,
            labelled_hebrew=log1p(as_hebrew) / 2,
            labelled_number=log1p(as_number) / 2,
            labelled_leaning=(as_hebrew - as_arabic) / (as_hebrew + as_arabic + 0.5),
            labelled_stem_leaning=(stem_hebrew - stem_arabic) / (stem_hebrew + stem_arabic + 0.5),
        )

    def _labelled(self, key: str) -> list[int]:
        """How often the labelled documents have it as each of `KINDS`."""
        times = [0] * len(KINDS)
        for reading, count in self._speller.labelled(key).items():
            times[_KIND_OF.get(reading, ARABIC)] += count
        return times


def _leaning(usage: Usage) -> float:
    return (log1p(usage.among_hebrew) - log1p(usage.among_arabic)) / 2


def _times(usage: Usage) -> int:
    return usage.in_documents


@lru_cache(1 << 16)
def possible_kinds(form: str) -> tuple[bool, bool, bool]:
    """An acronym is no Arabic word, and neither is one letter with a mark."""
    return '"' not in form and not (len(form) == 2 and form[1] == "'"), True, number_of(form) is not None


def before(values: Floats) -> Floats:
    return np.append(np.float32(0), values[:-1])


def after(values: Floats) -> Floats:
    return np.append(values[1:], np.float32(0))


def around(values: Floats, reach: int) -> Floats:
    """The mean over the places on either side."""
    window = np.full(2 * reach + 1, 0.5 / reach, np.float32)
    window[reach] = 0
    return np.convolve(values, window)[reach:-reach].astype(np.float32)
