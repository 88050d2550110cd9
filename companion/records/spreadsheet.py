"""Keeps users' words as text in a spreadsheet, which runs or converts whatever it can."""

import re
import unicodedata

# In English, German, French, Spanish, Italian and Dutch. A spreadsheet takes the start of one for the whole.
_MONTHS = """
    january february march april may june july august september october november december
    januar februar märz mrz mai juni juli oktober dezember
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    januari februari maart mrt mei augustus
""".split()  # noqa: SIM905 (a list of literals would take a line for each)
_SHORTEST_MONTH = 3  # letters
# The other words in a time, a date or a number, as in 1 p.m., 2026-01-05T10:00Z, 1e3 and 1月5日.
_PARTS_OF_VALUES = {"am", "pm", "a", "p", "m", "t", "z", "e", "de", "年", "月", "日", "년", "월", "일"}
_FORMULA_OR_CONSTANT = re.compile(
    r"[=+\-@].*|#(?:n/a|[\w/]+[!?])|true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar",
    re.DOTALL,
)


def as_text(text: str) -> str:
    """Put an apostrophe before text that would be taken for a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    is_value = re.search(r"\d", plain) and all(map(_is_part_of_a_value, re.findall(r"[^\W\d]+", plain)))
    return f"'{text}" if is_value or _FORMULA_OR_CONSTANT.fullmatch(plain) else text


def _is_part_of_a_value(word: str) -> bool:
    is_month = len(word) >= _SHORTEST_MONTH and any(month.startswith(word) for month in _MONTHS)
    return is_month or word in _PARTS_OF_VALUES
