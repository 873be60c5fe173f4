"""What the dates of the files in an LMS's zip prove. They may be those of the uploads, or of a later copy."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import median_low

from autograder.ledger.facts import Policy, Upload
from autograder.ledger.worksheets import CLOCK_SLACK, ListedTimes

_HALF_AN_HOUR = timedelta(minutes=30)
_WIDEST_ZONE_GAP = timedelta(hours=14)


def earliest_times(given: Sequence[tuple[Upload, ListedTimes]], policy: Policy) -> dict[str, dict[str, datetime]]:
    """By submission and version: the work cannot have come in before this."""
    dates = {upload.number: policy.zoned(date) for upload, _listed in given if (date := upload.hand_in.file_date)}
    gaps = [
        dates[upload.number] - time
        for upload, listed in given
        if upload.number in dates and (time := listed.given_with(upload))
    ]
    # If most files are later than any time zone explains, they were copied since.
    if not gaps or (usual := median_low(gaps) - CLOCK_SLACK) > _WIDEST_ZONE_GAP:
        return {}
    # The zip is in the server's zone, and the worksheet in the instructor's.
    zone_gap = max(math.ceil(usual / _HALF_AN_HOUR), 0) * _HALF_AN_HOUR
    earliest: dict[str, dict[str, datetime]] = defaultdict(dict)
    for upload in (upload for upload, _listed in given if upload.number in dates):
        time, known = dates[upload.number] - zone_gap - CLOCK_SLACK, earliest[upload.submission]
        known[upload.version] = max(time, known.get(upload.version, time))
    return earliest
