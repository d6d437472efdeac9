"""Count the lexicon that decides among a word's readings, from the training splits alone."""

import csv
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jabert_hf.datasets.documents import ensure_built, genizah_documents, read_rows
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER, STEP, Hashes, Lexicon, Table, Usage, pair_hashes, word_hash
from jabert_hf.text import arabic
from jabert_hf.text.layers import standard
from jabert_hf.text.numerals import numeral
from jabert_hf.text.script import HEBREW, medial_forms, skeleton
from jabert_hf.text.words import read_words
from jabert_hf.training.tasks.pointing.examples import ARABIC_WORD, has_all_dots, printed_words

#: Model-labelled readings of the commonest words of PGP's training documents, the usual one first.
GLOSSARY = Path(__file__).with_name("genizah-glossary.tsv")
#: The same for pairs of words that many documents have, and in which a word is doubtful by itself.
PHRASES = Path(__file__).with_name("genizah-phrases.tsv")
#: A word of a document counts as so many of the books, which are ten times as long, and a rarer reading as one.
DOCUMENT_WEIGHT = 10
#: Rarer words of the books are mostly misprints, and would double the lexicon.
MIN_COUNT = 3
#: A reading competes for context if it has this share of its bare word, and so is no misprint.
MIN_SHARE = 0.005
#: A neighbour's counts are drawn towards the word's own shares by so many made-up occurrences.
SMOOTHING = 3
#: A pair is kept if the neighbour occurs so often, and moves the log-odds this far. That keeps them to a megabyte.
MIN_PAIR, MIN_ODDS = 4, 0.6
#: A word marks its neighbours' language if it is so many times commoner in the books of one language.
MARKED = 30
#: A unit, such as a coin or a weight, follows a sure numeral so often, and in this share of its occurrences.
UNIT_COUNT, UNIT_SHARE = 5, 0.04

#: Readings by the `bare` word.
Glossary = Mapping[str, Sequence[str]]

_HEBREW_WORD = re.compile(f"[{HEBREW}]+")
_PARTICLES = re.compile("^(?:و?(?:ب?ال|لل)|و(?=....))(?=...)")
_DOTTED_LETTER = re.compile(f"([{HEBREW}])('?)")
#: Single letters that are as often a title, a conjunction or a stump as a number.
_NO_SURE_NUMERALS = "אומרלשנ"
_GHAYN_PROBES, _JIM_PROBES = {"ג'יר", "וג'יר", "בלג'", "שג'ל"}, {"ג'מיע", "וג'מיע", "אלג'ליל", "רג'ל", "חאג'ה", "וג'ה"}


class Counts:
    """All that is slow to count. A lexicon is made of this and a glossary."""

    def __init__(self, data: Path, glossary: Glossary) -> None:
        ensure_built(["ja-openiti", "ja-rabbinic", "ja-pgp"], data)
        words, text = _printed(data)
        counts = dict(zip(words, np.bincount(text).tolist(), strict=True))
        documents = [row["text"].split() for row in genizah_documents("train", data)]
        self.usage = _usage(documents, _hebrew_words(data), _by_key(counts), glossary)
        self._usage = Table.of(self.usage)
        self._books = {word: count for word, count in counts.items() if count >= MIN_COUNT and arabic.is_possible(word)}
        self._written, self._pairs = _table(_written(documents, data)), _pairs(words, text)

    def lexicon(self, glossary: Glossary, labelled: Mapping[str, Counter[str]]) -> Lexicon:
        """`labelled` has how often each reading is right, by the `bare` word."""
        words = _table(_with_glossary(self._books, glossary, self.usage))
        phrases = {key: list(map(arabic.fold_alifs, x)) for key, x in read_glossary(PHRASES).items()}
        readings = Table.of({key: chain(*sorted(own.items())) for key, own in labelled.items()})
        return Lexicon(words, self._written, Table.of(glossary), readings, phrases, self._usage, *self._pairs)


