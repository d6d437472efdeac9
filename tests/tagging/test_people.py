"""A document's people and places, their links to PGP's, and the tables over a folder. PGP's lists here are made up."""

import csv
import io
import re

import pytest
from lxml import etree
from samples import write_files

from jabert_hf import Document, JabertError, Linker, as_tei, date, tag
from jabert_hf.annotations.corrections import Subject
from jabert_hf.datasets import pgp_names
from jabert_hf.tagging.known_names import Known
from jabert_hf.tagging.name_keys import key_of

URL = "https://example.org/"
KNOWN = [
    Known("PER", ["(Abū l-Wafāʾ) Tamīm b. Farḥūn"], f"{URL}tamim", 30, [1040, 1070]),
    Known("PER", ["Yosef b. Avraham"], f"{URL}yosef", 1),
    Known("PER", ["Ṭoviyya b. Sahlān ha-Levi"], f"{URL}elder", 20, [1020, 1040]),
    Known("PER", ["Ṭoviyya b. Sahlān ha-Levi"], f"{URL}younger", 20, [1180, 1200]),
    *(Known("PER", [f"Yosef b. Avraham b. Ḥ{'b' * n}d"], f"{URL}{n}", 1) for n in range(40)),
    Known("LOC", ["Alexandria"], f"{URL}alexandria", 800),
    Known("LOC", ["Fustat", "Fusṭāṭ"], f"{URL}fustat", 2000),
    Known("LOC", ["Tripoli (west)"], f"{URL}west", 30),
    Known("LOC", ["Tripoli (east)"], f"{URL}east", 20),
]


def marked(text, year=None):
    """With the reader's names: people in «», places in ‹›."""
    document, start = Document.of(re.sub("[«»‹›]", "", text)), 0
    for part in re.split("([«‹].*?[»›])", text):
        label, size = {"«": "PER", "‹": "LOC"}.get(part[:1], ""), len(part.strip("«»‹›"))
        if part.strip():
            document = document.correct(Subject.NAME, label, start, start + size)
        start += size
    return date(tag(document.correct(Subject.DATE, str(year)) if year else document), index=False)


def linked(text, year=None):
    linker = Linker(False)
    linker.known = KNOWN
    return linker.link(marked(text, year))


@pytest.mark.parametrize(
    "spellings",
    ["Yaʿaqov Yaʿqūb יעקב יעקוב يعقوب", "Ṣāliḥ צאלח صالح", "al-Tāhartī אלתאהרתי", "Hilāl הלאל", "Mūsā Moshe משה موسى"],
)
def test_a_name_has_one_key_in_every_script(spellings):
    assert len(set(map(key_of, spellings.split()))) == 1


def test_names_that_differ_in_a_long_vowel_have_different_keys():
    names = "חסן חסין חסון סעד סעיד עזרא אלעזר סלימאן סלמאן".split()
    assert len(set(map(key_of, names))) == len(names)


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("קאל «יוסף» ודפע «ליוסף בן אברהם» וקאל «יוסף בר אברהים»", {"יוסף בן אברהם": 3}),
        ("קאל «יוסף בן אברהם» וקאל «יוסף בן יעקב» וקאל «יוסף»", {"יוסף בן אברהם": 1, "יוסף בן יעקב": 2}),
        ("קאל «אבו אלפרג נסים» ודפע «לאבי אלפרג» וקאל «אבו אלפרג יוסף»", {"אבו אלפרג נסים": 2, "אבו אלפרג יוסף": 1}),
        ("קאל «משה הכהן» וקאל «משה הלוי»", {"משה הכהן": 1, "משה הלוי": 1}),
        ("קאל «יפת בר עלי» נע הידוע «בן אלדהבי» וקאל «בן אלדהבי»", {"יפת בר עלי": 3}),
        ("קאל «אברהם» וקאל «בן אברהם»", {"אברהם": 1, "בן אברהם": 1}),
        ("קאל «ברכאת» וקאל «ולסת אלדאר» ענד «מנצור»", {"ברכאת": 1, "סת אלדאר": 1, "מנצור": 1}),
    ],
)
def test_each_person_is_listed_once(text, people):
    assert {each.name: len(each.mentions) for each in marked(text).people} == people


def test_a_place_is_listed_once_without_its_prefix():
    (place,) = marked("וצל ‹ללאסכנדריה› ואקאם\n‹באסכנדריה› וכרג מן ‹الاسكندرية›").places
    assert (place.name, place.lines, len(place.mentions)) == ("אלאסכנדריה", [1, 2], 3)


