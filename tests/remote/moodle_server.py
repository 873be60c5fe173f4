"""A local stand-in for Moodle's web services."""

import json

from flask import Response, request

from tests.remote.servers import DUE, TOKEN, Lms


class Moodle(Lms):
    variable = "MOODLE_TOKEN"

    def __init__(self, storage):
        super().__init__(storage)
        self.page, self.method, self.reopens = f"{self.address}/aula/mod/assign/view.php?id=88", None, False
        self.file_host, self.extensions = self.address, {}
        plugins = [
            {"plugin": p, "subtype": "assignfeedback", "name": "enabled", "value": "1"} for p in ("comments", "file")
        ]
        self.settings = {"id": 31, "cmid": 88, "name": "Taller 1", "grade": 5, "duedate": int(DUE.timestamp())}
        self.settings |= {"blindmarking": 0, "revealidentities": 0, "markingworkflow": 0, "configs": plugins}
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
            return {"exception": "moodle_exception", "errorcode": "invalidtoken", "message": "Ficha (token) no válida"}
        assert form["moodlewsrestformat"] == "json" and form.get("assignid", "31") == form.get("assignmentid", "31")
        return Response(json.dumps(getattr(self, form["wsfunction"])(form)), mimetype="application/json")

    def core_course_get_course_module(self, form):
        grading = [{"area": "submissions", "method": self.method}]
        return {"cm": {"id": int(form["cmid"]), "course": 6, "advancedgrading": grading}}

    def mod_assign_get_assignments(self, form):
        mine = self.settings | {"gradepenalty": int(self.deducts)}
        return {"courses": [{"id": int(form["courseids[0]"]), "assignments": [{"id": 88, "cmid": 31}, mine]}]}

    def mod_assign_list_participants(self, form):
        assert (form["groupid"], form["filter"]) == ("0", "")
        return [{"id": row.user, "fullname": row.name, "idnumber": row.id} for row in self.rows.values()]

    def mod_assign_get_participant(self, form):
        return {"duedate": int(self.row(form["userid"]).due.timestamp())}

    def _files(self, files):
        url = f"{self.file_host}/aula/webservice/pluginfile.php"
        listed = [
            {"filepath": "/", "filename": name, "filesize": size, "fileurl": f"{url}/{n}"} for name, size, n in files
        ]
        return {"type": "file", "fileareas": [{"area": "files", "files": listed}]}

    def mod_assign_get_submission_status(self, form):
        row, records = self.row(form["userid"]), []
        for time, number in row.attempts:
            files = self._files([("taller 1.ipynb", len(self.storage.files[number]), number)])
            records.append(
                {"submission": {"status": "submitted", "timemodified": time.timestamp(), "plugins": [files]}}
            )
        empty = {"status": "reopened" if row.reopened else "new", "timemodified": 1, "plugins": [self._files([])]}
        latest = records.pop()["submission"] if records and not row.reopened else empty
        last = {"submission": empty, "teamsubmission": latest} if row.group else {"submission": latest}
        status = {"lastattempt": last | {"extensionduedate": self.extensions.get(row.user)}, "warnings": []}
        grade, text = {"grade": f"{-1 if row.grade is None else row.grade:.5f}"}, "".join(row.comments)
        if (form.get("moodlewssettingraw"), form.get("moodlewssettingfileurl")) != ("1", "0"):
            text = text.replace("@@PLUGINFILE@@", self.address)
        if row.reopened:
            records[-1]["grade"] = grade
        elif row.grade is not None or text or row.attached:
            files = self._files([(name, 1, 0) for name in row.attached])
            comments = {"type": "comments", "editorfields": [{"name": "comments", "text": text, "format": 1}]}
            status["feedback"] = {"grade": grade, "plugins": [comments, files]}
        return status | ({"previousattempts": records[::-1]} if records else {})

    def mod_assign_save_grade(self, form):
        row = self.row(form["userid"])
        assert [form[name] for name in ("attemptnumber", "addattempt", "applytoall")] == ["-1", "0", "0"]
        self.writes += 1
        if not row.locked:
            row.grade = float(form["grade"])
        row.comments = [form.get("plugindata[assignfeedbackcomments_editor][text]", "")]
        if item := form.get("plugindata[files_filemanager]"):
            row.attached = self.files[int(item)]
        row.reopened = self.reopens and bool(row.attempts)