def _printed(data: Path) -> tuple[list[str], NDArray[np.uint32]]:
    """The distinct words of the Arabic books, and their text as places among those."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    text = array("I")
    for row in read_rows("ja-openiti", "train", data):
        text.extend(map(numbers.__getitem__, printed_words(row)))
    return list(numbers), np.frombuffer(text, np.uint32)


def _hebrew_words(data: Path) -> Counter[str]:
    rows = read_rows("ja-rabbinic", "train", data)
    return _by_key(Counter(chain.from_iterable(_HEBREW_WORD.findall(row["text"]) for row in rows)))


def _written(documents: Iterable[Sequence[str]], data: Path) -> Counter[str]:
    return Counter(map(arabic.loose, chain(_arabic_script_words(data), *map(_dotted_words, documents))))


def read_glossary(path: Path = GLOSSARY) -> dict[str, list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return {arabic.bare(row["word"]): row["readings"].split() for row in csv.DictReader(file, delimiter="\t")}


def _with_glossary(books: Mapping[str, int], glossary: Glossary, usage: Mapping[str, Usage]) -> dict[str, int]:
    """The glossary's words are counted in, and so are their stems. Where the books have one, they place its hamza."""
    counts = Counter(books)
    printed = {arabic.fold_alifs(word): word for word in sorted(books, key=books.__getitem__)}
    for key, readings in glossary.items():
        times = usage.get(key, Usage()).in_documents
        for place, reading in enumerate(readings):
            for word in {reading, _PARTICLES.sub("", reading)} - {AS_HEBREW, AS_NUMBER}:
                own = printed.setdefault(arabic.fold_alifs(word), word)
                if books.get(own, 0) < DOCUMENT_WEIGHT * times and arabic.is_possible(own):
                    counts[own] += times if place or word != reading else DOCUMENT_WEIGHT * times
    return counts


def _table(counts: Mapping[str, int]) -> Table:
    rows: dict[str, list[object]] = defaultdict(list)
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        rows[arabic.bare(word)] += word, counts[word]
    return Table.of(rows)


def _by_key(counts: Mapping[str, int]) -> Counter[str]:
    summed: Counter[str] = Counter()
    for word, count in counts.items():
        summed[arabic.bare(word)] += count
    return summed


def _arabic_script_words(data: Path) -> Iterator[str]:
    """The whole words of PGP's documents in Arabic script."""
    for row in genizah_documents("arabic", data):
        words = read_words(row["source"], row["label_lines"])
        tokens = (standard(word.token) for word in words if word.is_arabic)
        yield from (token for token in tokens if len(token) > 1 and ARABIC_WORD.fullmatch(token))


def _dotted_words(words: Sequence[str]) -> Iterator[str]:
    """In Arabic script, the words of a document whose edition has every dot."""
    if not has_all_dots(words):
        return
    ghayn, jim = (sum(word in probes for word in words) for probes in (_GHAYN_PROBES, _JIM_PROBES))
    gimel = (arabic.JIM, arabic.GHAYN) if ghayn > jim else (arabic.GHAYN, arabic.JIM)
    for word in words:
        letters = _DOTTED_LETTER.findall(medial_forms(word))
        is_readable = all(not dot or letter in arabic.DOTTED for letter, dot in letters) and '"' not in word
        if len(letters) > 1 and is_readable and (ghayn != jim or "ג" not in word):
            yield "".join(
                gimel[bool(dot)] if letter == "ג" else (arabic.DOTTED if dot else arabic.PLAIN)[letter][0]
                for letter, dot in letters
            )


