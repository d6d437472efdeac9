"""`jabert tag`."""

from dataclasses import replace
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Option

from jabert_hf.annotations.mentions import Mention
from jabert_hf.cli.options import Columns, Force, Index, Json, NoIndex, Output, Text
from jabert_hf.cli.output import table_lines
from jabert_hf.cli.texts import Step, Texts, Writer, chosen_format
from jabert_hf.document import Document
from jabert_hf.formats.appendices import percent
from jabert_hf.formats.checks import checked_document
from jabert_hf.formats.conll import as_conll
from jabert_hf.formats.edition import summary
from jabert_hf.formats.json_edition import write_tagged
from jabert_hf.formats.writers import as_tei


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CONLL = "conll"
    TEI = "tei"
    REGISTER = "register"
    DOCUMENTS = "documents"


def tag(
    text: Text,
    output_format: Annotated[
        Format | None,
        Option("--format", help="json has offsets. register and documents are CSV: a row a name, or a row a text."),
    ] = None,
    as_json: Json = False,
    output: Output = None,
    force: Force = False,
    columns: Columns = None,
    model: Annotated[str | None, Option(help="A tagger: folder or Hub id. By default, the packaged one.")] = None,
    index: Index = None,
    no_index: NoIndex = False,
) -> None:
    """Find the people, places and Hebrew quotations of a text, and say what type of document it is."""
    from jabert_hf.tagging.registers import register_of_names, table_of_documents

    writers = {
        Format.TABLE: Writer.of_text(_table),
        Format.JSON: Writer(".json", write_tagged),
        Format.CONLL: Writer.of(".conll", as_conll),
        Format.TEI: Writer.of(".xml", as_tei),
        Format.REGISTER: Writer.of(".csv", register_of_names),
        Format.DOCUMENTS: Writer.of(".csv", table_of_documents),
    }
    chosen = chosen_format(output_format, Format.TABLE, as_json, output)
    step = cache(lambda: _load(model, False if no_index else index, chosen))
    Texts(text, columns, output, force).run(
        partial(checked_document, arabic=True), lambda document: step()(document), writers[chosen]
    )


def _load(model: str | None, index: Path | bool | None, chosen: Format) -> Step:
    from jabert_hf.dating.dater import Dater
    from jabert_hf.tagging.linking import Linker
    from jabert_hf.tagging.tagger import Tagger

    tagger = Tagger(model)
    if chosen is Format.CONLL:
        return tagger.tag
    linker, dater = Linker(index), cache(lambda: Dater(index))

    def step(document: Document) -> Document:
        document = tagger.tag(document)
        if chosen in (Format.REGISTER, Format.DOCUMENTS):
            return linker.link(dater().date(document))
        return replace(linker.link(dater().date(document) if linker.needs_date(document) else document), dating=None)

    return step


def _kind(mention: Mention) -> str:
    return f"{mention.kind}, broken" if mention.broken else mention.kind


def _table(document: Document) -> str:
    mentions = sorted([*document.entities, *document.quotations, *document.subtopics], key=lambda each: each.start)
    rows = [[each.line, _kind(each), f"{each.confidence:.0%}", each.one_line] for each in mentions]
    header = ["line", "tag", "confidence", "text"]
    found = table_lines(header, rows, left=(1, 3)) if rows else ["No names or quotations were found."]
    named = (*document.people, *document.places)
    links = [f"In PGP: {link.name} ({percent(link.confidence)}) {link.url}" for each in named if (link := each.link)]
    return "".join(f"{line}\n" for line in (*summary(document), *found, *dict.fromkeys(links)))
