"""Canvas's REST API."""

from datetime import datetime
from typing import Any

from canvasapi.course import Course  # type: ignore[import-untyped]
from canvasapi.group import GroupCategory  # type: ignore[import-untyped]
from canvasapi.requester import Requester  # type: ignore[import-untyped]

from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.remote.model import REPORT, Feedback, File, Student, person
from autograder.remote.site import Refused, Site


class Canvas:
    system = "canvas"

    def __init__(self, address: str, course: str, assignment: str) -> None:
        self._site = Site(address, "CANVAS_TOKEN", bearer=True)
        # canvasapi logs the end of its token, so only the session holds the real one.
        self._api = Requester(address, "none")
        self._api._session = self._site
        self._course = Course(self._api, {"id": course})
        self._assignment = found = self._course.get_assignment(assignment, override_assignment_dates=False)
        self._path = f"courses/{course}/assignments/{assignment}/submissions"
        if getattr(found, "anonymize_students", False):
            raise UserError("Canvas hides who handed in this assignment. Switch anonymous grading off.")
        self.title: str = found.name
        self.maximum: float = found.points_possible
        takes_points = found.grading_type in ("points", "percent") and self.maximum
        ready = takes_points and found.published and not found.moderated_grading
        self.obstacle = None if ready else "Publish the assignment, give it points and switch moderated grading off."

    def deducts_for_lateness(self) -> bool:
        try:
            policy = self._course.get_late_policy()
        except Refused as refusal:
            if refusal.code == "404":
                return False
            raise
        return bool(policy.late_submission_deduction_enabled and policy.late_submission_deduction)

    def students(self) -> list[Student]:
        # The list of submissions also has Canvas's test student, and those who left.
        users = {user.id: vars(user) for user in self._course.get_users(enrollment_type=["student"], include=["email"])}
        groups: dict[int, int] = {}
        if (category := self._assignment.group_category_id) and not self._assignment.grade_group_students_individually:
            listed = GroupCategory(self._api, {"id": category}).get_groups()
            groups = {member.id: group.id for group in listed for member in group.get_users()}
        found = self._assignment.get_submissions(include=["submission_history", "submission_comments"])
        rows = [vars(row) for row in found]
        return [self._student(users[user], row, groups.get(user)) for row in rows if (user := row["user_id"]) in users]

    def _student(self, user: dict[str, Any], row: dict[str, Any], group: int | None) -> Student:
        due = row.get("cached_due_date")
        extension = datetime.fromisoformat(due) if due and due != self._assignment.due_at else None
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
        return Student(user["id"], who, attempts, _grade(row), comments, bool(row["excused"]), group)

    def download(self, file: File) -> bytes:
        return self._site.get(file.url, stream=True).content

    def shows(self, student: Student, text: str) -> bool:
        return fold(text) in map(fold, student.comments)

    def send(self, user: int, grade: float, feedback: Feedback | None) -> None:
        fields: dict[str, object] = {"submission[posted_grade]": f"{grade:.10g}"}
        if feedback:
            report = self._upload(user, feedback.report.encode())
            fields |= {"comment[text_comment]": feedback.text, "comment[file_ids][]": report}
        self._api.request("PUT", f"{self._path}/{user}", **fields)

    def _upload(self, user: int, content: bytes) -> int:
        """canvasapi's own upload takes only a file on disk, and posts a second comment for it."""
        ticket = self._api.request("POST", f"{self._path}/{user}/comments/files", name=REPORT, size=len(content)).json()
        response = self._site.post(ticket["upload_url"], ticket["upload_params"], files={"file": (REPORT, content)})
        if response.status_code == 201 and "Location" in response.headers:
            response = self._site.get(response.headers["Location"])
        return int(response.json()["id"])

    def grade_of(self, user: int) -> float | None:
        return _grade(vars(self._assignment.get_submission(user)))


def _grade(row: dict[str, Any]) -> float | None:
    """Before Canvas's late deduction. What it gives by itself for missing work, as to a partner, is nobody's grade."""
    return None if row["missing"] and not row["grader_id"] else row["entered_score"]
