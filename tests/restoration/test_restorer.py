import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from lxml import etree
from samples import EXAMPLE, prose
from text.test_notation import transcriptions

import jabert_hf
from jabert_hf import JabertError, as_tei, as_text
from jabert_hf.resources import PACKAGED_MODEL
from jabert_hf.text.script import LETTERS, MEDIAL

TEI = {"t": "http://www.tei-c.org/ns/1.0"}


def readings(restorer, source, **options):
    (gap,) = restorer.restore(source, **options).gaps
    return [reading.text for reading in gap.readings]


def test_the_example_as_json(jabert):
    code, out, messages = jabert("restore", f"ושלום\r\n{EXAMPLE}", "--json", "--top-k", "3")
    (gap,) = json.loads(out)["gaps"]
    assert code == 0 and "jabert index" in messages
    assert [gap[key] for key in ("file", "line", "start", "end", "source")] == [None, 2, 20, 26, "[MASK]"]
    odds = [reading["probability"] for reading in gap["readings"]]
    assert gap["readings"][0]["text"] == "בקאך"
    assert len(odds) == 3 and odds == sorted(odds, reverse=True) and 0.5 < sum(odds) < 1


def test_the_python_function_takes_a_path(tmp_path):
    (tmp_path / "letter.txt").write_text(EXAMPLE)
    (gap,) = jabert_hf.restore(tmp_path / "letter.txt", top_k=1).gaps
    assert (gap.file, gap.readings[0].text) == (str(tmp_path / "letter.txt"), "בקאך")


def test_only_whole_well_formed_words_are_offered(restorer):
    found = readings(restorer, "וצל מן [MASK] אמס", top_k=250)
    assert len(set(found)) == 250
    assert all(set(word) <= set(LETTERS) and word[-1] not in MEDIAL for word in found)


def test_adjacent_masks_get_joint_readings(restorer):
    found = readings(restorer, "אטאל [MASK] [MASK] ואדאם עזך")
    assert found[0] == "אללה בקאך" and all(len(reading.split()) == 2 for reading in found)


def test_a_lacuna_gets_readings_of_different_lengths_on_one_scale(restorer):
    found = readings(restorer, "וצל כתאבך אטאל [   ] ואדאם עזך", top_k=20)
    assert "אללה בקאך" in found[:3] and len({len(reading.split()) for reading in found}) > 1


def test_readings_keep_the_surviving_letters_and_may_differ_from_the_dot_count(restorer):
    found = readings(restorer, "כתאבי אטאל אללה ב[.]ך ואדאם עזך")
    assert "בקאך" in found[:2] and all(word.startswith("ב") and word.endswith("ך") for word in found)
    assert {len(word) for word in readings(restorer, "אטאל אללה ב[.]ך ואדאם", exact_lengths=True)} == {3}


def test_a_word_in_no_vocabulary_can_be_restored(restorer):
    assert "ואלזמרדיאת" in readings(restorer, "אלחריר ואלזמרדי[.]ת ואלפלפל", exact_lengths=True)


def test_the_spelling_of_a_dot_changes_no_ranking_and_is_kept(restorer):
    rankings = set()
    for dot in ("'", "׳", "\u0307", "\u05c4", "\u05bf"):
        found = readings(restorer, f"ולמא כ{dot}ר[.] מן \ufb4fבלד")
        assert found[0] == f"כ{dot}רג"
        rankings.add(tuple(word.replace(dot, "") for word in found))
    assert len(rankings) == 1


def test_a_long_document_gets_a_window_and_loses_nothing(restorer):
    source = "\n".join(prose(line, 9) for line in range(100)) + f"\n{EXAMPLE}"
    result = restorer.restore(source)
    assert result.gaps[0].line == 101
    assert as_text(result) == source.replace("[MASK]", "⟪בקאך⟫")


def test_it_says_when_no_reading_is_likely(restorer):
    assert restorer.restore("והדה [MASK] [MASK] [MASK] איצא").gaps[0].note == "No reading is likely."
    assert restorer.restore(EXAMPLE).gaps[0].note is None


def test_a_gap_over_the_limit_does_not_stop_the_others(restorer):
    long, short = restorer.restore(f"קאל {'.' * 200} לה\n{EXAMPLE}").gaps
    assert (long.readings, long.note) == ([], "This gap is over the limit of 150 letters.") and short.readings


def test_compare_scores_each_whole_word(jabert):
    _, out, _ = jabert("restore", "וצל [MASK] אמס", "--compare", "כתאבכם", "כתאבך", "כתאבכמאן", "--json")
    found = json.loads(out)["gaps"][0]["readings"]
    assert [reading["text"] for reading in found] == ["כתאבך", "כתאבכם", "כתאבכמאן"]
    assert found[0]["probability"] > found[1]["probability"] > found[2]["probability"] > 0


def test_compare_needs_one_gap_and_readings_that_fit(restorer):
    with pytest.raises(JabertError, match="from 1 to 2"):
        restorer.compare("וצל כת..ך מן [MASK] אמס", ["מצר"])
    with pytest.raises(JabertError, match="does not fit"):
        restorer.compare("וצל כת..ך מן [MASK] אמס", ["מצר"], gap=1)
    assert restorer.compare("וצל כת..ך מן [MASK] אמס", ["מצר"], gap=2).gaps[0].source == "[MASK]"


