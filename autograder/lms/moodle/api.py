"""Moodle's web services."""

import html
import math
from typing import Any

from autograder.errors import UserError
from autograder.i18n import _
from autograder.lms.api.model import REPORT, Feedback, File, NextAttempt, Participant, person
from autograder.lms.api.site import Refused, Site
from autograder.lms.moodle.groups import DEFAULT_GROUP
from autograder.lms.moodle.remedies import ABOUT_ONE_STUDENT, remedy
from autograder.lms.moodle.status import Status, time_of
from autograder.lms.sheets import number

# Without these, a comment is read as it is displayed, and writing it back would damage it.
_AS_STORED = {"moodlewssettingraw": 1, "moodlewssettingfileurl": 0, "moodlewssettingfilter": 0}
_UNLIMITED = -1
_NEEDS = (
    "The assignment must take points by simple direct grading, with feedback comments and no marking workflow. "
    "Moodle confirms that only to an editing teacher."
)


class Moodle:
    system = "moodle"

    def __init__(self, address: str, module: str) -> None:
        self.page = f"{address}/mod/assign/view.php?id={module}"
        self._site = Site(address, "MOODLE_TOKEN", bearer=False)
        page = self._call("core_course_get_course_module", cmid=module)["cm"]
        courses = self._call("mod_assign_get_assignments", **{"courseids[0]": page["course"]})["courses"]
        found = next((each for course in courses for each in course["assignments"] if each["cmid"] == page["id"]), None)
        if not found:
            raise UserError("That is not an assignment of a course in which the token's owner is enrolled.")
        if found["blindmarking"] and not found["revealidentities"]:
            raise UserError("Moodle hides who handed in this assignment. Reveal the students' identities first.")
        self._id, self._settings = found["id"], found
        # Text, with the decimal mark of the token's owner.
        self._grade_to_pass = number(page.get("gradepass") or "")
        self.title: str = html.unescape(found["name"])
        self.maximum: float = found["grade"]
        settings = [each for each in found["configs"] if each["subtype"] == "assignfeedback"]
        self._takes = {each["plugin"] for each in settings if (each["name"], each["value"]) == ("enabled", "1")}
        # A rubric ignores the grade, and a workflow hides the comments that saving would overwrite.
        direct = "advancedgrading" in page and not any(area["method"] for area in page["advancedgrading"])
        ready = self.maximum > 0 and "comments" in self._takes and direct and not found["markingworkflow"]
        self.obstacle = None if ready else _NEEDS

    def _call(self, function: str, **fields: object) -> Any:
        form: dict[str, Any] = {"wstoken": self._site.token, "wsfunction": function, "moodlewsrestformat": "json"}
        try:
            answer = self._site.post(f"{self._site.address}/webservice/rest/server.php", form | _AS_STORED | fields)
        except Refused as refusal:
            if advice := remedy(refusal.code, function):
                raise Refused(f"{str(refusal).rstrip('.!')}. {advice}", refusal.code) from None
            raise
        return answer.json()

    def _status(self, user: int) -> Status:
        return Status(self._call("mod_assign_get_submission_status", assignid=self._id, userid=user))

    def deducts_for_lateness(self) -> bool:
        return bool(self._settings.get("gradepenalty"))

    def students(self) -> list[Participant]:
        users = self._call("mod_assign_list_participants", assignid=self._id, groupid=0, filter="")
        return [self._participant(user) for user in users]

    def _participant(self, user: dict[str, Any]) -> Participant:
        status, due, unread = Status({}), None, None
        try:
            status = self._status(user["id"])
            due = time_of(self._call("mod_assign_get_participant", assignid=self._id, userid=user["id"])["duedate"])
        except Refused as refusal:
            if refusal.code not in ABOUT_ONE_STUDENT:
                raise
            unread = str(refusal)
        ids = [user.get(field) for field in ("idnumber", "username", "email")]
        # Not `moodle-N`: in the zip and the worksheet, that number is another.
        who = person(f"moodle-user-{user['id']}", user["fullname"], ids, status.extension)
        who.due, who.draft, who.reopened = due, status.latest.state == "draft", status.latest.state == "reopened"
        return Participant(
            user["id"],
            who,
            {attempt.time: attempt.files for attempt in reversed(status.attempts) if attempt.files},
            status.grade,
            [(status.graded_before_reopening or status.latest).comment],
            pooled_as=DEFAULT_GROUP if status.in_default_group else None,
            unread=unread,
            obstacle=self._overridden(status),
            grade_is_for_older_work=bool(status.graded and status.latest.files and status.latest.grade is None),
            next_attempt=self._next_attempt(status),
        )

    def _overridden(self, status: Status) -> str | None:
        # Moodle's own penalty makes the two differ as well.
        if self.deducts_for_lateness() or self.maximum <= 0 or not status.gradebook_differs(self.maximum):
            return None
        message = _("The grade is overridden in Moodle's gradebook, which shows {grade}. Undo or change that there.")
        return message.format(grade=status.in_gradebook or "-")

    def _next_attempt(self, status: Status) -> NextAttempt | None:
        limit = self._settings["maxattempts"]
        below = {"automatic": math.inf, "untilpass": self._grade_to_pass}.get(self._settings["attemptreopenmethod"])
        if not below or (limit != _UNLIMITED and status.latest.number + 1 >= limit):
            return None
        earlier = status.graded_before_reopening
        return NextAttempt(
            for_grades_below=below,
            except_for_grade=earlier.grade if earlier else None,
            limited=limit != _UNLIMITED,
            # Each member's grade closes another of the group's attempts.
            wastes_one=status.latest.state != "submitted" or bool(self._settings["teamsubmission"]),
        )

    def download(self, file: File) -> bytes:
        return self._site.post(file.url, {"token": self._site.token}, stream=True).content

    def shows(self, student: Participant, text: str) -> bool:
        return _paragraph(text) in student.comments[0]

    def send(self, user: int, grade: float, feedback: Feedback | None) -> float | None:
        attempt = self._status(user).attempt_to_save(grade)
        # Saving replaces the comment and the files, so what is there now goes back with it.
        comment, fields = attempt.comment, {}
        if feedback:
            for text in [*feedback.earlier, feedback.text]:
                comment = comment.replace(_paragraph(text), "")
            comment += _paragraph(feedback.text)
            if "file" in self._takes and all(file.name == REPORT for file in attempt.feedback_files):
                url, report = f"{self._site.address}/webservice/upload.php", {"file_1": (REPORT, feedback.report)}
                uploaded = self._site.post(url, {"token": self._site.token}, files=report).json()
                fields["plugindata[files_filemanager]"] = uploaded[0]["itemid"]
        editor = "plugindata[assignfeedbackcomments_editor]"
        fields |= {f"{editor}[text]": comment, f"{editor}[format]": 1}
        # By its number and not as "the latest", or a request that is retried would use up the next attempt too.
        fields |= {"attemptnumber": attempt.number, "addattempt": 0, "workflowstate": "", "applytoall": 0}
        self._call("mod_assign_save_grade", assignmentid=self._id, userid=user, grade=grade, **fields)
        return self._status(user).grade


def _paragraph(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"
