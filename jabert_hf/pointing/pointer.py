"""Text in, pointed text out."""

import logging
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from jabert_hf.annotations.corrections import Subject
from jabert_hf.annotations.letters import Pointing, WordLanguage
from jabert_hf.document import Document
from jabert_hf.errors import JabertError
from jabert_hf.formats.checks import Given, checked_document
from jabert_hf.pointing.correcting import with_corrections
from jabert_hf.pointing.decoder import packaged_decoder
from jabert_hf.pointing.letters import Letters, read_letters
from jabert_hf.pointing.model import FORMAT_VERSION, CharacterModel
from jabert_hf.pointing.outcomes import Decision
from jabert_hf.pointing.pens import ArabicPen, DotsPen
from jabert_hf.pointing.thresholds import Thresholds
from jabert_hf.pointing.vowels import choose_niqqud
from jabert_hf.pointing.writing import letter_text, pointed_letters, write
from jabert_hf.resources import POINTERS
from jabert_hf.runtime.collector import collector_paused
from jabert_hf.runtime.folder import ModelFolder
from jabert_hf.text.transcript import Transcript

logger = logging.getLogger(__name__)

TARGETS = ("dots", "arabic", "niqqud")


class Pointer:
    """Adds dots or niqqud to Hebrew-script text, or writes it in Arabic script."""

    def __init__(self, to: str, model: str | Path | None = None) -> None:
        """`to` is dots, arabic or niqqud. `model` is a folder or a Hub id, and by default the packaged one."""
        if to not in TARGETS:
            raise JabertError(f"There is no pointing to {to!r}: choose from {', '.join(TARGETS)}.")
        self.to = to
        scheme = "niqqud" if to == "niqqud" else "arabic"
        self.model = _packaged(scheme) if model is None else CharacterModel(scheme, model)
        if (
            model is not None
            and scheme == "arabic"
            and self.model.folder.fingerprint != packaged_decoder().weights.model
        ):
            logger.warning("The odds of words are approximate, since they were fitted to the packaged model.")

    @classmethod
    def from_pretrained(cls, model: str | Path | None = None, to: str | None = None) -> "Pointer":
        """`to` is by default what the model was trained for, and arabic for the packaged one."""
        trained = ModelFolder.open(model, POINTERS / "arabic").settings("pointing", FORMAT_VERSION).get("scheme")
        return cls(to or ("niqqud" if trained == "niqqud" else "arabic"), model)

    @collector_paused()
    def point(self, text: Given, delete: bool = False, thresholds: Thresholds | None = None) -> Document:
        """For niqqud only: `delete` removes the letters of full spelling, and `thresholds` replace 0.5."""
        if self.to != "niqqud" and (delete or thresholds):
            raise JabertError("Deletion and thresholds are for niqqud only.")
        document = checked_document(text, limit=None)
        is_hebrew = self.to == "niqqud"
        pointing = self._niqqud(document, delete, thresholds or Thresholds()) if is_hebrew else self._arabic(document)
        return replace(document, pointings={**document.pointings, self.to: pointing}, shown=self.to)

    def languages(self, transcript: Transcript) -> list[WordLanguage]:
        """How likely each word is to be Hebrew or Aramaic, without the work of writing it."""
        reading = read_letters(transcript)
        words = []
        for first, last, hebrew, _ in self.decide(transcript, reading):
            start, end = reading.letters[first].offset, reading.letters[last - 1].end
            words.append(WordLanguage(start, end, transcript.text[start:end], round(hebrew, 4)))
        return sorted(words, key=lambda word: word.start)

    def decide(self, transcript: Transcript, reading: Letters) -> list[Decision]:
        """For each word of Judeo-Arabic, what both the dots and the Arabic script follow from."""
        if not reading.letters:
            return []
        return list(packaged_decoder().decide(transcript.text, reading, self.model.predict(reading)))

    def _arabic(self, document: Document) -> Pointing:
        text, reading = document.standing, read_letters(document.standing)
        corrections = document.corrected(Subject.ARABIC)
        decisions = with_corrections(self.decide(text, reading), corrections, text, reading.letters)
        return (ArabicPen if self.to == "arabic" else DotsPen)(text.text, reading.letters, decisions).pointing()

    def _niqqud(self, document: Document, delete: bool, thresholds: Thresholds) -> Pointing:
        source, reading = document.standing.text, read_letters(document.standing, as_hebrew=True)
        letters = reading.letters
        choices = choose_niqqud(letters, self.model.predict(reading), thresholds, delete) if letters else []
        pointed = pointed_letters(source, letters, choices, map(partial(letter_text, source), letters, choices))
        return Pointing("".join(write(source, letters, choices)), pointed, [])


def point(text: Given, to: str, delete: bool = False, thresholds: Thresholds | None = None) -> Document:
    """`Pointer(to).point(text)`, with the packaged model, which is loaded once."""
    return Pointer(to).point(text, delete, thresholds)


@lru_cache
def _packaged(scheme: str) -> CharacterModel:
    return CharacterModel(scheme)
