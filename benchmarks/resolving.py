"""CPU time to work out a class's grades from its ledger, by class size: python -m benchmarks.resolving

Each invented student has ten uploads, in ten downloads. A third of them are pairs who both upload their notebook.
"""

import gc
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.collect.people import Person, Roster
from autograder.collect.submissions import HandIn
from autograder.course import CourseSettings
from autograder.gradebook.opening import open_gradebook
from autograder.gradebook.store import Gradebook
from autograder.ledger.facts import Policy, Reading, Upload
from autograder.ledger.resolve import resolve

SIZES = (120, 1200, 12_000)
UPLOADS = 10
REPEATS = 3
FIRST = datetime(2027, 3, 1, 12, 0)
COURSE = {"timezone": "America/Bogota", "late": {"percent_per_day": 10}, "assignments": {"a": {"due": "2027-03-09"}}}


def fill(gradebook: Gradebook, size: int, with_worksheets: bool) -> None:
    for batch in range(1, UPLOADS + 1):
        people = []
        for number in range(size):
            student, key = str(10_000 + number), f"moodle-{number}"
            time = FIRST + timedelta(days=batch, minutes=number % 600)
            author, listed = number - (number % 6 == 4), time if with_worksheets else None
            people.append(Person(id=student, name=f"Student {number}", keys=[key, student], handed_in=listed))
            hand_in = HandIn(system="moodle", owners=[Person(id=str(number), name="Student", keys=[key])])
            hand_in.time, hand_in.file_date = (None, time) if with_worksheets else (time, None)
            partner = {3: number + 1, 4: number - 1}.get(number % 6)
            digest, partner_id = f"{number} {batch}", "" if partner is None else str(10_000 + partner)
            upload = gradebook.add_upload(Upload(0, batch, key, hand_in))
            gradebook.add_reading(upload, Reading(digest, digest, f"{author} {batch}", student, partner_id))
        if with_worksheets or batch == 1:
            kind = "worksheet" if with_worksheets else "list"
            gradebook.add_rosters(batch, [Roster("roster", bytes([batch]), people, kind)])


def cpu_seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def measure(size: int, with_worksheets: bool) -> str:
    course = CourseSettings.model_validate(COURSE)
    policy = Policy(course.assignments["a"], course.late, course.zoned)
    with TemporaryDirectory() as folder, open_gradebook(Path(folder), "a", create=True) as gradebook:
        with gradebook.transaction():
            fill(gradebook, size, with_worksheets)
        loading, ledger = cpu_seconds(gradebook.ledger), gradebook.ledger()
    resolution = resolve(ledger, policy)
    assert len(resolution.counting) == size and not any(each.held for each in resolution.submissions.values())
    return f"{loading:.3f}, {cpu_seconds(partial(resolve, ledger, policy)):.3f}"


def main() -> None:
    # As the command sets it.
    gc.set_threshold(50_000)
    print("| CPU seconds to load, to resolve | " + " | ".join(f"{size:,} students" for size in SIZES) + " |")
    print("|---|" + "--:|" * len(SIZES))
    for title, with_worksheets in [("Times in ten worksheets", True), ("Times in the downloads", False)]:
        print(f"| {title} | " + " | ".join(measure(size, with_worksheets) for size in SIZES) + " |", flush=True)


if __name__ == "__main__":
    main()
