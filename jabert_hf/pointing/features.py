"""The model's input: for each character its id and, in further channels, what the word lists say about it.

Every channel's values have rows of their own in the model's one embedding table, and a character's rows are summed.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from jabert_hf.pointing.schemes import GIVEN, Scheme
from jabert_hf.pointing.word_lists import CODES, FIRST_CODE, WordList
from jabert_hf.text.niqqud import MARKS
from jabert_hf.text.script import ELLIPSIS, LETTERS

Features = NDArray[np.uint16]

ALPHABET = ["[PAD]", "[UNK]", *LETTERS, *MARKS, *" '\"!?.,:;-/%0123456789–", "\N{HEBREW PUNCTUATION MAQAF}", ELLIPSIS]
#: The channel of the marks that a letter has already.
GIVEN_CHANNEL = 1
#: This many of the first list's commonest words are known by name.
NAMED_WORDS = 4000
#: A word that a list has this often needs no hints from similar words.
WELL_KNOWN = 8

_COUNTS = (2, 3, 5, 9, 30, 200)
_SHARES = (60, 75, 90, 97, 100)
_FAR = 8
_SIGNS = len(LETTERS) + 2
_LETTER_NUMBERS = {letter: number for number, letter in enumerate(LETTERS, 2)}
_WORD_SIZES = [NAMED_WORDS + 1, _FAR**2 + 1, _SIGNS**2, _SIGNS**2]
_LIST_SIZES = [*[FIRST_CODE + CODES] * 4, (len(_COUNTS) + 1) * (len(_SHARES) + 1) + 1, _FAR**2]
_NONE = "\0"


def channel_starts(lists: int) -> list[int]:
    """Each channel's first row in the embedding table, and last the table's size."""
    return [0, *accumulate([len(ALPHABET), GIVEN, *(_WORD_SIZES + _LIST_SIZES * lists if lists else ())])]


def embedding_rows(features: NDArray[np.int64], lists: int) -> NDArray[np.int64]:
    """Each value's row of the embedding table, or 0 where a channel says nothing."""
    return np.where(features > 0, features + np.array(channel_starts(lists)[:-1]), 0)


def named_words(lists: Mapping[str, WordList]) -> dict[str, int]:
    commonest = next(iter(lists.values())).commonest(NAMED_WORDS) if lists else []
    return {word: number for number, word in enumerate(commonest, 1)}


class Encoder:
    def __init__(
        self, scheme: Scheme, character_id: Callable[[str], int], lists: Mapping[str, WordList], named: dict[str, int]
    ) -> None:
        self.scheme = scheme
        self.lists = lists
        self.named = named
        self.channels = len(channel_starts(len(lists))) - 1
        self._id = cache(lambda character: character_id(min(character, "\ufffd")))
        self._hints = lru_cache(1 << 18)(self._look_up)

    def encode(self, text: str) -> Features:
        """A row for each character. 0 means that a channel says nothing."""
        features = np.zeros((len(text), self.channels), np.uint16)
        features[:, 0] = list(map(self._id, text))
        words = list(self.scheme.word.finditer(text)) if self.lists else []
        if words:
            listed = [place for word in words for place in range(*word.span()) if text[place] != self.scheme.unlisted]
            hints = [self._hints(word[0].replace(self.scheme.unlisted, "")) for word in words]
            features[listed, GIVEN_CHANNEL + 1 :] = np.concatenate(hints)
        return features

    def _look_up(self, word: str) -> Features:
        """Each channel is written as a string, with a character for each letter."""
        size, last = len(word), len(word) - 1
        numbers = [0, *(_LETTER_NUMBERS.get(letter, 1) for letter in word), 0]
        pairs = "".join([chr(_SIGNS * numbers[index] + numbers[index + 1]) for index in range(size + 1)])
        channels = [
            chr(self.named.get(word, 0)) * size,
            "".join([chr(1 + _FAR * min(i, _FAR - 1) + min(last - i, _FAR - 1)) for i in range(size)]),
            pairs[:-1],
            pairs[1:],
        ]
        for words in self.lists.values():
            count, share, first, second = words.get(word) or (0, 0, "", "")
            start, end = ("", "") if count >= WELL_KNOWN else (words.same_start(word), words.same_end(word))
            strength = count and 1 + bisect_right(_COUNTS, count) * (len(_SHARES) + 1) + bisect_right(_SHARES, share)
            channels += [
                first.ljust(size, _NONE),
                second.ljust(size, _NONE),
                start.ljust(size, _NONE),
                end.rjust(size, _NONE),
                chr(strength) * size,
                chr(_FAR * min(len(start), _FAR - 1) + min(len(end), _FAR - 1)) * size,
            ]
        return np.frombuffer("".join(channels).encode("utf-16-le"), "<u2").reshape(-1, size).T
