"""One spelling for each number, however it was written."""

import re
from decimal import Decimal

_CHINESE_DIGITS = {**{char: value for value, char in enumerate("零一二三四五六七八九")}, "〇": 0, "两": 2}
_CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000}
_CHINESE_SCALES = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
CHINESE_SCALES = _CHINESE_UNITS | _CHINESE_SCALES
CHINESE_NUMERALS = "".join(_CHINESE_DIGITS | CHINESE_SCALES)

_COMMA_GROUPS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
# A lone `1.234` is a decimal in English and a thousand in German; only `1.200` is safely the latter.
_DOT_GROUPS = re.compile(r"-?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,}|\.\d00)")
_PLAIN = re.compile(r"-?\d{1,24}(?:\.\d{1,24})?")


def value_of(key: str) -> Decimal | None:
    """The value of a canonical number; None for what only looks like one, such as a version."""
    return Decimal(key) if _PLAIN.fullmatch(key) else None


def spell(value: Decimal | int) -> str:
    """The canonical form of a value."""
    return f"{Decimal(value).normalize():f}"


def read_digits(written: str) -> str:
    """`1,000.50` and `1.000,5` are both `1000.5`."""
    if _COMMA_GROUPS.fullmatch(written):
        plain = written.replace(",", "")
    elif _DOT_GROUPS.fullmatch(written):
        plain = written.replace(".", "").replace(",", ".")
    else:
        plain = written.replace(",", ".")
    value = value_of(plain)
    return written if value is None else spell(value)


def read_chinese(written: str) -> str:
    """`三百零五` is `305`, and `二〇二四` is `2024`."""
    total = section = digits = 0
    for char in written:
        if char in _CHINESE_DIGITS:
            digits = digits * 10 + _CHINESE_DIGITS[char]
        elif char in _CHINESE_UNITS:
            section, digits = section + (digits or 1) * _CHINESE_UNITS[char], 0
        else:
            total, section, digits = total + (section + digits or 1) * _CHINESE_SCALES[char], 0, 0
    return str(total + section + digits)
