"""The zip of Moodle's "Download all submissions"."""

import re
from collections import defaultdict
from datetime import datetime, timedelta

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.lms.moodle import feedback_zip, groups

# The number is a participant's or a group's, in this assignment alone. The default group has none.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
_LONGEST_DOWNLOAD = timedelta(minutes=5)


def layout(tops: Tops) -> dict[str, Submission]:
    matches = {top: match for top in tops if (match := _NAME.fullmatch(top))}
    # There is only one default group, so several names without a number were made by someone else.
    if len({match["name"] for match in matches.values() if not match["number"]}) > 1:
        matches = {top: match for top, match in matches.items() if match["number"]}
    dates: dict[str | None, list[datetime]] = defaultdict(list)
    for top, match in matches.items():
        # A file is dated when it was saved, in the site's time zone. Typed text is dated at the download.
        if match["kind"] == "file":
            dates[match["number"]] += [entry.date for entry in tops[top] if entry.date]
    newest = [max(each) for each in dates.values() if each]
    # Then the dates are those of the download or of a copy, and tell nothing.
    if len(newest) > 1 and max(newest) - min(newest) < _LONGEST_DOWNLOAD:
        dates.clear()
    found = {}
    for top, match in matches.items():
        number = match["number"]
        hand_in = HandIn(system="moodle", file_date=max(dates[number], default=None))
        identifier = f"moodle-{number}" if number else groups.DEFAULT_GROUP
        if number:
            name = groups.name_in_zip(match["name"])
            hand_in.owners = [Person(id=number, name=name, keys=[identifier])]
            hand_in.feedback_name = feedback_zip.report_path(name, number)
        found[top] = Submission(identifier, renamed(tops[top], match["file"]), hand_in)
    return found