def _usage(
    documents: Sequence[Sequence[str]], hebrew: Counter[str], books: Counter[str], glossary: Glossary
) -> dict[str, Usage]:
    tokens = Counter(chain.from_iterable(documents))
    keys = {token: arabic.bare(skeleton(token)) for token in tokens}
    scale = books.total() / hebrew.total()
    leanings = {key: (scale * hebrew[key] + 1) / (books[key] + 1) for key in keys.values()}
    # 1 for a word that is surely Hebrew, and -1 for one that is surely Arabic.
    sides = {token: (leanings[key] > MARKED) - (leanings[key] < 1 / MARKED) for token, key in keys.items()}
    for token, key in keys.items():
        if readings := set(glossary.get(key, ())):
            sides[token] = (readings == {AS_HEBREW}) - readings.isdisjoint({AS_HEBREW, AS_NUMBER})
    numerals = set(filter(_is_sure_numeral, tokens))
    seen: Counter[str] = Counter()
    for token, count in tokens.items():
        seen[keys[token]] += count
    pairs = [pair for words in documents for pair in pairwise(words)]
    after = Counter(keys[second] for first, second in pairs if first in numerals)
    before = Counter(keys[first] for first, second in pairs if second in numerals)
    units = {key for key, count in after.items() if len(key) > 2 and count >= max(UNIT_COUNT, UNIT_SHARE * seen[key])}
    counted = Counter(keys[first] for first, second in pairs if keys[second] in units)
    among: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for words in documents:
        own = [0, 0, *map(sides.__getitem__, words), 0, 0]
        for place, word in enumerate(words):
            left, right = own[place] + 2 * own[place + 1], 2 * own[place + 3] + own[place + 4]
            if left * right > 0:
                among[left > 0][keys[word]] += 1
    return {
        key: Usage(hebrew[key], seen[key], among[True][key], among[False][key], after[key], before[key], counted[key])
        for key in seen.keys() | hebrew.keys()
        if key and (seen[key] > 1 or hebrew[key] >= MIN_COUNT)
    }


def _is_sure_numeral(token: str) -> bool:
    letters = skeleton(token)
    if len(letters) == 1:
        return medial_forms(letters) not in _NO_SURE_NUMERALS
    return '"' in token and numeral(letters) is not None and letters[0] in "יכלט"


def _pairs(words: Sequence[str], text: NDArray[np.uint32]) -> tuple[Hashes, NDArray[np.int8]]:
    """For each word with several readings, how far each neighbour moves the odds of each."""
    readings, reading_of = _numbered(map(arabic.fold_alifs, words))
    keys, key_of = _numbered(map(arabic.bare, readings))
    reading_hashes, key_hashes = (np.array(list(map(word_hash, each)), np.uint32) for each in (readings, keys))
    text = reading_of[text]
    counts = np.bincount(text)
    shares = counts / np.bincount(key_of, counts)[key_of]
    competes = (shares >= MIN_SHARE) & (counts >= MIN_COUNT)
    competes &= np.bincount(key_of, competes)[key_of] > 1
    rivals = np.flatnonzero(competes)[np.argsort(key_of[competes], kind="stable")]
    sizes = np.bincount(key_of[rivals], minlength=len(keys))
    hashes, odds = [], []
    for is_before, own, other in ((True, text[1:], text[:-1]), (False, text[:-1], text[1:])):
        own, other = own[kept := competes[own]].astype(np.int64), key_of[other[kept]].astype(np.int64)
        seen, together = np.unique(own << 32 | other, return_counts=True)
        contexts, totals = np.unique(key_of[own].astype(np.int64) << 32 | other, return_counts=True)
        contexts, totals = contexts[totals >= MIN_PAIR], totals[totals >= MIN_PAIR]
        # A row for each context and each reading of its word.
        repeats = sizes[contexts >> 32]
        firsts = (np.cumsum(sizes) - sizes)[contexts >> 32] - (np.cumsum(repeats) - repeats)
        reading = rivals[np.repeat(firsts, repeats) + np.arange(repeats.sum())]
        neighbour, total = np.repeat(contexts & 0xFFFFFFFF, repeats), np.repeat(totals, repeats)
        places = np.minimum(seen.searchsorted(wanted := reading << 32 | neighbour), len(seen) - 1)
        count = np.where(seen[places] == wanted, together[places], 0)
        change = np.log((count / shares[reading] + SMOOTHING) / (total + SMOOTHING))
        # That a rare reading was not seen beside a word says little.
        telling = (np.abs(change) >= MIN_ODDS) & (np.maximum(count, total * shares[reading]) >= 2)
        hashes.append(pair_hashes(reading_hashes[reading], key_hashes[neighbour], is_before)[telling])
        odds.append(np.round(change[telling] / STEP).astype(np.int8))
    distinct, firsts = np.unique(np.concatenate(hashes), return_index=True)
    return distinct, np.concatenate(odds)[firsts]


def _numbered(items: Iterable[str]) -> tuple[list[str], NDArray[np.uint32]]:
    """The distinct items, and each item's place among them."""
    numbers: dict[str, int] = {}
    places = np.array([numbers.setdefault(item, len(numbers)) for item in items], np.uint32)
    return list(numbers), places
