"""Stand-ins for Canvas and Moodle on 127.0.0.1, written from their manuals and source. All students are invented."""

import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from flask import Flask, Response, abort, jsonify, redirect, request
from werkzeug.serving import WSGIRequestHandler, make_server

TOKEN = "7f3a9c51e0b84d26a1c7e95b30d8f642"
DUE = datetime(2027, 3, 10, 4, 59, tzinfo=UTC)


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Server:
    """`fault` may answer in the server's place, and `lose` may replace its answer once the work is done."""

    def __init__(self):
        self.app, self.seen, self.files = Flask(__name__), [], []
        self.fault = self.lose = lambda: None
        self.app.before_request(self._before)
        self.app.after_request(lambda response: self.lose() or response)
        self._server = make_server("127.0.0.1", 0, self.app, request_handler=Quiet)
        self.address = f"http://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def _before(self):
        self.seen.append(f"{request.method} {request.url} {request.headers} {request.get_data()!r}")
        return self.fault()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def keep(self, content):
        self.files.append(content)
        return len(self.files) - 1


class Storage(Server):
    """The other host, on which Canvas keeps files."""

    def __init__(self):
        super().__init__()
        self.app.add_url_rule("/<int:number>", "get", lambda number: self.files[number])
        self.app.add_url_rule("/upload", "upload", self._upload, methods=["POST"])

    def _upload(self):
        return "", 201, {"Location": f"{request.form['back']}/{self.keep(request.files['file'].read())}"}


@dataclass
class Row:
    user: int
    id: str
    name: str
    # Each is a time and a file's number.
    attempts: list = field(default_factory=list)
    grade: float | None = None
    comments: list = field(default_factory=list)
    attached: dict = field(default_factory=dict)
    due: datetime = DUE
    group: int | None = None
    excused: bool = False
    locked: bool = False
    reopened: bool = False
    by_policy: bool = False


class Lms(Server):
    def __init__(self, storage):
        super().__init__()
        self.storage, self.rows, self.writes, self.deducts = storage, {}, 0, False

    def enrol(self, students):
        for s in students:
            self.rows[s.n] = Row(500 + s.n, s.id, s.name)
            if s.uploads:
                self.hand_in([s.n], s.notebook, s.time.replace(tzinfo=UTC) + timedelta(hours=5))

    def hand_in(self, members, work, time=DUE):
        attempt = time, self.storage.keep(work.encode())
        for n in members:
            self.rows[n].attempts.append(attempt)
            self.rows[n].group = 70 + members[0] if len(members) > 1 else None

    def row(self, user):
        return self.rows[int(user) - 500]

    def grades(self):
        return [row.grade for row in self.rows.values()]


def _iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


class Canvas(Lms):
    variable = "CANVAS_TOKEN"

    def __init__(self, storage):
        super().__init__(storage)
        self.page = f"{self.address}/courses/1/assignments/2"
        self.settings = {"id": 2, "course_id": 1, "name": "Taller 1", "points_possible": 5.0, "due_at": _iso(DUE)}
        self.settings |= {"grading_type": "points", "published": True, "moderated_grading": False}
        self.settings |= {"group_category_id": None, "grade_group_students_individually": False}
        self.app.before_request(self._authorise)
        work = "/api/v1/courses/1/assignments/2"
        routes = {
            f"GET {work}": lambda: self.settings,
            f"GET {work}/submissions": self._submissions,
            f"GET {work}/submissions/<user>": lambda user: self._submission(self.row(user)),
            f"PUT {work}/submissions/<user>": self._grade,
            f"POST {work}/submissions/<user>/comments/files": self._ticket,
            "GET /api/v1/courses/1/search_users": self._users,
            "GET /api/v1/courses/1/late_policy": self._policy,
            "GET /api/v1/group_categories/3/groups": lambda: self._paged([{"id": g} for g in self._groups()]),
            "GET /api/v1/groups/<int:group>/users": self._users,
            "GET /api/v1/files/<int:number>": lambda number: {"id": number},
            "GET /files/<number>/download": lambda number: redirect(f"{storage.address}/{number}?signature=s1gned"),
        }
        for route, view in routes.items():
            self.app.add_url_rule(route.split()[1], route, view, methods=route.split()[:1])

    def _authorise(self):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return {"errors": [{"message": "Invalid access token."}]}, 401, {"WWW-Authenticate": "Bearer"}
        return None

    def _paged(self, items):
        page, size = request.args.get("page", 1, int), 4 if len(self.rows) < 20 else 50
        response = jsonify(items[(page - 1) * size : page * size])
        if page * size < len(items):
            query = urlencode(request.args.to_dict(flat=False) | {"page": page + 1}, doseq=True)
            response.headers["link"] = f'<{request.base_url}?{query}>; rel="next"'
        return response

    def _groups(self):
        return sorted({row.group for row in self.rows.values()} - {None})

    def _users(self, group=None):
        rows = [row for row in self.rows.values() if group in (None, row.group)]
        return self._paged([{"id": row.user, "name": row.name, "sis_user_id": row.id} for row in rows])

    def _policy(self):
        policy = {"late_submission_deduction_enabled": True, "late_submission_deduction": 10}
        return {"late_policy": policy} if self.deducts else abort(404)

    def _submissions(self):
        return self._paged([self._submission(row) for row in [*self.rows.values(), Row(99, "", "Test Student")]])

    def _submission(self, row):
        late = bool(self.deducts and row.attempts and row.attempts[-1][0] > row.due)
        found = {"user_id": row.user, "entered_score": row.grade, "score": row.grade and row.grade - late}
        found |= {"excused": row.excused or None, "missing": not row.attempts, "cached_due_date": _iso(row.due)}
        found["grader_id"] = None if row.grade is None or row.by_policy else 7
        history = [{"submitted_at": _iso(time), "attachments": [self._file(number)]} for time, number in row.attempts]
        extras = {"submission_history": history or [{"submitted_at": None}]}
        extras["submission_comments"] = [{"comment": text} for text in row.comments]
        return found | {name: extras[name] for name in request.args.getlist("include[]")}

    def _file(self, number):
        url, size = (
            f"{self.address}/files/{number}/download?verifier=v{len(self.seen)}",
            len(self.storage.files[number]),
        )
        return {"id": number, "display_name": "taller 1.ipynb", "size": size, "url": url}

    def _ticket(self, user):
        return {
            "upload_url": f"{self.storage.address}/upload",
            "upload_params": {"back": f"{self.address}/api/v1/files"},
        }

    def _grade(self, user):
        row, form = self.row(user), request.form
        if row.locked:
            return {"error": "Cannot grade this submission at this time"}, 400
        self.writes += 1
        together = row.group and not self.settings["grade_group_students_individually"]
        for each in self.rows.values():
            if each is row or (together and each.group == row.group and not each.excused):
                each.grade, each.excused, each.by_policy = float(form["submission[posted_grade]"]), False, False
        if "comment[text_comment]" in form:
            row.comments.append(form["comment[text_comment]"])
            row.attached["autograder-report.html"] = self.storage.files[int(form["comment[file_ids][]"])]
        return self._submission(row)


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
