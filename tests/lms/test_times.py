"""A date is read rightly or refused."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.times import read_time, read_timestamp

EVENING = [
    *("18h30", "18H30", "18 h 30", "18h30min", "1830", "18.30", "18:30 h", "18:30hrs", "1830 horas", "6:30pm"),
    *("6.30 p. m.", "630 PM", "a las 18:30", "a las 18h30", "at 6:30\u202fPM", "- 18:30", "(18:30)", "18:30 pm"),
]
WHOLE_HOUR = ["18h", "18 h", "18 horas", "a las 18", "a las 18 hrs.", "18", "6pm", "a las 6 p.m."]
DAYS = ["2027-03-09", "2027/3/9", "9 de marzo de 2027", "March 9th, 2027", "mar., 9 mar. 2027", "09-Mar-2027"]


@pytest.mark.parametrize("day", DAYS)
def test_an_hour_is_read_however_it_is_written(day):
    assert {clock: read_time(f"{day} {clock}") for clock in EVENING + WHOLE_HOUR} == {
        **dict.fromkeys(EVENING, datetime(2027, 3, 9, 18, 30)),
        **dict.fromkeys(WHOLE_HOUR, datetime(2027, 3, 9, 18, 0)),
    }
    assert read_time(day) == datetime(2027, 3, 9, 23, 59)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2027-03-09 00:00", "2027-03-09T00:00"),
        ("2027-03-09 2030", "2027-03-09T20:30"),
        ("9 March 2030", "2030-03-09T23:59"),
        ("2027 March 19", "2027-03-19T23:59"),
        ("20270309", "2027-03-09T23:59"),
        ("20270309T183000Z", "2027-03-09T18:30+00:00"),
        ("2027-03-09T18:30:00-05:00", "2027-03-09T18:30-05:00"),
        ("2027-03-09 18:30 +0530", "2027-03-09T18:30+05:30"),
        ("2027-03-09 18h30 (GMT-5)", "2027-03-09T18:30-05:00"),
        ("2027-03-09 UTC-5", "2027-03-09T23:59-05:00"),
        ("2027–03–09 18:30", "2027-03-09T18:30"),
        ("18:30 25.03.2027", "2027-03-25T18:30"),
        ("18h 25/03/2027", "2027-03-25T18:00"),
        ("25.03.2027", "2027-03-25T23:59"),
        ("3/25/2027", "2027-03-25T23:59"),
        ("3/3/2027", "2027-03-03T23:59"),
        ("1º de mayo del 2027", "2027-05-01T23:59"),
        ("Tue Mar  9 18:30:00 2027", "2027-03-09T18:30"),
        ("Mar 9, 2027 12:00 PM", "2027-03-09T12:00"),
    ],
)
def test_other_forms(text, time):
    assert read_time(text).isoformat() == datetime.fromisoformat(time).isoformat()


@pytest.mark.parametrize(
    "text",
    [
        *("27-03-09", "27-03-09 18:30", "25/03/27", "9-Mar-27", "270309", "09/03/2027", "March 2027", "2027-03"),
        *("March 9 1830", "March 9 2359", "9 de marzo 18h", "0027-03-09", "20277-03-09", "2027-02-30", "2027-25-03"),
        *("2027-03-09 a las 6", "2027-03-09 6", "2027-03-09 830", "2027-03-09 24:00", "2027-03-09 18:3"),
        *("2027-03-09 18:30 am", "2027-03-09 12 m.", "2027-03-09 noon", "2027-03-09 6:30 de la tarde", "46455"),
        *("2027-03-09 18:00-20:00", "2027-03-09-05:00", "2027-03-09 -05:00", "2027-03-09-18-30", "2027-03-09 18,30"),
        *("2027-03-09 18:30 CET", "2027-03-09 18h75", "9. Okt. 2027, 20:15", "2027-03-09 18:305", "", "pronto"),
    ],
)
def test_the_rest_is_refused_with_the_remedy(text):
    with pytest.raises(ValueError, match="write it as 2027-03-09 23:59"):
        read_time(text)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "es_ES", "es_CO", "es_MX"]),
    st.sampled_from(["short", "medium", "long", "full"]),
    st.sampled_from(["%H:%M", "%Hh%M", "%H%M", "%H.%M", "%I:%M %p", "%I%M %p", "a las %H:%M"]),
)
def test_no_locales_date_is_misread(time, locale, length, clock):
    day = format_date(time, length, locale)
    try:
        read = read_time(f"{day}, {time:{clock}}")
    except ValueError:
        assert not any(map(str.isalpha, day)), "only a date in numbers can be ambiguous"
    else:
        assert read == time.replace(second=0, microsecond=0)


@pytest.mark.parametrize(
    ("text", "zone", "offset"),
    [
        ("2027-03-09 18:30:00.000123 CET", "America/Bogota", "+0100"),
        ("2027-07-09 18:30:00.000123 CEST", "America/Bogota", "+0200"),
        ("2027-03-09 18:30:00.000123 EST", None, "-0500"),
        ("2027-03-09 18:30:00.000123 -05", None, "-0500"),
        ("2027-03-09 18:30:00.000123 UTC", "Europe/Madrid", "+0000"),
        ("2027-03-09 18:30:00.000123 CST", "America/Chicago", "-0600"),
        ("2027-03-09 18:30:00.000123 CST", "Asia/Shanghai", "+0800"),
        ("2027-11-07 01:30:00.000123 CDT", "America/Chicago", "-0500"),
        ("2027-11-07 01:30:00.000123 CST", "America/Chicago", "-0600"),
    ],
)
def test_a_zones_abbreviation(text, zone, offset):
    read = read_timestamp(text, zone and ZoneInfo(zone))
    assert f"{read:%Y-%m-%d %H:%M:%S.%f %z}" == f"{text[:26]} {offset}"


@pytest.mark.parametrize("ending", [" 18:30 CST", " 18:30 IST", " 18:30 XYT", " 18:30 +01:00 EST", ""])
def test_a_timestamp_with_an_ambiguous_zone_or_no_hour_is_refused(ending):
    with pytest.raises(ValueError, match="2027-03-09"):
        read_timestamp(f"2027-03-09{ending}", ZoneInfo("America/Bogota"))
