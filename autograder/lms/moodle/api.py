"""Moodle's web services."""

import html
from datetime import UTC, datetime
from typing import Any

from autograder.errors import UserError
from autograder.lms.api.model import REPORT, Feedback, File, Participant, person
from autograder.lms.api.site import Site

# Without these, a comment is read as it is displayed, and writing it back would damage it.
_AS_STORED = {"moodlewssettingraw": 1, "moodlewssettingfileurl": 0, "moodlewssettingfilter": 0}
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
        self._id, self._due, self._penalty = found["id"], found["duedate"], found.get("gradepenalty")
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
        return self._site.post(f"{self._site.address}/webservice/rest/server.php", form | _AS_STORED | fields).json()

    def _status(self, user: int) -> Any:
        return self._call("mod_assign_get_submission_status", assignid=self._id, userid=user)

    def deducts_for_lateness(self) -> bool:
        return bool(self._penalty)

    def students(self) -> list[Participant]:
        users = self._call("mod_assign_list_participants", assignid=self._id, groupid=0, filter="")
        return [self._student(user, self._status(user["id"])) for user in users]

    def _student(self, user: dict[str, Any], status: dict[str, Any]) -> Participant:
        records = [_latest(status), *(each.get("submission", {}) for each in status.get("previousattempts", ()))]
        attempts = {datetime.fromtimestamp(each["timemodified"], UTC): _files(each) for each in records if _files(each)}
        own_due = self._call("mod_assign_get_participant", assignid=self._id, userid=user["id"])["duedate"]
        until = status.get("lastattempt", {}).get("extensionduedate") or (own_due if own_due != self._due else 0)
        extension = datetime.fromtimestamp(until, UTC) if until else None
        ids = [user.get(field) for field in ("idnumber", "username", "email")]
        # Not `moodle-N`: in the zip and the worksheet, that number is another.
        who = person(f"moodle-user-{user['id']}", user["fullname"], ids, extension, records[0].get("status") == "draft")
        return Participant(user["id"], who, attempts, _grade(status), [_comment(status)])

    def download(self, file: File) -> bytes:
        return self._site.post(file.url, {"token": self._site.token}, stream=True).content

    def shows(self, student: Participant, text: str) -> bool:
        return _paragraph(text) in student.comments[0]

    def send(self, user: int, grade: float, feedback: Feedback | None) -> float | None:
        # Saving replaces the comment and the files, so what is there now goes back with it.
        status = self._status(user)
        comment, fields = _comment(status), {}
        if feedback:
            for text in [*feedback.earlier, feedback.text]:
                comment = comment.replace(_paragraph(text), "")
            comment += _paragraph(feedback.text)
            if "file" in self._takes and all(file.name == REPORT for file in _files(status.get("feedback", {}))):
                url, report = f"{self._site.address}/webservice/upload.php", {"file_1": (REPORT, feedback.report)}
                uploaded = self._site.post(url, {"token": self._site.token}, files=report).json()
                fields["plugindata[files_filemanager]"] = uploaded[0]["itemid"]
        editor = "plugindata[assignfeedbackcomments_editor]"
        fields |= {f"{editor}[text]": comment, f"{editor}[format]": 1}
        fields |= {"attemptnumber": -1, "addattempt": 0, "workflowstate": "", "applytoall": 0}
        self._call("mod_assign_save_grade", assignmentid=self._id, userid=user, grade=grade, **fields)
        return _grade(self._status(user))


def _latest(status: dict[str, Any]) -> dict[str, Any]:
    last = status.get("lastattempt", {})
    return last.get("teamsubmission") or last.get("submission") or {}


def _files(record: dict[str, Any]) -> list[File]:
    areas = [area for plugin in record.get("plugins", ()) if plugin["type"] == "file" for area in plugin["fileareas"]]
    return [
        File(file["fileurl"], (file["filepath"] + file["filename"]).lstrip("/"), file["filesize"], file["fileurl"])
        for area in areas
        for file in area.get("files", ())
    ]


def _grade(status: dict[str, Any]) -> float | None:
    """Saving a grade can open a new attempt, which has none. Moodle writes -1 for none."""
    earlier = status.get("previousattempts", ()) if _latest(status).get("status") == "reopened" else ()
    grades = [float(each.get("grade", {}).get("grade") or -1) for each in (status.get("feedback", {}), *earlier)]
    return next((grade for grade in grades if grade >= 0), None)


def _comment(status: dict[str, Any]) -> str:
    plugins = [plugin for plugin in status.get("feedback", {}).get("plugins", ()) if plugin["type"] == "comments"]
    return "".join(field["text"] for plugin in plugins for field in plugin["editorfields"][:1])


def _paragraph(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"
