"""Canvas's REST API."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.lms.api.model import REPORT, Feedback, File, Participant, person
from autograder.lms.api.site import Refused, Site


class Canvas:
    system = "canvas"

    def __init__(self, address: str, course: str, assignment: str) -> None:
        self.page = f"{address}/courses/{course}/assignments/{assignment}"
        self._site, self._api = Site(address, "CANVAS_TOKEN", bearer=True), f"{address}/api/v1"
        self._course = f"{self._api}/courses/{course}"
        url = f"{self._course}/assignments/{assignment}"
        self._submissions = f"{url}/submissions"
        self._settings = found = self._site.get(url, params={"override_assignment_dates": "false"}).json()
        if found.get("anonymize_students"):
            raise UserError("Canvas hides who handed in this assignment. Switch anonymous grading off.")
        self.title: str = found["name"]
        self.maximum: float = found["points_possible"]
        takes_points = found["grading_type"] in ("points", "percent") and self.maximum
        ready = takes_points and found["published"] and not found["moderated_grading"]
        self.obstacle = None if ready else "Publish the assignment, give it points and switch moderated grading off."
        # By user. The latest, which is the one that a student is shown.
        self._attempts: dict[int, int | None] = {}

    def _list(self, url: str, **filters: list[str]) -> Iterator[Any]:
        page = self._site.get(url, params={"per_page": "100", **{f"{name}[]": each for name, each in filters.items()}})
        yield from page.json()
        while "next" in page.links:
            page = self._site.get(page.links["next"]["url"])
            yield from page.json()

    def deducts_for_lateness(self) -> bool:
        try:
            policy = self._site.get(f"{self._course}/late_policy").json()["late_policy"]
        except Refused as refusal:
            if refusal.code == "404":
                return False
            raise
        return bool(policy["late_submission_deduction_enabled"] and policy["late_submission_deduction"])

    def students(self) -> list[Participant]:
        enrolled = self._list(f"{self._course}/search_users", enrollment_type=["student"], include=["email"])
        users = {user["id"]: user for user in enrolled}
        groups: dict[int, int] = {}
        if (category := self._settings["group_category_id"]) and not self._settings[
            "grade_group_students_individually"
        ]:
            for group in self._list(f"{self._api}/group_categories/{category}/groups"):
                groups |= {user["id"]: group["id"] for user in self._list(f"{self._api}/groups/{group['id']}/users")}
        # These also have Canvas's test student, and those who left.
        rows = self._list(self._submissions, include=["submission_history", "submission_comments"])
        return [self._student(users[user], row, groups.get(user)) for row in rows if (user := row["user_id"]) in users]

    def _student(self, user: dict[str, Any], row: dict[str, Any], group: int | None) -> Participant:
        due = row.get("cached_due_date")
        extension = datetime.fromisoformat(due) if due and due != self._settings["due_at"] else None
        ids = [user.get(field) for field in ("sis_user_id", "login_id", "email")]
        attempts = {
            datetime.fromisoformat(attempt["submitted_at"]): [
                File(str(file["id"]), file["display_name"], file["size"], file["url"])
                for file in attempt.get("attachments") or ()
            ]
            for attempt in row["submission_history"]
            if attempt["submitted_at"]
        }
        who = person(f"canvas-{user['id']}", user["name"], ids, extension)
        comments = [comment["comment"] for comment in row["submission_comments"]]
        self._attempts[user["id"]] = row["attempt"]
        # Once a student's grade is posted, changes to it show at once, whatever the policy.
        hidden = self._settings["post_manually"] and not row["posted_at"]
        excused = bool(row["excused"])
        return Participant(user["id"], who, attempts, _grade(row), comments, excused, group, awaits_posting=hidden)

    def download(self, file: File) -> bytes:
        return self._site.get(file.url, stream=True).content

    def shows(self, student: Participant, text: str) -> bool:
        return fold(text) in map(fold, student.comments)

    def send(self, user: int, grade: float, feedback: Feedback | None) -> float | None:
        url, fields = f"{self._submissions}/{user}", {"submission[posted_grade]": f"{grade:.10g}"}
        if feedback:
            report = self._upload(f"{url}/comments/files", feedback.report.encode())
            fields |= {"comment[text_comment]": feedback.text, "comment[file_ids][]": report}
            # A comment with no attempt is shown with the first.
            if attempt := self._attempts[user]:
                fields["comment[attempt]"] = str(attempt)
        self._site.put(url, fields)
        return _grade(self._site.get(url).json())

    def _upload(self, url: str, content: bytes) -> str:
        ticket = self._site.post(url, {"name": REPORT, "size": len(content)}).json()
        response = self._site.post(ticket["upload_url"], ticket["upload_params"], files={"file": (REPORT, content)})
        if response.status_code == 201 and "Location" in response.headers:
            response = self._site.get(response.headers["Location"])
        return str(response.json()["id"])


def _grade(row: dict[str, Any]) -> float | None:
    """Before Canvas's late deduction. What it gives by itself for missing work, as to a partner, is nobody's grade."""
    return None if row["missing"] and not row["grader_id"] else row["entered_score"]
