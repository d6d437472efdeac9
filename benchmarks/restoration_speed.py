"""Time and memory to restore a 40-line letter with 20 gaps, and a text ten times that size.

python benchmarks/restoration_speed.py [--data DIR] [--no-index]
"""

import argparse
import random
import resource
import time
from itertools import cycle
from pathlib import Path

import pyarrow.parquet as pq

from jabert_hf import Restorer
from jabert_hf.cli.output import print_table
from jabert_hf.evaluation.damaging import KINDS
from jabert_hf.text.cleaning import bare_words

WORDS_IN_LINE = 8


def letter(words: list[str], lines: int) -> str:
    """Every other line is damaged, in the evaluation's ways by turns. A torn edge would make two gaps."""
    chance, kinds = random.Random(0), cycle(damage for name, damage in KINDS.items() if name != "torn edge")
    text = []
    for number in range(lines):
        line, damage = words[number * WORDS_IN_LINE :][:WORDS_IN_LINE], next(kinds) if number % 2 else None
        wounds = (damage(line, chance.randrange(1, 5), chance) for _ in range(100 if damage else 0) if damage)
        if wound := next(filter(None, wounds), None):
            line = [*line[: wound.start], wound.written, *line[wound.end :]]
        text.append(" ".join(line))
    return "\n".join(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(), help="holds the built ja-pgp")
    parser.add_argument("--no-index", action="store_true")
    options = parser.parse_args()
    shards = sorted((options.data / "ja-pgp" / "data").glob("validation-*"))
    texts = [text for shard in shards for text in pq.ParquetFile(shard).read(["text"])["text"].to_pylist()]
    words = [word for text in texts for word in bare_words(text) if "[" not in word]
    restorer = Restorer(index=not options.no_index)
    restorer.restore("וצל [MASK] אמס")  # the index and the word list load on first use
    rows, times = [], []
    for lines in (40, 400):
        start = time.perf_counter()
        gaps = restorer.restore(letter(words, lines)).gaps
        times.append(time.perf_counter() - start)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
        rows.append([lines, len(gaps), f"{times[-1]:.1f}", f"{peak:.2f}"])
    print_table(["lines", "gaps", "seconds", "peak GB"], rows, left=())
    print(f"ratio of the times: {times[1] / times[0]:.1f}")


if __name__ == "__main__":
    main()