@pytest.mark.parametrize(
    ("name", "year", "url"),
    [
        ("«אבי אלופא תמים בן פרחון»", 1050, "tamim"),
        ("«تميم بن فرحون»", None, "tamim"),
        ("«אבי אלופא תמים בן פרחון»", 1160, None),
        ("«תמים»", 1050, None),
        ("«תמים בן יצחק»", 1050, None),
        ("«יוסף בן אברהם»", 1050, None),
        ("«טוביה הלוי בר סהלאן»", 1030, "elder"),
        ("«טוביה הלוי בר סהלאן»", 1190, "younger"),
        ("«טוביה הלוי בר סהלאן»", None, None),
        ("«טוביה הכהן בר סהלאן»", 1030, None),
        ("‹באלסכנדריה›", None, "alexandria"),
        ("‹בפסטאט מצרים›", None, "fustat"),
        ("‹מצר›", None, None),
        ("‹אטראבלס›", None, None),
    ],
)
def test_a_name_is_linked_only_where_the_evidence_allows(name, year, url):
    (mention,) = linked(f"וצל {name} אמס", year).entities
    assert (mention.link and mention.link.url) == (url and URL + url)


def test_a_short_mention_has_its_persons_link_in_tei():
    root = etree.fromstring(as_tei([linked("וצל «תמים בן פרחון» וקאל «תמים» אן", 1050)]).encode())
    assert root.xpath("//*[local-name() = 'ab']//*[local-name() = 'persName']/@ref") == [f"{URL}tamim"] * 2


def test_descriptions_date_a_person_whom_pgp_does_not(tmp_path, monkeypatch):
    people = 'name,name_variants,manual_date_range,url\nTamīm b. Farḥūn,"Abū Naṣr (a, b), תמים",,u\n'
    people += "Sahl b. Yosef,,1100/1138,v\nSahl b. ʿEli (13th c),,,w\nSahl b. Nissim,,,x\n"
    write_files(tmp_path / "ja-pgp", {"people.csv": people.encode("utf-8-sig"), "places.csv": "name,url\nQūṣ,y\n"})
    dates = [(1050, 1050), (1060, 1062), (1000, 1300), (1650, 1650), (None, None)]
    rows = [{"year_from": a, "year_to": b, "description": "Tamim b. Farhun to Sahl b. Yosef."} for a, b in dates]
    monkeypatch.setattr(pgp_names, "genizah_documents", lambda *_: rows)
    known = pgp_names.known_names(tmp_path)
    assert [each.years for each in known] == [[1050, 1061], [1100, 1138], [1200, 1300], None, None]
    assert known[0].names == ["Tamīm b. Farḥūn", "Abū Naṣr (a, b)", "תמים"] and known[-1].label == "LOC"
    write_files(tmp_path / "ja-pgp", {"places.csv": "title\nQūṣ\n"})
    with pytest.raises(JabertError, match="not PGP's table"):
        pgp_names.known_names(tmp_path)


def test_the_register_and_the_table_of_a_folder(jabert, tmp_path, monkeypatch):
    monkeypatch.setattr(Linker, "known", KNOWN)
    deed = "בירח ניסן שנת אלפא ותלת מאה ושבעין שנין לשטרות\nחצר תמים בר פרחון\nverso\nוקאל אלשיך תמים אן"
    letter = "כתאבי אליך וקד וצל אלשיך אבו אלופא תמים בן פרחון מן אלאסכנדריה"
    write_files(tmp_path / "texts", {"=a.txt": deed, "b.txt": letter})
    monkeypatch.chdir(tmp_path / "texts")
    assert jabert("tag", ".", "-o", tmp_path / "names.csv")[::2] == (0, "")
    names = list(csv.DictReader(io.StringIO((tmp_path / "names.csv").read_text("utf-8-sig"))))
    assert [(row["document"], row["lines"], row["link"]) for row in names] == [
        ("'=a.txt", "line 2; verso, line 1", f"{URL}tamim"),
        ("b.txt", "line 1", f"{URL}tamim"),
        ("b.txt", "line 1", f"{URL}alexandria"),
    ]
    first, second = csv.DictReader(io.StringIO(jabert("tag", ".", "--format", "documents")[1][1:]))
    assert (first["year"], first["date from"], first["people"]) == ("1059", "written", "תמים בר פרחון")
    assert (second["type"], second["year"], second["places"]) == ("Letter", "", "אלאסכנדריה")
    assert f"In PGP: Alexandria (99%) {URL}alexandria" in jabert("tag", "b.txt")[1]
