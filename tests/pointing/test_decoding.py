"""Making the decoder, and its labels."""

import re

from jabert_hf.pointing.decoder import Decoder
from jabert_hf.pointing.evidence import Witness
from jabert_hf.pointing.letters import read_letters
from jabert_hf.pointing.lexicon import AS_HEBREW, AS_NUMBER, OPEN, Lexicon, packaged_lexicon
from jabert_hf.pointing.model import CharacterModel
from jabert_hf.pointing.spellings import joined
from jabert_hf.pointing.weighing import Weights
from jabert_hf.text.arabic import is_possible
from jabert_hf.text.transcript import Transcript
from jabert_hf.training.tasks.pointing.decoding import make_decoder
from jabert_hf.training.tasks.pointing.labelled_words import LABELS, right_outcomes
from jabert_hf.training.tasks.pointing.lexicon import PHRASES, read_glossary


def test_a_decoder_is_made_from_the_datasets_and_decides(data, tmp_path):
    paths = tmp_path / "lexicon.npz", tmp_path / "weights.npz"
    make_decoder(data, *paths)
    model, weights, text = CharacterModel("arabic"), Weights.load(paths[1]), Transcript("דכרת אן אלרגל כרג")
    reading = read_letters(text)
    decisions = Decoder(Witness(Lexicon.load(paths[0])), weights).decide(text.text, reading, model.predict(reading))
    assert joined(list(decisions)[-1].outcomes[0][0]) == "خرج" and weights.model == model.folder.fingerprint


def test_the_packaged_lexicon_has_the_glossary_and_the_phrases():
    lexicon, glossary, phrases = packaged_lexicon(), read_glossary(), read_glossary(PHRASES)
    assert all(lexicon.glossary.get(key) == readings for key, readings in glossary.items())
    assert lexicon.phrases.keys() == phrases.keys()
    words = {word for each in (glossary, phrases) for readings in each.values() for word in readings}
    assert all(map(is_possible, words - {AS_HEBREW, AS_NUMBER, OPEN}))


def test_labels_hold_no_text_and_spell_a_word_from_its_own_letters():
    assert re.fullmatch(r"[\x00-\x7f]+", LABELS.read_text(encoding="utf-8"))
    assert right_outcomes("כרג", "H|=|0=14") == {AS_HEBREW, "كرج", "خرج"}