def test_review_puts_the_most_doubtful_restoration_first(jabert):
    _, out, _ = jabert("restore", "וצל כת[א]בך אטאל [אללה בקאך] ואדאם [חמאר] ותאיידך", "--review", "--json")
    gaps = json.loads(out)["gaps"]
    assert [gap["source"] for gap in gaps] in (
        ["[חמאר]", "[אללה בקאך]", "כת[א]בך"],
        ["[חמאר]", "כת[א]בך", "[אללה בקאך]"],
    )
    assert gaps[0]["editor"]["probability"] < 0.001 < gaps[0]["readings"][0]["probability"]


def test_text_marks_the_models_letters_apart_and_keeps_the_rest(restorer):
    source = 'שוליים ימניים\r\n1 דינר (צ"ל דינאר)&nbsp;[אטא]ל אללה ב[..]ך ואדאם עזך\r\n'
    assert as_text(restorer.restore(source)) == source.replace("[..]", "⟪קא⟫")


def test_a_torn_edge_stays_torn(restorer):
    assert as_text(restorer.restore("וצל כתאבך אטאל אלל[")).replace(" בקאך", "") == "וצל כתאבך אטאל אלל⟪ה⟫["
    assert as_text(restorer.restore(". . . ]טאל אללה בקאך")) == ". . . ]⟪א⟫טאל אללה בקאך"


def test_tei_is_epidoc_and_text_stays_text(restorer):
    result = restorer.restore("recto <b>&\n7 [[קאל]] {לה} [אטא]ל אללה ב[..]ך ואדאם </ab>\x01")
    root = etree.fromstring(as_tei([result]).encode())
    supplied = [(each.text, each.get("reason"), each.get("resp")) for each in root.iterfind(".//t:supplied", TEI)]
    assert supplied == [("אטא", "lost", "#editor"), ("קא", "lost", "#jabert")]
    assert root.xpath("//t:supplied[@resp='#jabert']/@cert", namespaces=TEI) == ["high"]
    assert [root.findtext(f".//t:{tag}", namespaces=TEI) for tag in ("head", "del", "surplus")] == [
        "recto <b>&",
        "קאל",
        "לה",
    ]
    assert root.xpath("//t:lb/@n", namespaces=TEI) == ["7"] and "</ab>" in "".join(root.itertext())
    assert len(etree.fromstring(as_tei([result, result]).encode()).findall("t:TEI", TEI)) == 2


@settings(max_examples=40)
@given(source=transcriptions)
def test_any_text_is_restored_or_refused_and_no_letter_of_it_is_lost(restorer, source):
    source = f"וצל כתאבך אמס {source}"
    try:
        result = restorer.restore(source, top_k=1, threshold=0)
    except JabertError:
        return
    assert result.source == source
    kept = "".join(part.split("⟫")[-1] for part in as_text(result).split("⟪"))
    assert [c for c in kept if c in LETTERS] == [c for c in source if c in LETTERS]
    assert all(source.splitlines()[gap.line - 1][gap.start : gap.end] == gap.source for gap in result.gaps)
    etree.fromstring(as_tei([result]).encode())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "is empty"),
        (["וצל כתאבך אמס"], "has no gap"),
        (["letter.txt"], "There is no file letter.txt"),
        (["מכתב.docx"], "There is no file"),
        (["your letter [MASK] arrived"], "no words in Hebrew script"),
        (["وصل [MASK] كتابك"], "Arabic script"),
        (["ךבאתכ [MASK] לצו"], "visual order"),
        ([EXAMPLE, "--model", "./missing"], "no model folder"),
        ([EXAMPLE, "--model", "nobody/nothing"], "the Hub did not give it"),
        ([EXAMPLE, "--model", "."], "holds no model"),
        ([EXAMPLE, "--index", "missing"], "run `jabert index`"),
        ([EXAMPLE, "--review"], "no restoration"),
        (["וצל " * 300_000], "limit of 1,000,000 characters"),
        (["וצל [MASK] " * 5001], "limit of 5,000"),
        (["וצל " + "[MASK] " * 26], "limit of 25 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_sentence(jabert, arguments, message):
    code, out, error = jabert("restore", *arguments)
    assert (code, out, error.count("\n")) == (1, "", 1) and message in error


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format": 3}', "upgrade"), ('{"format": 2, "encoder": null}', "damaged"), ("[]", "damaged")],
)
def test_a_calibration_that_cannot_be_read_is_refused(jabert, tmp_path, content, message):
    shutil.copytree(PACKAGED_MODEL, tmp_path / "model")
    (tmp_path / "model" / "calibration.json").write_text(content)
    code, _, error = jabert("restore", EXAMPLE, "--model", "model")
    assert code == 1 and message in error


def test_any_masked_model_works_and_is_called_uncalibrated(jabert, trained):
    code, out, messages = jabert("restore", "וצל כת..ך אמס", "--model", trained / "model")
    assert code == 0 and "כתאבך" in out and "not calibrated" in messages


@pytest.mark.parametrize("arguments", [["--help"], ["restore", "וצל כתאבך"]])
def test_help_and_refusals_come_without_torch(arguments):
    check = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules)); "
    command = [sys.executable, "-c", check + "from jabert_hf.cli import main; main()", *arguments]
    assert subprocess.run(command, capture_output=True, text=True).stdout.endswith("False\n")
