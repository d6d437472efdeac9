"""Peak memory of building OpenITI, and of preparing and training on it, for a corpus and for ten copies of it.

python benchmarks/memory.py OPENITI_FOLDER [--books 20]

This counts a process's own memory, on Linux. Pages of mapped files are the system's cache, which it can drop.
"""

import argparse
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jabert_hf.cli.output import print_table

PHASES = "phases=[{name: only, steps: 30, batch: 32, length: 64, learning_rate: 0.01, schedule: {}}]"


def peak_megabytes(arguments: list[str], folder: Path) -> float:
    command = [sys.executable, "-c", "from jabert_hf.cli import main; main()", *arguments]
    process, peak = (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
        0,
    )
    while process.poll() is None:
        with suppress(OSError):
            found = re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = max([peak, *map(int, found)])
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"jabert {' '.join(arguments)} failed.")
    return peak / 1000


def measure(books: list[Path], copies: int) -> list[float]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "source").mkdir()
        for copy in range(copies):
            for file in (file for book in books for file in book.parent.glob(f"{book.stem}*")):
                (folder / "source" / file.name.replace(".", f"{copy}.", 1)).symlink_to(file.resolve())
        train = [
            "train",
            "tiny",
            "--set",
            "corpora={openiti: {source: ja-openiti}}",
            "--set",
            "validation=[]",
            "--set",
            PHASES,
        ]
        build = ["build", "ja-openiti", "--source", "source", "--workers", "1"]
        peaks = [peak_megabytes(command, folder) for command in (build, [*train, "--prepare-only"], train)]
        return [(folder / "runs/tiny/tokens/openiti.bin").stat().st_size / 2e6, *peaks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--books", type=int, default=20)
    options = parser.parse_args()
    books = sorted(options.source.rglob("*-ara1.yml"))[: options.books]
    small, large = measure(books, 1), measure(books, 10)
    names = ["million tokens", "build, MB", "prepare, MB", "train, MB"]
    print_table(
        ["", "1×", "10×", "ratio"],
        ([n, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}"] for n, a, b in zip(names, small, large, strict=True)),
    )


if __name__ == "__main__":
    main()
