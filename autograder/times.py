"""Reading a date and time as people and LMSs write them, in English or Spanish.

Every word and number must be understood. A lenient parser would take an unknown hour for none, or for the year.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from autograder.i18n import _

_YEARS = range(1970, 2100)
_MONTHS = (
    *("january enero", "february febrero", "march marzo", "april abril", "may mayo", "june junio", "july julio"),
    *("august agosto", "september septiembre setiembre", "october octubre", "november noviembre", "december diciembre"),
)
# A name may be cut anywhere after its third letter.
_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_WEEKDAY = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
    r"|lun(es)?|mar(tes)?|mie(rcoles)?|jue(ves)?|vie(rnes)?|sab(ado)?|dom(ingo)?"
)
_FILLERS = {"de", "del", "el", "a", "la", "las", "at", "of", "on", "the"}

_HALF = r"(?: ?(?P<half>[ap])\.? ?m\b\.?)"
_HOURS = r"(?: ?(?:h|hs|hrs?|horas)\b\.?)"
_OFFSET = r"[+-]\d\d?(?::?\d\d)?"
_ZONE = rf"(?: ?(?P<zone>(?:utc|gmt) ?{_OFFSET}|(?:utc|gmt|z)\b|{_OFFSET}$))"
_HOUR = r"(?<![\d:./+-])(?P<hour>\d\d?)"
# In the order in which they are tried. Those that could be part of a date must come last in the text.
_CLOCKS = [
    re.compile(clock + f"{_ZONE}?")
    for clock in (
        rf"{_HOUR}:(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?(?:{_HALF}|{_HOURS})?",
        rf"{_HOUR} ?h ?(?P<minute>\d\d)(?: ?min\b| ?m\b)?{_HALF}?(?!\d)",
        rf"{_HOUR}(?:\.?(?P<minute>\d\d))?(?:{_HALF}|{_HOURS})",
        rf"(?<= )(?P<hour>\d\d?)\.(?P<minute>\d\d)(?={_OFFSET}$| ?[ugz]| [+-]|$)",
        rf"(?<= )(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?(?={_OFFSET}$| ?[ugz]| [+-]|$)",
        # "A las 6" could be morning or evening.
        r"(?<= )(?P<hour>1[3-9]|2[0-3])(?= ?[ugz]|$)",
    )
]
_ZONE_ALONE = re.compile(rf" (?P<zone>(?:utc|gmt)(?: ?{_OFFSET})?)$")


class _Ambiguous(Exception):
    """The day and the month could be swapped, or the year is missing or has two digits."""


def read_time(text: str) -> datetime:
    """With a zone only if the text has one. A date alone means that day's last minute."""
    day, clock, zone = _read(text)
    return datetime.combine(day, time(23, 59) if clock is None else clock, zone)


def read_timestamp(text: str, course_zone: tzinfo | None = None) -> datetime:
    """A time that a program recorded: it must have an hour, and may end in a zone's abbreviation."""
    named = re.fullmatch(r"(.*\S) (?![AP]M$|UTC$|GMT$)([A-Z][A-Za-z]{1,3}T|MSK|WIB|WITA)", text.strip())
    day, clock, zone = _read(named[1] if named else text)
    if clock is None or (named and zone):
        raise _not_a_date(text)
    stamp = datetime.combine(day, clock, zone)
    if not named:
        return stamp
    offsets = _offsets(named[2], stamp, [course_zone] if course_zone else []) or _offsets(named[2], stamp, _all_zones())
    if len(offsets) != 1:
        raise ValueError(_("'{text}' does not say which time zone it is in").format(text=text))
    return stamp.replace(tzinfo=timezone(offsets.pop()))


def _offsets(abbreviation: str, stamp: datetime, zones: list[tzinfo]) -> set[timedelta]:
    """What the abbreviation stood for in these zones at that time. When clocks go back, an hour comes twice."""
    times = (stamp.replace(tzinfo=zone, fold=fold) for zone in zones for fold in (0, 1))
    return {each.utcoffset() or timedelta() for each in times if each.tzname() == abbreviation}


