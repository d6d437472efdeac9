"""How the commands that take text go through it: reading, reporting faults, and writing each result as it comes."""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from typer import Exit

from jabert_hf.document import Document
from jabert_hf.errors import JabertError
from jabert_hf.formats.files import as_path, folder_files, read_argument, read_member
from jabert_hf.formats.writers import check_free, save

logger = logging.getLogger(__name__)

Format = TypeVar("Format", bound=StrEnum)
Step = Callable[[Document], Document]

#: A file with such an ending would not open if it held plain text.
_NOT_PLAIN = "docx doc odt rtf pdf htm html tei xml json csv xlsx xls ods png svg".split()
#: The formats whose names are not their files' endings.
_BY_ENDING = {"xml": "tei", "txt": "text", "htm": "html", "csv": "register"}


@dataclass(frozen=True)
class Writer:
    suffix: str
    #: From documents and what was wrong with the files that gave none.
    write: Callable[[Sequence[Document], Sequence[str]], str | bytes]
    #: Whether texts can follow one another in it, each under its file's name.
    streams: bool = False

    @classmethod
    def of(cls, suffix: str, write: Callable[[Sequence[Document]], str | bytes]) -> "Writer":
        """A format that has no place for faults."""
        return cls(suffix, lambda documents, _: write(documents) if documents else "")

    @classmethod
    def of_text(cls, write: Callable[[Document], str]) -> "Writer":
        def joined(documents: Sequence[Document], _: Sequence[str]) -> str:
            return "\n".join(map(write, documents))

        return cls(".txt", joined, streams=True)


@dataclass(frozen=True)
class Texts:
    """A command's TEXT|FILE|FOLDER|- argument, and where its results go."""

    given: str
    columns: Sequence[int] | None
    output: Path | None
    force: bool

    @property
    def folder(self) -> Path | None:
        return path if (path := as_path(self.given)) and path.is_dir() else None

    def run(self, check: Callable[[Document], object], step: Step, writer: Writer) -> None:
        """`check` raises what is wrong with a text, before any model is loaded. In a folder, the other files go on."""
        if self.folder:
            self._run_folder(self.folder, check, step, writer)
            return
        if self.output:
            if (source := as_path(self.given)) and self.output.exists() and self.output.samefile(source):
                raise JabertError(f"{self.output} is the text that is being read: choose another name.")
            check_free(self.output, self.force)
        documents = read_argument(self.given, self.columns or ())
        for document in documents:
            check(document)
        content = writer.write(list(map(step, documents)), ())
        if self.output:
            save(content, self.output)
        else:
            _print(content, ends_line=documents[0].file is None and sys.stdout.isatty())

    def _run_folder(self, folder: Path, check: Callable[[Document], object], step: Step, writer: Writer) -> None:
        # An output whose name ends as the format's files do is one file for the whole folder.
        is_one_file = self.output is None or (self.output.suffix.lower() == writer.suffix and not self.output.is_dir())
        if self.output and is_one_file:
            check_free(self.output, self.force)
        elif self.output and (self.output.is_file() or folder.resolve().is_relative_to(self.output.resolve())):
            raise JabertError(f"{self.output} cannot take a file for each text: name a folder of its own.")
        files = folder_files(folder, without=self.output.resolve() if self.output else None)
        targets = {} if is_one_file or not self.output else _targets(files, folder, self.output, writer.suffix)
        finished, errors = [], []
        with _progress(files) as each_file:
            for file in each_file:
                if file in targets and targets[file].exists() and not self.force:
                    logger.warning("Kept: %s is there already. --force replaces it.", targets[file])
                    continue
                try:
                    documents = read_member(file, self.columns or ())
                    for document in documents:
                        check(document)
                except JabertError as error:
                    logger.error("jabert: %s", error)
                    errors.append(str(error))
                    continue
                results = list(map(step, documents))
                if results and file in targets:
                    save(writer.write(results, ()), targets[file])
                elif results and writer.streams and not self.output:
                    _print(f"==> {file} <==\n{writer.write(results, ())!s}", ends_line=True)
                else:
                    finished += results
        if is_one_file and self.output:
            save(writer.write(finished, errors), self.output)
        elif is_one_file and not writer.streams:
            _print(writer.write(finished, errors))
        if errors:
            raise Exit(1)


def chosen_format(given: Format | None, default: Format, as_json: bool, output: Path | None) -> Format:
    """The format that was named, or else the one that the output's ending names, or else the default."""
    formats = type(default)
    if as_json and given not in (None, "json"):
        raise JabertError(f"--json is short for --format json, so it cannot go with --format {given}.")
    if as_json or given:
        return given or formats("json")
    ending = output.suffix.lower().lstrip(".") if output else ""
    named = next((each for each in formats if each in (ending, _BY_ENDING.get(ending))), None)
    if named is None and ending in _NOT_PLAIN:
        raise JabertError(f"This command does not write .{ending} files: its formats are {', '.join(formats)}.")
    return named or default


def _targets(files: list[Path], folder: Path, output: Path, suffix: str) -> dict[Path, Path]:
    """Files that differ only in their endings keep those."""
    places = {file: output / file.relative_to(folder) for file in files}
    stems = Counter(str(place.with_suffix("")).lower() for place in places.values())
    stems.update(str(place).lower() for place in places.values())
    return {
        file: place.with_suffix(suffix if stems[str(place.with_suffix("")).lower()] == 1 else place.suffix + suffix)
        for file, place in places.items()
    }


@contextmanager
def _progress(files: list[Path]) -> Iterator[Iterable[Path]]:
    from tqdm import tqdm
    from tqdm.contrib.logging import logging_redirect_tqdm

    with logging_redirect_tqdm([logging.getLogger("jabert_hf")]), tqdm(files, unit="file", disable=None) as bar:
        yield bar


def _print(content: str | bytes, ends_line: bool = False) -> None:
    if isinstance(content, str):
        # As bytes, so that the source's own line endings come back.
        content = (content + "\n" if ends_line and not content.endswith("\n") else content).encode(errors="replace")
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
