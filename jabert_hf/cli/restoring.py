"""`jabert restore` and `serve`."""

import logging
import sys
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from jabert_hf.cli.options import Index, Json, Model, NoIndex
from jabert_hf.cli.output import describe, print_json
from jabert_hf.errors import JabertError, NothingToRestore

if TYPE_CHECKING:
    from jabert_hf.reading.files import Document
    from jabert_hf.restoration.restorer import Restorer
    from jabert_hf.restoration.results import Gap, Restoration

logger = logging.getLogger(__name__)

#: The table shows the closest parallel of this many readings. JSON has more.
SHOWN_PARALLELS = 3


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    TEI = "tei"
    TEXT = "text"


def restore(
    text: Annotated[str, Argument(metavar="TEXT|FILE|FOLDER|-", help="Text, or .txt, .docx, PGP HTML or ALTO.")],
    top_k: Annotated[int, Option(min=1, max=250, help="Readings for each gap.")] = 10,
    output_format: Annotated[
        Format, Option("--format", help="tei and text fill each gap with its first reading.")
    ] = Format.TABLE,
    as_json: Json = False,
    compare: Annotated[
        list[str] | None,
        Option(metavar="READING...", help="Score your own readings. Put this after the text."),
    ] = None,
    gap: Annotated[int | None, Option(min=1, help="With --compare: which gap, if there are several.")] = None,
    review: Annotated[
        bool, Option("--review", help="Rank the editor's restorations, the most doubtful first.")
    ] = False,
    exact_lengths: Annotated[
        bool, Option("--exact-lengths", help="Take each dot for exactly one letter or space.")
    ] = False,
    model: Model = None,
    index: Index = None,
    no_index: NoIndex = False,
) -> None:
    """Find the gaps of a transcription, and rank readings that fit their traces."""
    from jabert_hf.reading.files import as_path, read_input
    from jabert_hf.restoration.checks import checked_gaps, checked_restorations, checked_text
    from jabert_hf.restoration.results import Restoration

    if as_json and output_format not in (Format.TABLE, Format.JSON):
        raise JabertError(f"--json is short for --format json, so it cannot go with --format {output_format}.")
    if review and (compare or output_format in (Format.TEI, Format.TEXT)):
        raise JabertError("--review changes no text, and goes with neither --compare nor --format tei or text.")
    if gap and not compare:
        raise JabertError("--gap says which gap the readings of --compare are for.")
    is_folder = (path := as_path(text)) is not None and path.is_dir()
    if is_folder and compare:
        raise JabertError("--compare takes one text, not a folder.")
    restorer = cache(lambda: _load(model, index, no_index))

    def check(document: "Document | JabertError") -> "Restoration | None":
        """Raise what is wrong before the model is loaded. A folder's file with no gap comes back as it is."""
        if isinstance(document, JabertError):
            raise document
        _, words = checked_text(document)
        try:
            _ = checked_restorations(document, words) if review else checked_gaps(document, words, exact_lengths)
        except NothingToRestore as error:
            if not is_folder:
                raise
            logger.info("%s", error)
            return Restoration(document, [], [], words.lines)
        return None

    results, errors = [], []
    for document in read_input(text):
        try:
            unchanged = check(document)
        except JabertError as error:
            if not is_folder:
                raise
            logger.error("jabert: %s", error)
            errors.append(str(error))
            continue
        assert not isinstance(document, JabertError)
        if unchanged:
            results.append(unchanged)
        elif compare:
            results.append(restorer().compare(document, compare, gap, exact_lengths))
        else:
            results.append(
                restorer().review(document, top_k) if review else restorer().restore(document, top_k, exact_lengths)
            )
    _print(results, errors, Format.JSON if as_json else output_format, is_folder)
    if errors:
        raise Exit(1)


def serve(
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 7860.")] = None,
    model: Model = None,
    index: Index = None,
    no_index: NoIndex = False,
) -> None:
    """Serve the restoration page, to this computer only."""
    from jabert_hf.web.server import serve_page

    serve_page(_load(model, index, no_index), port)


def spread_readings(arguments: Sequence[str]) -> list[str]:
    """`--compare A B` as `--compare A --compare B`, since the parser gives an option one value."""
    spread: list[str] = []
    for argument in arguments:
        follows_reading = spread[-2:-1] == ["--compare"] and not argument.startswith("-")
        spread += ["--compare", argument] if follows_reading else [argument]
    return spread


def _load(model: str | None, index: Path | None, no_index: bool) -> "Restorer":
    from transformers.utils.logging import disable_progress_bar

    from jabert_hf.restoration.restorer import Restorer

    disable_progress_bar()
    restorer = Restorer(model, False if no_index else index)
    if restorer.corpus is None and not no_index:
        logger.info("For parallels and better readings, build an index once: jabert index")
    if not restorer.is_calibrated:
        logger.info("The probabilities are not calibrated for this model: see jabert calibrate --help")
    return restorer


def _print(results: list["Restoration"], errors: list[str], output_format: Format, is_folder: bool) -> None:
    from jabert_hf.restoration.formats import as_tei, as_text

    left_out = [{"file": result.document.file, "citation": name} for result in results for name in result.left_out]
    for edition in left_out:
        logger.info(
            "Not used as evidence, being an edition of %s: %s",
            edition["file"] or "this text",
            edition["citation"],
        )
    gaps = [gap for result in results for gap in result.gaps]
    if output_format is Format.JSON:
        print_json({"gaps": [gap.to_dict() for gap in gaps], "left_out": left_out, "errors": errors})
    elif output_format is Format.TABLE:
        print("\n\n".join("\n".join(_table(gap)) for gap in gaps))
    elif output_format is Format.TEI:
        print(as_tei(results) if results else "", end="")
    else:
        for result in results:
            restored = f"==> {result.document.file} <==\n" * is_folder + as_text(result)
            ends_line = is_folder or (result.document.file is None and sys.stdout.isatty())
            # As bytes, so that the source's own line endings come back.
            sys.stdout.buffer.write(
                (restored + "\n" * (ends_line and not restored.endswith("\n"))).encode(errors="replace")
            )


def _table(gap: "Gap") -> list[str]:
    lines = [f"{gap.file + ', ' if gap.file else ''}line {gap.line}: {gap.source}"]
    if gap.editor:
        lines.append(f"editor {gap.editor.probability:6.1%}  {gap.editor.text}")
    for rank, reading in enumerate(gap.readings, 1):
        lines.append(f"{rank:6} {reading.probability:6.1%}  {reading.text}")
        if reading.parallels and rank <= SHOWN_PARALLELS:
            lines += [" " * 17 + line for line in describe(reading.parallels[0])]
    return lines + [f"  {gap.note}"] * bool(gap.note)
