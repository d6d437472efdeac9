"""The documents that are like a text, and the text's own editions, which are not listed."""

import random
from dataclasses import replace

import made_up_index as made_up
import pytest

from jabert_hf import Document, JabertError, Restorer, Similar
from jabert_hf.annotations.mentions import PERSON, Mention, Referent
from jabert_hf.corpus.same_text import FEW_DOCUMENTS

OPENING = "כתאבי אטאל אללה בקאך ואדאם עזך"
CARGO = "וקד חמלת אליך עשרה אעדאל כתאן צחבה יעקוב בר ישראל פי מרכב אלקאצי"
LETTER = f"{OPENING} מן אלבלד לכמס בקין\nוצלני אן עשרה אעדאל כתאן ענד ליעקוב בן ישראל ולם יסאפר בעד פאעלם דלך"
_WORDS = ["".join(random.Random(seed).choices("בגדזחטסעקרשת", k=4)) for seed in range(400)]


def filler(seed, size=80):
    return " ".join(random.Random(seed).choices(_WORDS, k=size))


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    details = {"type": "Letter", "date": "1060", "year_from": 1060, "place": "Fustat", "description": "On flax."}
    entries = [made_up.document(number, f"{OPENING}\n{filler(number)}") for number in range(1, FEW_DOCUMENTS + 1)]
    entries += [
        made_up.document(1000, f"{OPENING}\n{CARGO}\n{filler(1000, 40)}", **details),
        *(made_up.document(number, filler("copied")) for number in range(2000, 2005)),
        made_up.chapter("כתאב", "1", f"{CARGO} {CARGO}"),
    ]
    return Similar(made_up.write(tmp_path_factory.mktemp("similar") / "index", entries))


def citations(document):
    return [relative.citation for relative in document.relatives]


def with_person(text, name):
    start = text.index(name)
    return replace(Document.of(text), entities=[Mention(start, start + len(name), name, 2, PERSON, 1.0)])


def test_the_closest_document_comes_first_with_what_it_shares(finder):
    related = finder.relate(with_person(LETTER, "יעקוב בן ישראל"), 3)
    first, *others = related.relatives
    assert (first.citation, first.date, first.year) == ("T-S 1.1000 (PGPID 1000)", "1060", 1060)
    assert (first.place, first.description) == ("Fustat", "On flax.")
    assert first.phrases == ["עשרה אעדאל כתאן", OPENING]
    assert first.people == ["יעקוב בן ישראל"]
    assert [(each.phrases, each.people) for each in others] == [([OPENING], [])] * 2
    assert first.score > others[0].score >= others[1].score > 0
    assert related.left_out == []


def test_a_person_is_listed_once_by_the_fullest_name(finder):
    document = with_person(LETTER, "ליעקוב בן ישראל")
    person = Referent(PERSON, "אבו יוסף יעקוב בן ישראל", tuple(document.entities))
    assert finder.relate(replace(document, people=[person])).relatives[0].people == [person.name]


def test_a_text_in_arabic_script_has_relatives_in_hebrew_script(finder):
    related = finder.relate("وصلني ان عشرة اعدال كتان لم تصل")
    assert [(each.citation, each.phrases) for each in related.relatives] == [
        ("T-S 1.1000 (PGPID 1000)", ["עשרה אעדאל כתאן"])
    ]


def misread(text):
    chance = random.Random(0)
    return " ".join(word + "ו" * (chance.random() < 0.6) for word in text.split())


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: text.replace("ג", "ג\N{COMBINING DOT ABOVE}"),
        lambda text: " ".join(text.split()[20:25]),
        lambda text: " ".join(text.split()[:9]),
        lambda text: f"{filler('before')}\n{text}\n{filler('after')}",
        misread,
    ],
    ids=["whole", "dotted", "five words", "the opening", "joined", "misread"],
)
def test_a_text_is_never_its_own_relative(finder, change):
    related = finder.relate(change(f"{OPENING}\n{filler(7)}"))
    assert related.left_out == ["T-S 1.7 (PGPID 7)"]
    assert len(citations(related)) == 10
    assert "T-S 1.7 (PGPID 7)" not in citations(related)


def test_a_document_that_a_reading_cites_is_not_called_left_out(finder):
    words = f"{CARGO} {filler(1000, 40)}".split()
    words[21] = "[MASK]"
    words[3::4] = ["פלפלפל"] * len(words[3::4])  # as another editor might read it: no five words in a row agree
    text, own = " ".join(words), "T-S 1.1000 (PGPID 1000)"
    assert finder.relate(text).left_out == [own]
    restored = Restorer(index=finder.corpus.folder).restore(text)
    assert restored.gaps[0].readings[0].parallels[0].citation == own
    related = finder.relate(restored)
    assert (related.left_out, citations(related)[0]) == ([], own)


def test_nor_is_any_of_many_copies(finder):
    assert len(finder.relate(filler("copied") + " ואלסלאם").left_out) == 5


def test_nor_the_document_that_its_file_is_named_for(finder):
    related = finder.relate(Document.of(LETTER, "PGPID1000_s1_verso_transcription.txt"))
    assert related.left_out == ["T-S 1.1000 (PGPID 1000)"]


def test_a_formula_is_no_edition_even_in_an_index_of_one_document(finder, tmp_path):
    assert finder.relate(OPENING).left_out == []
    small = Similar(made_up.write(tmp_path / "index", [made_up.document(1, f"{OPENING}\n{CARGO}")]))
    assert citations(small.relate(LETTER)) == ["T-S 1.1 (PGPID 1)"]
    assert citations(small.relate(f"{OPENING}\n{CARGO} ואלסלאם")) == []


def test_a_phrase_is_shown_once(tmp_path):
    other = f"{CARGO} ואיצא עשרה אעדאל כתאן {filler(1)}"
    small = Similar(made_up.write(tmp_path / "index", [made_up.document(1, other)]))
    assert small.relate(f"{filler(2, 30)} {CARGO}").relatives[0].phrases == [CARGO]


def test_a_text_with_no_known_word_has_no_relatives(finder):
    assert finder.relate("פלפלפל צמצמצם").relatives == []
    with pytest.raises(JabertError, match="top_k"):
        finder.relate(LETTER, 0)
