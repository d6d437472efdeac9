"""Numerals in Hebrew letters."""

import pytest

from jabert_hf.text.numerals import VALUES, amount, letter_sum, numeral, year_numeral


def in_letters(number):
    letters = ""
    for letter, value in reversed(VALUES.items()):
        while number >= value and (value != 10 or number not in (15, 16)):
            letters, number = letters + letter, number - value
    return letters


def test_every_number_under_a_thousand_is_read_back():
    assert all(numeral(in_letters(number)) == number for number in range(1, 1000))


@pytest.mark.parametrize(("word", "number"), [("י״ב", 12), ("כ׳", 20), ("ך'", 20), ("ט״ו", 15), ("קכ\u0307ה", 125)])
def test_marks_and_final_forms_do_not_count(word, number):
    assert numeral(word) == number


@pytest.mark.parametrize("word", ["", "כתאב", "בי", "מן", "יטו"])
def test_letters_out_of_order_are_no_numeral(word):
    assert numeral(word) is None


def test_an_amount_may_have_its_hundred_twice():
    assert [amount(word) for word in ("קקכז", "ק׳ק׳", "קכז", "קקקא", "ששה", "")] == [227, 200, 127, None, None, None]


def test_a_year_has_its_thousands_first():
    assert [year_numeral(word) for word in ("אתקמ״ה", "דתתקנ", "ה׳תקכה", "אב", "")] == [1545, 4950, 5525, None, None]


def test_a_chronogram_adds_up_in_any_order():
    assert letter_sum("שלום") == 376
