"""The Hebrew and Aramaic books that Judeo-Arabic authors quote, from Sefaria."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar

from jabert_hf.corpora.builder import STRING, TOO_SHORT, Builder, Dropped, Row, path_from, read_published
from jabert_hf.corpora.sources import Source
from jabert_hf.errors import JabertError
from jabert_hf.text import paper_cleaning as paper
from jabert_hf.text.cleaning import has_enough_words
from jabert_hf.text.script import HEBREW, standard_spelling

#: The versions to read. A book that has several is taken from the first.
VERSIONS = (
    "Tanach with Nikkud",
    "Wikisource Mishna",
    "Wikisource Talmud Bavli",
    "Onkelos ",
    "Torat Emet 357",
)

_WORD = re.compile(rf"""[{HEBREW}]+(?:['"][{HEBREW}]+)*'?\.?""")
_BREAK_TAG = re.compile(r"<br\s*/?>|</p>")
_TAG = re.compile(r"<[^<>]*>")


class JaRabbinic(Builder):
    NAME = "ja-rabbinic"
    SUMMARY = (
        "Bible, Mishnah, Babylonian Talmud, Onkelos, and later law and liturgy, without vowels, "
        "a row for each chapter or page and one version of each book."
    )
    SOURCES = (Source("kidaa/Sefaria-Export", "a6dec64129a398f1a287cd933a366a616f40362b"),)
    DOWNLOAD = "the whole Sefaria-Export repository, of which the part that is read is 56 MB unpacked"
    LICENCE = 'Sefaria speaks of "free public licenses", but names none for these files.'
    CREDIT = "Sefaria, with texts from Wikisource and Torat Emet."
    LANGUAGES = ("he", "arc")
    COLUMNS: ClassVar = {
        "id": (STRING, "the work and place"),
        "text": (STRING, "the cleaned text, a line for each verse or paragraph"),
        "source": (STRING, "the text with its vowels and markup, untouched"),
        "file": (STRING, "the file in the repository"),
        "work": (STRING, "the book's title"),
        "place": (STRING, "chapter or page"),
        "category": (STRING, "Tanach, Targum, Mishnah, Talmud, Halakhah and so on"),
    }
    DOCUMENT = "work"

    @classmethod
    def wants(cls, path: PurePosixPath) -> bool:
        return path.suffix == ".json" and path.parent.name == "Hebrew" and path.stem.startswith(VERSIONS)

    def splits(self, files: list[Path]) -> dict[str, list[list[Path]]]:
        books = defaultdict(list)
        for file in files:
            books[file.parent].append(file)
        return {"train": [sorted(versions, key=_preference) for versions in books.values()]}

    def rows(self, unit: list[Path]) -> Iterator[Row | Dropped]:
        file, *others = unit
        yield from (Dropped(path_from(other, "json"), "another version of the book is used") for other in others)
        name = path_from(file, "json")
        try:
            book = json.loads(read_published(file))
            title, sections = book["title"], book["text"]
        except (json.JSONDecodeError, KeyError) as error:
            raise JabertError(f"{file} is not a Sefaria export ({error!r}).") from error
        category = "Targum" if "/Targum/" in name else name.removeprefix("json/").split("/")[0]
        unit_name = (book.get("sectionNames") or ["Section"])[0]
        for key, section in sections.items() if isinstance(sections, dict) else enumerate(sections):
            source = "\n".join(_strings(section))
            place = _place(unit_name, key)
            text = _clean(source)
            if has_enough_words(text):
                yield {
                    "id": f"{title}, {place}",
                    "text": text,
                    "source": source,
                    "file": name,
                    "work": title,
                    "place": place,
                    "category": category,
                }
            elif source.strip():
                yield Dropped(f"{name}#{place}", TOO_SHORT)


def _preference(file: Path) -> int:
    return next((rank for rank, version in enumerate(VERSIONS) if file.stem.startswith(version)), 0)


def _strings(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _strings(child)


def _place(unit_name: str, key: int | str) -> str:
    if isinstance(key, str):
        return key
    return f"{key // 2 + 1}{'ab'[key % 2]}" if unit_name == "Daf" else f"{unit_name} {key + 1}"


def _clean(source: str) -> str:
    """Parentheses hold references and rejected readings here, and dots are only punctuation."""
    text = html.unescape(_TAG.sub("", _BREAK_TAG.sub(" ", source)))
    text = paper.remove_deletions(paper.remove_parentheses(text)).replace("[", "").replace("]", "")
    text = standard_spelling(text.replace("\N{HEBREW POINT RAFE}", "").replace("\N{ZERO WIDTH JOINER}", ""))
    return "\n".join(filter(None, (" ".join(_WORD.findall(line)) for line in text.split("\n"))))
