"""A transcription with its gaps filled: as text, and as EpiDoc. Everything outside the holes is kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

from jabert_hf.restoration.results import LIKELY, Reading, Restoration
from jabert_hf.restoration.traces import Extent
from jabert_hf.text.notation import HOLES, Kind, Span

#: Around new letters in text. No editor's notation uses these.
OPENING, CLOSING = "⟪", "⟫"
TEI_NAMESPACE = "http://www.tei-c.org/ns/1.0"
CERTAIN = 0.7

#: The reading for each gap, by its index. Gaps that are left out stay as they were.
Choices = Mapping[int, Reading]

_TEI = ElementMaker(namespace=TEI_NAMESPACE, nsmap={None: TEI_NAMESPACE})
_XML = "{http://www.w3.org/XML/1998/namespace}"
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def first_readings(restoration: Restoration) -> dict[int, Reading]:
    return {index: gap.readings[0] for index, gap in enumerate(restoration.gaps) if gap.readings}


def as_text(restoration: Restoration, choices: Choices | None = None) -> str:
    """The source with the new letters in ⟪ ⟫, apart from the editor's in [ ]."""
    source, parts, done = restoration.document.text, [], 0
    for span, fill, reading in _pieces(restoration, choices):
        if reading is None:
            continue
        new = f"{OPENING}{fill}{CLOSING}" if fill else ""
        if span.kind is Kind.TORN:  # more is lost than the reading gives, so the tear stays
            own = source[span.start : span.end]
            new = own + new if _is_torn_start(span) else new + own
        parts += [source[done : span.start], new]
        done = span.end
    return "".join(parts) + source[done:]


def as_tei(restorations: Sequence[Restoration], choices: Choices | None = None) -> str:
    """One EpiDoc document, or a `teiCorpus` of several."""
    documents = [_tei(restoration, choices) for restoration in restorations]
    root = documents[0] if len(documents) == 1 else _TEI.teiCorpus(_header("Restored transcriptions"), *documents)
    # Only the outermost header may declare the ids, since they must be unique.
    for statement in list(root.iter(f"{{{TEI_NAMESPACE}}}respStmt"))[len(_AGENTS) :]:
        statement.getparent().remove(statement)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


def _pieces(restoration: Restoration, choices: Choices | None) -> Iterator[tuple[Span, str, Reading | None]]:
    """Every span in order. One that a reading replaces comes with that reading and its new letters."""
    replaced: dict[int, tuple[str, Reading]] = {}
    for index, reading in (first_readings(restoration) if choices is None else choices).items():
        damage = restoration.gaps[index].damage
        replaced |= {id(span): ("", reading) for span in _empty_brackets(damage.spans)}
        for spans, hole, fill in zip(damage.holes, damage.traces.holes, reading.fills, strict=True):
            if any(span.kind is Kind.TORN for span in spans):
                # The new letters go on the side where the text survives.
                side = spans[-1] if hole.extent is Extent.TORN_START else spans[0]
                replaced[id(side)] = (fill, reading)
            else:
                replaced |= {id(span): ("", reading) for span in spans} | {id(spans[0]): (fill, reading)}
    for line in restoration.lines:
        for span in line.spans:
            yield (span, *replaced[id(span)]) if id(span) in replaced else (span, "", None)


def _is_torn_start(span: Span) -> bool:
    return span.text == "]"


def _empty_brackets(spans: list[Span]) -> Iterator[Span]:
    """Pairs of brackets that hold nothing but holes, with the spaces in them."""
    opened = None
    for index, span in enumerate(spans):
        if span.kind is Kind.MARKUP and span.text == "[":
            opened = index
        elif span.kind is Kind.MARKUP and span.text == "]" and opened is not None:
            yield from (
                s for s in spans[opened : index + 1] if s.kind is Kind.MARKUP and s.text.strip() in ("", "[", "]")
            )
        elif span.kind is Kind.LETTERS:
            opened = None


_AGENTS = {
    "editor": ("Restorations in the source transcription", "The source's editor"),
    "jabert": ("Restorations proposed by a language model", "jabert-hf"),
    "reader": ("Restorations typed in by hand", "The user of jabert-hf"),
}


def _header(title: str) -> etree._Element:
    agents = [
        _TEI.respStmt({f"{_XML}id": key}, _TEI.resp(task), _TEI.name(name)) for key, (task, name) in _AGENTS.items()
    ]
    return _TEI.teiHeader(
        _TEI.fileDesc(
            _TEI.titleStmt(_TEI.title(_legal(title)), *agents),
            _TEI.publicationStmt(_TEI.p("Unpublished.")),
            _TEI.sourceDesc(_TEI.p(_legal(title))),
        )
    )


def _tei(restoration: Restoration, choices: Choices | None) -> etree._Element:
    pieces = _pieces(restoration, choices)
    content: list[str | etree._Element] = []
    for line in restoration.lines:
        own = [next(pieces) for _ in line.spans]
        numbers = [span.text.strip(" \t\xa0()[].:") for span in line.spans if span.kind is Kind.LINE_NUMBER]
        content += ["\n", _TEI.lb(n=_legal(numbers[0]) if numbers else str(line.number))]
        for is_editors, group in groupby(own, lambda piece: _is_editors(piece[0], piece[2])):
            elements = [element for piece in group for element in _elements(*piece)]
            has_letters = any(isinstance(element, str) and element.strip() for element in elements)
            if is_editors and has_letters:
                elements = [_TEI.supplied(*elements, reason="lost", resp="#editor")]
            content += elements
    edition = _TEI.div({"type": "edition", f"{_XML}lang": "jrb", f"{_XML}space": "preserve"}, _TEI.ab(*content, "\n"))
    file = restoration.document.file
    return _TEI.TEI(_header(Path(file).name if file else "Pasted transcription"), _TEI.text(_TEI.body(edition)))


def _is_editors(span: Span, reading: Reading | None) -> bool:
    return span.supplied and reading is None and span.kind not in HOLES


def _elements(span: Span, fill: str, reading: Reading | None) -> list[str | etree._Element]:
    text = _legal(span.text)
    lacuna = _TEI.gap(reason="lost", extent="unknown", unit="character")
    if reading is not None:
        new = [_supplied(fill, reading)] if fill else []
        if span.kind is Kind.TORN and span.text in "[]":
            return [lacuna, *new] if _is_torn_start(span) else [*new, lacuna]
        return [*new]
    if span.kind is Kind.DOTS:
        reason = "lost" if span.supplied else "illegible"
        return [_TEI.gap(reason=reason, quantity=str(text.count(".")), unit="character", precision="low")]
    if span.kind in HOLES:
        return [] if span.kind is Kind.TORN and text not in "[]" else [lacuna]
    if span.kind is Kind.DELETED:
        return [_TEI("del", text[2:-2] if text.startswith("[[") else text[1:-1], rend="erasure")]
    if span.kind is Kind.SUPERFLUOUS:
        return [_TEI.surplus(text[1:-1])]
    if span.kind in (Kind.LABEL, Kind.EMENDATION):
        return [_TEI.note(text, type=span.kind.name.lower())] if text else []
    return [] if span.kind is Kind.LINE_NUMBER or text in ("[", "]") else [text]


def _supplied(fill: str, reading: Reading) -> etree._Element:
    if reading.is_typed:
        return _TEI.supplied(fill, reason="lost", resp="#reader")
    certainty = "high" if reading.probability >= CERTAIN else "medium" if reading.probability >= LIKELY else "low"
    return _TEI.supplied(fill, reason="lost", resp="#jabert", cert=certainty)


def _legal(text: str) -> str:
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)
