"""Whole words: their kind, their spelling and their odds."""

import gc
import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from jabert_hf import JabertError, Pointer, as_edition, point
from jabert_hf.annotations.letters import WordKind
from jabert_hf.pointing import decoder
from jabert_hf.pointing.kinds import number_of
from jabert_hf.pointing.outcomes import Number
from jabert_hf.resources import POINTERS
from jabert_hf.text.arabic import is_possible
from jabert_hf.text.script import LETTERS, has_hebrew

SIGNS = [*LETTERS, *"אאוויההתת     '״][", "\n", "[...]", "\N{HEBREW POINT PATAH}", "\N{HEBREW LIGATURE ALEF LAMED}"]
TEXTS = st.lists(st.sampled_from(SIGNS), max_size=40).map(lambda signs: "וצל כתאבך " + "".join(signs))


def impossible(document):
    words = (word for word in document.words if word.kind is WordKind.ARABIC)
    return [word.text for word in words if not is_possible("".join(filter(str.isalpha, word.text)))]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("וקבץ אלרגל תלאתה דראהם [...] ברוך השם", "وقبض الرجل ثلاثة دراهم [...] ברוך השם"),
        ("אלבאקי ה׳ דנאניר", "الباقي 5 دنانير"),
        ("קבצת מנה י״ד דינאר ול׳ דרהם", "قبضت منه 14 دينار و30 درهم"),
        ("וקד וצל אל מרכב", "وقد وصل ال مركب"),
        ("וַקַד וַצַלַ כִּתַאבֻּךַּ", "وقد وصل كتابك"),
        ("ואלסّלאם עליכם", "والسّلام عليكم"),
        ('וקבצת מנה דראהם (צ"ל דנאניר) כתירה', 'وقبضت منه دراهم (צ"ל دنانير) كثيرة'),
        ("וכאן אבוה ז״ל פי אלדכאן", "وكان أبوه ז״ל في الدكان"),
        ("וקד חצר אלנגיד פי בית דין", "وقد حضر אלנגיד في בית דין"),
        ("קולת לה אן אלסולטאן פי אלמדינה", "قلت له إن السلطان في المدينة"),
        ("אשהדו עלי ואקנו מני", "اشهدوا علي واقنوا مني"),
        ("וקד אנפדת לך צחבת אלגלאם קקל דרהם", "وقد أنفذت لك صحبة الغلام 230 درهم"),
        ("וקד בעת אלכתאן ולם יבק מנה שי", "وقد بعت الكتان ولم يبق منه شيء"),
        ("ודפעת לה דינאר ונצ׳", "ودفعت له دينار ونص"),
    ],
)
def test_kinds_of_words_and_habits_of_scribes(text, written):
    fold = str.maketrans("أإ", "اا")
    assert point(text, "arabic").text.translate(fold) == written.translate(fold)


@pytest.mark.parametrize(
    ("form", "number"),
    [
        ('י"ב', Number(0, 12)),
        ("וכ'", Number(1, 20)),
        ('אתקי"ב', Number(0, 1512)),
        ('ה"כ', Number(0, 25, is_reversed=True)),
        ("קכ…", Number(0, None)),
        ("דינאר", None),
    ],
)
def test_what_can_be_a_numeral(form, number):
    assert number_of(form) == number


def test_a_lone_letter_at_a_tear_is_no_numeral():
    words = point("]ה אלי אלבלד ולם אגתמע ב[", "arabic").words
    assert WordKind.NUMBER not in {word.kind for word in words}


@pytest.mark.parametrize("is_running", [True, False])
def test_the_collector_of_cycles_is_left_as_it_was_found(is_running):
    gc.enable() if is_running else gc.disable()
    try:
        with pytest.raises(JabertError):
            point("no Hebrew", "arabic")
        assert gc.isenabled() == is_running
    finally:
        gc.enable()


def test_a_numeral_with_an_editors_letter_keeps_its_letters():
    word = point("דפעת לה י[ב] דינאר", "arabic").words[2]
    assert (word.text, word.kind, word.number) == ("יב", WordKind.NUMBER, 12)


@settings(max_examples=150)
@given(TEXTS)
def test_any_letters_get_a_possible_spelling_and_odds_that_add_up(text):
    document = point(text, "arabic")
    assert not impossible(document)
    for word in document.words:
        odds = [word.confidence, *(each.confidence for each in word.alternatives)]
        assert sum(odds) <= 1.001 and odds[1:] == sorted(odds[1:], reverse=True)
        assert word.text not in [each.text for each in word.alternatives]
        placed = document.text[word.text_start : word.text_end]
        assert word.kind is not WordKind.ARABIC or not has_hebrew(placed)


@settings(max_examples=60)
@given(TEXTS)
def test_dots_follow_from_the_same_decision(text):
    for written, dotted in zip(point(text, "arabic").letters, point(text, "dots").letters, strict=True):
        assert dotted.text.count("׳") <= dotted.source.count("׳") or written.text[0] in "ثخذضظجغ"


def test_a_doubtful_word_has_its_alternatives_in_json_and_in_the_edition(jabert):
    (text,) = json.loads(jabert("point", "--to", "arabic", "--json", "וצל כתאבך ואלגלב")[1])["texts"]
    sure, doubtful = text["words"][1:]
    assert sure["confidence"] > 0.95 and not sure["alternatives"]
    spellings = {doubtful["text"], *(each["text"] for each in doubtful["alternatives"])}
    assert doubtful["confidence"] < 0.8 and {"والغلب", "والجلب"} <= spellings
    edition = as_edition(point("וצל כתאבך ואלגלב", "arabic"), "html")
    assert "والغلب" in edition and "والجلب" in edition


def test_a_text_of_several_windows_is_decided_to_its_end(monkeypatch):
    monkeypatch.setattr(decoder, "WINDOW", 40)
    assert set(point("וצל כתאבך מע אלרגל\n" * 30, "arabic").text.splitlines()) == {"وصل كتابك مع الرجل"}


def test_the_weights_name_the_packaged_model_and_another_says_that_its_odds_are_approximate(tmp_path, caplog):
    folder = shutil.copytree(POINTERS / "arabic", tmp_path / "own")
    Pointer("arabic", folder)
    assert "approximate" not in caplog.text
    weights = load_file(folder / "model.safetensors")
    save_file(weights | {"classifier.bias": weights["classifier.bias"] / 2}, folder / "model.safetensors")
    assert Pointer("arabic", folder).point("וצל כתאבך").text == "وصل كتابك" and "approximate" in caplog.text