@cache
def _all_zones() -> list[tzinfo]:
    return [ZoneInfo(name) for name in available_timezones()]


def _read(text: str) -> tuple[date, time | None, timezone | None]:
    plain = _plain(text)
    is_ambiguous = False
    # The last reading is of a date with no hour.
    for match in [*filter(None, (clock.search(plain) for clock in _CLOCKS)), _ZONE_ALONE.search(plain)]:
        parts = {name: value for name, value in match.groupdict().items() if value} if match else {}
        rest = f"{plain[: match.start()]} {plain[match.end() :]}" if match else plain
        try:
            return _date(rest), _clock(parts), _zone(parts.get("zone"))
        except _Ambiguous:
            is_ambiguous = True
        except ValueError:
            continue
    if is_ambiguous:
        raise ValueError(_("'{text}' could be more than one date; write it as 2027-03-09 23:59").format(text=text))
    raise _not_a_date(text)


def _not_a_date(text: str) -> ValueError:
    return ValueError(_("'{text}' is not a date and time; write it as 2027-03-09 23:59").format(text=text))


def _plain(text: str) -> str:
    """In lower case, with no accents, typographic dashes, brackets or ISO's T."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    plain = re.sub(r"[‐-―−]", "-", letters.lower())
    return " ".join(re.sub(r"(?<=\d)[t_](?=\d)|[()]", " ", plain).split())


def _date(text: str) -> date:
    text = re.sub(r"(?<=\d)(st|nd|rd|th|o)\b", "", text)
    words = [word for word in re.findall(r"\d+|[a-z]+|[^\s,./@-]", text) if word not in _FILLERS]
    # "Mar" is Tuesday only where another word is the month.
    if words and _WEEKDAY.fullmatch(words[0]) and (words[0] != "mar" or len(words) > 3):
        del words[0]
    if len(words) == 1 and (compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", words[0])):
        words = list(compact.groups())
    months = [_MONTH_NUMBERS[word] for word in words if word in _MONTH_NUMBERS]
    years = [int(word) for word in words if re.fullmatch(r"\d{4}", word) and int(word) in _YEARS]
    numbers = [int(word) for word in words if re.fullmatch(r"\d\d?", word)]
    if len(months) + len(years) + len(numbers) != len(words) or len(words) not in (2, 3):
        raise ValueError(text)
    if not years or len(words) == 2:
        raise _Ambiguous
    if len(years) > 1 or not numbers:
        raise ValueError(text)
    if months:
        return date(years[0], months[0], numbers[0])
    if len(words[0]) == 4:
        return date(years[0], *numbers)
    readings = set()
    for month, day in (numbers, numbers[::-1]):
        with suppress(ValueError):
            readings.add(date(years[0], month, day))
    if len(readings) > 1:
        raise _Ambiguous
    if not readings or len(words[2]) != 4:
        raise ValueError(text)
    return readings.pop()


def _clock(parts: dict[str, str]) -> time | None:
    if "hour" not in parts:
        return None
    hour, half = int(parts["hour"]), parts.get("half")
    if half and 1 <= hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif half and (half == "p") != (hour > 12):
        raise ValueError(hour)
    microsecond = int(parts.get("fraction", "").ljust(6, "0")[:6])
    return time(hour, int(parts.get("minute", 0)), int(parts.get("second", 0)), microsecond)


def _zone(text: str | None) -> timezone | None:
    if text is None:
        return None
    sign, hours, minutes = (re.findall(r"([+-])(\d\d?):?(\d\d)?$", text) or [("+", "0", "")])[0]
    if int(hours) > 14 or minutes not in ("", "00", "30", "45"):
        raise ValueError(text)
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return timezone(-offset if sign == "-" else offset)
