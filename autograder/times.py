"""Reading a date and time as people and LMSs write them, in English or Spanish."""

import re
from contextlib import suppress
from datetime import datetime

_SPANISH_MONTHS = {"ene": "jan", "abr": "apr", "ago": "aug", "set": "sep", "dic": "dec"}
_MONTH = r"\b(ene|feb|mar|abr|may|jun|jul|ago|sep|set|oct|nov|dic)[a-z]*\.?"
_WEEKDAY_OR_FILLER = r"\b(lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo|del?|a las?)\b"


def read_time(text: str) -> datetime:
    """With a zone only if the text has one. A date alone means that day's last minute."""
    text = text.strip()
    if ":" in text:
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    from dateutil import parser  # type: ignore[import-untyped]

    english = re.sub(_WEEKDAY_OR_FILLER, " ", text.lower())
    english = re.sub(_MONTH, lambda month: _SPANISH_MONTHS.get(month[1], month[1]), english)
    english = re.sub(r"([ap])\.\s?m\.?", r"\1m", english)
    # dateutil would read UTC-5 as POSIX does: five hours east.
    english = re.sub(r"(utc|gmt) ?(?=[+-])", "", english)
    readings: set[datetime] = set()
    # Two readings differ if a part is missing, or if the day and the month could be swapped.
    for day_first, default in ((False, datetime(2000, 1, 1)), (not re.match(r"\d{4}", text), datetime(2004, 3, 3))):
        try:
            read = parser.parse(english.upper(), default=default, dayfirst=day_first, tzinfos=_zone)
        except (ValueError, OverflowError):
            raise ValueError(f"'{text}' is not a date; write it as 2027-03-09 23:59") from None
        readings.add(read if re.search(r"\d:\d|\d ?[ap]m", english) else read.replace(hour=23, minute=59))
    if len(readings) > 1:
        raise ValueError(f"'{text}' could be more than one date; write it as 2027-03-09 23:59")
    return readings.pop()


def _zone(name: str | None, offset: int | None) -> int | None:
    # A name such as CST stands for several zones.
    if name and offset is None:
        raise ValueError(name)
    return offset
