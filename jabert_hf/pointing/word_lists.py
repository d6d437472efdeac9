"""How the training text reads each word. A small model takes this as a hint, and need not learn it by heart."""

import gzip
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from os.path import commonprefix
from pathlib import Path

#: A reading has a character for each letter, which is that of its label's number from here on.
FIRST_CODE = ord("0")
#: Rarer labels share the last code.
CODES = 256
#: The commonest of this many words that are equally like a word lends it its reading.
LOOK_AHEAD = 24

#: How often the word occurs, the commonest reading's percentage, that reading, and the next or nothing.
Entry = tuple[int, int, str, str]


def code(label_number: int) -> str:
    return chr(FIRST_CODE + min(label_number, CODES - 1))


class WordList:
    def __init__(self, entries: dict[str, Entry]) -> None:
        self.entries = entries

    @classmethod
    def count(cls, readings: Iterable[tuple[str, str, int]]) -> "WordList":
        """From words, each with one reading and its count."""
        counts: dict[str, dict[str, int]] = {}
        for word, reading, count in readings:
            seen = counts.setdefault(word, {})
            seen[reading] = seen.get(reading, 0) + count
        entries = {}
        for word, seen in counts.items():
            first, second = [*sorted(seen, key=seen.__getitem__, reverse=True), ""][:2]
            total = sum(seen.values())
            entries[word] = total, 100 * seen[first] // total, first, second
        return cls(entries)

    def same_start(self, word: str) -> str:
        """The reading of the longest start that the word shares with another."""
        other, length = self._forwards.closest(word)
        return self.entries[other][2][:length] if length else ""

    def same_end(self, word: str) -> str:
        other, length = self._backwards.closest(word[::-1])
        return self.entries[other[::-1]][2][-length:] if length else ""

    @cached_property
    def _forwards(self) -> "_Sorted":
        return _Sorted({word: entry[0] for word, entry in self.entries.items()})

    @cached_property
    def _backwards(self) -> "_Sorted":
        return _Sorted({word[::-1]: entry[0] for word, entry in self.entries.items()})


class _Sorted:
    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts
        self.words = sorted(counts)

    def closest(self, word: str) -> tuple[str, int]:
        """A common word among those that share the longest start with this one, and that start's length."""
        place = bisect_left(self.words, word)
        beside = (other for other in self.words[max(place - 1, 0) : place + 2] if other != word)
        start = max((commonprefix([word, other]) for other in beside), key=len, default="")  # noqa: RUF071
        if not start:
            return "", 0
        first = bisect_left(self.words, start)
        last = bisect_left(self.words, start + "\uffff", first, min(first + LOOK_AHEAD, len(self.words)))
        return max((w for w in self.words[first:last] if w != word), key=self.counts.__getitem__), len(start)


def save_word_lists(lists: Mapping[str, WordList], path: Path) -> None:
    """A line with each list's name, then a line for each of its words."""
    lines = []
    for name, words in lists.items():
        lines += [name, *("\t".join(map(str, (word, *entry))) for word, entry in sorted(words.entries.items()))]
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def load_word_lists(path: Path) -> dict[str, WordList]:
    lists: dict[str, WordList] = {}
    entries: dict[str, Entry] = {}
    for line in gzip.decompress(path.read_bytes()).decode().split("\n"):
        word, *fields = line.split("\t")
        if fields:
            entries[word] = int(fields[0]), int(fields[1]), fields[2], fields[3]
        else:
            entries = lists.setdefault(word, WordList({})).entries
    return lists
