"""Arabic into Hebrew script, by the JABERT paper's Appendix A."""

import random
import re
import unicodedata

from jabert_hf.text.script import final_forms

#: Letters that every document writes the same way.
TABLE = {
    "\N{ARABIC LETTER ALEF}": "א",
    "\N{ARABIC LETTER ALEF WITH HAMZA ABOVE}": "א",
    "\N{ARABIC LETTER ALEF WITH HAMZA BELOW}": "א",
    "\N{ARABIC LETTER ALEF WITH MADDA ABOVE}": "א",
    "\N{ARABIC LETTER ALEF WASLA}": "א",
    "\N{ARABIC LETTER BEH}": "ב",
    "\N{ARABIC LETTER TEH}": "ת",
    "\N{ARABIC LETTER THEH}": "ת'",
    "\N{ARABIC LETTER HAH}": "ח",
    "\N{ARABIC LETTER KHAH}": "כ'",
    "\N{ARABIC LETTER DAL}": "ד",
    "\N{ARABIC LETTER THAL}": "ד'",
    "\N{ARABIC LETTER REH}": "ר",
    "\N{ARABIC LETTER ZAIN}": "ז",
    "\N{ARABIC LETTER SEEN}": "ס",
    "\N{ARABIC LETTER SHEEN}": "ש",
    "\N{ARABIC LETTER SAD}": "צ",
    "\N{ARABIC LETTER DAD}": "צ'",
    "\N{ARABIC LETTER TAH}": "ט",
    "\N{ARABIC LETTER ZAH}": "ט'",
    "\N{ARABIC LETTER AIN}": "ע",
    "\N{ARABIC LETTER FEH}": "פ",
    "\N{ARABIC LETTER QAF}": "ק",
    "\N{ARABIC LETTER KAF}": "כ",
    "\N{ARABIC LETTER KEHEH}": "כ",
    "\N{ARABIC LETTER LAM}": "ל",
    "\N{ARABIC LETTER MEEM}": "מ",
    "\N{ARABIC LETTER NOON}": "נ",
    "\N{ARABIC LETTER HEH}": "ה",
    "\N{ARABIC LETTER TEH MARBUTA}": "ה",
    "\N{ARABIC LETTER WAW}": "ו",
    "\N{ARABIC LETTER YEH}": "י",
    "\N{ARABIC LETTER FARSI YEH}": "י",
    "\N{ARABIC LETTER ALEF MAKSURA}": "י",
    # The paper's table has alef here, but the aligned manuscripts have waw 244 times out of 254.
    "\N{ARABIC LETTER WAW WITH HAMZA ABOVE}": "ו",
    "\N{ARABIC LETTER YEH WITH HAMZA ABOVE}": "י",
}
#: The share of documents that dot ghayn. The rest dot jīm.
DOTTED_GHAYN = 0.8

_JIM = "\N{ARABIC LETTER JEEM}"
_GHAYN = "\N{ARABIC LETTER GHAIN}"
_HAMZA = re.compile("\N{ARABIC LETTER HAMZA}")
_FORMS = re.compile("[\ufb50-\ufdff\ufe70-\ufefc]+")
_UNWRITTEN = dict.fromkeys(
    [*map(chr, range(0x064B, 0x0660)), "\N{ARABIC LETTER SUPERSCRIPT ALEF}", "\N{ARABIC TATWEEL}"], ""
)
_DOTTING_GHAYN = str.maketrans(TABLE | _UNWRITTEN | {_JIM: "ג", _GHAYN: "ג'"})
_DOTTING_JIM = str.maketrans(TABLE | _UNWRITTEN | {_JIM: "ג'", _GHAYN: "ג"})


def transliterate(arabic: str, document: str = "") -> str:
    """Write Arabic as a Judeo-Arabic scribe might. Other characters pass through.

    `document` is any name for the work. It decides whether jīm or ghayn takes the dot, and with the text
    it decides each hamza, so the result never depends on what else was transliterated.
    """
    table = _DOTTING_GHAYN if random.Random(document).random() < DOTTED_GHAYN else _DOTTING_JIM
    chance = random.Random(f"{document}\n{arabic}")
    text = _FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), arabic)
    text = _HAMZA.sub(lambda _: "א" if chance.random() < 0.5 else "", text)
    return final_forms(text.translate(table))
