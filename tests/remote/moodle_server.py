"""A local stand-in for Moodle's web services, which answers as Moodle 4.5 does."""

import json
from dataclasses import dataclass
from datetime import timedelta

from flask import Response, request

from tests.remote.servers import DUE, TOKEN, Lms


@dataclass
class Grading:
    grade: float | None
    comments: list
    attached: dict


def error(code, message):
    return {"exception": "moodle_exception", "errorcode": code, "message": message}


class Moodle(Lms):
    """A row holds the gradebook's grade and the latest attempt's feedback. An empty attempt has None for its file."""

    variable = "MOODLE_TOKEN"

    def __init__(self, storage):
        super().__init__(storage)
        self.page, self.method = f"{self.address}/aula/mod/assign/view.php?id=88", None
        self.file_host, self.extensions = self.address, {}
        self.may_use_rest, self.shows_id_numbers, self.grade_to_pass = True, True, 0
        self.display = "{grade:.2f}&nbsp;/&nbsp;{maximum:.2f}"
        # By user, and `closed` by user and attempt.
        self.overrides, self.closed = {}, {}
        self.unconfirmed, self.filtered_out, self.not_graded_since_reopening = set(), set(), set()
        plugins = [
            {"plugin": p, "subtype": "assignfeedback", "name": "enabled", "value": "1"} for p in ("comments", "file")
        ]
        self.settings = {"id": 31, "cmid": 88, "name": "Taller 1", "grade": 5, "duedate": int(DUE.timestamp())}
        self.settings |= {"blindmarking": 0, "revealidentities": 0, "markingworkflow": 0, "configs": plugins}
        self.settings |= {"teamsubmission": 0, "attemptreopenmethod": "untilpass", "maxattempts": 1}
        for path, view in [("rest/server.php", self._serve), ("upload.php", self._upload)]:
            self.app.add_url_rule(f"/aula/webservice/{path}", path, view, methods=["POST"])
        self.app.add_url_rule("/aula/webservice/pluginfile.php/<int:number>", "file", self._file, methods=["POST"])

    def _file(self, number):
        return self.storage.files[number] if request.values["token"] == TOKEN else {"errorcode": "invalidtoken"}

    def _upload(self):
        assert request.form["token"] == TOKEN
        return [{"itemid": self.keep({file.filename: file.read() for file in request.files.values()})}]

    def _serve(self):
        form = request.form
        if form["wstoken"] != TOKEN:
            return error("invalidtoken", "Ficha (token) no válida")
        if not self.may_use_rest:
            return error("accessexception", "Access control exception")
        assert form["moodlewsrestformat"] == "json" and form.get("assignid", "31") == form.get("assignmentid", "31")
        return Response(json.dumps(getattr(self, form["wsfunction"])(form)), mimetype="application/json")

    def core_course_get_course_module(self, form):
        grading = [{"area": "submissions", "method": self.method}]
        to_pass = f"{self.grade_to_pass:.2f}".replace(".", ",")
        return {"cm": {"id": int(form["cmid"]), "course": 6, "advancedgrading": grading, "gradepass": to_pass}}

    def mod_assign_get_assignments(self, form):
        mine = self.settings | {"gradepenalty": int(self.deducts)}
        return {"courses": [{"id": int(form["courseids[0]"]), "assignments": [{"id": 88, "cmid": 31}, mine]}]}

    def mod_assign_list_participants(self, form):
        assert (form["groupid"], form["filter"]) == ("0", "")
        return [
            {"id": row.user, "fullname": row.name, "email": f"u{n}@example.edu"}
            | ({"idnumber": row.id} if self.shows_id_numbers else {})
            for n, row in self.rows.items()
        ]

    def mod_assign_get_participant(self, form):
        if int(form["userid"]) in self.filtered_out:
            return error("userisfilteredout", "error/userisfilteredout")
        return {"duedate": int(self.row(form["userid"]).due.timestamp())}

    def _files(self, files):
        url = f"{self.file_host}/aula/webservice/pluginfile.php"
        listed = [
            {"filepath": "/", "filename": name, "filesize": size, "fileurl": f"{url}/{n}"} for name, size, n in files
        ]
        return {"type": "file", "fileareas": [{"area": "files", "files": listed}]}

    def mod_assign_get_submission_status(self, form):
        row = self.row(form["userid"])
        if row.user in self.unconfirmed:
            return error("usernotconfirmed", "Could not confirm u_3")
        submissions = [self._submission(number, *attempt) for number, attempt in enumerate(row.attempts)]
        new = self._submission(0, DUE, None) | {"status": "new"}
        latest = submissions.pop() if submissions else new
        last = {"submission": latest, "extensionduedate": self.extensions.get(row.user)}
        if self.settings["teamsubmission"] or row.group:
            last |= {"submission": new, "teamsubmission": latest}
            last |= {"submissiongroup": row.group} if row.group else {}
        status = {"lastattempt": last, "warnings": []}
        feedback = {"gradefordisplay": self._in_gradebook(row)}
        own_grade = None if row.user in self.not_graded_since_reopening else row.grade
        if own_grade is not None or any(row.comments) or row.attached:
            feedback["grade"], feedback["plugins"] = self._grading(Grading(own_grade, row.comments, row.attached))
        if any(feedback.values()):
            status["feedback"] = feedback
        for submission in reversed(submissions):
            earlier = {"attemptnumber": submission["attemptnumber"], "submission": submission}
            if grading := self.closed.get((row.user, submission["attemptnumber"])):
                earlier["grade"], earlier["feedbackplugins"] = self._grading(grading)
            status.setdefault("previousattempts", []).append(earlier)
        return status

    def _submission(self, number, time, file):
        files = [] if file is None else [("taller 1.ipynb", len(self.storage.files[file]), file)]
        state = "submitted" if files else "reopened" if number else "new"
        times = {"timemodified": time.timestamp()}
        return {"attemptnumber": number, "status": state, "plugins": [self._files(files)]} | times

    def _grading(self, grading):
        text = "".join(grading.comments)
        if (request.form.get("moodlewssettingraw"), request.form.get("moodlewssettingfileurl")) != ("1", "0"):
            text = text.replace("@@PLUGINFILE@@", self.address)
        comments = {"type": "comments", "editorfields": [{"name": "comments", "text": text, "format": 0}]}
        files = self._files([(name, 1, 0) for name in grading.attached])
        return {"grade": f"{-1 if grading.grade is None else grading.grade:.5f}"}, [comments, files]

    def _in_gradebook(self, row):
        grade, maximum = self.overrides.get(row.user, row.grade), self.settings["grade"]
        if grade is None:
            return None
        return self.display.format(grade=grade, maximum=maximum, percent=100 * grade / maximum).replace(".", ",")

    def mod_assign_save_grade(self, form):
        row, grade, number = self.row(form["userid"]), float(form["grade"]), int(form["attemptnumber"])
        assert (form["addattempt"], form["applytoall"]) == ("0", "0")
        self.writes += 1
        # Only the latest attempt reaches the gradebook, and only it is followed by another.
        is_latest = number in (-1, max(len(row.attempts) - 1, 0))
        saved = row if is_latest else self.closed.setdefault((row.user, number), Grading(None, [], {}))
        if not row.locked and row.user not in self.overrides:
            saved.grade = grade
            self.not_graded_since_reopening -= {row.user} if is_latest else set()
        saved.comments = [form.get("plugindata[assignfeedbackcomments_editor][text]", "")]
        if item := form.get("plugindata[files_filemanager]"):
            saved.attached = self.files[int(item)]
        method, limit = self.settings["attemptreopenmethod"], self.settings["maxattempts"]
        failed = row.grade is not None and row.grade < self.grade_to_pass
        reopens = method == "automatic" or (method == "untilpass" and failed)
        if is_latest and reopens and (limit == -1 or max(len(row.attempts), 1) < limit):
            self.reopen(row)

    def reopen(self, row):
        """For their whole group. The gradebook keeps the grade."""
        for member in [each for each in self.rows.values() if each is row or (row.group and each.group == row.group)]:
            member.attempts = member.attempts or [(DUE, None)]
            own_grade = None if member.user in self.not_graded_since_reopening else member.grade
            self.closed[member.user, len(member.attempts) - 1] = Grading(own_grade, member.comments, member.attached)
            member.attempts.append((DUE + timedelta(days=30), None))
            member.comments, member.attached = [], {}
            self.not_graded_since_reopening.add(member.user)

    def hand_in(self, members, work, time=DUE):
        """Into the attempt that is open, if it is empty."""
        for attempts in (self.rows[n].attempts for n in members):
            if attempts and attempts[-1][1] is None:
                attempts.pop()
        super().hand_in(members, work, time)
