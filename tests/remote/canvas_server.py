"""A local stand-in for Canvas's REST API."""

from urllib.parse import urlencode

from flask import abort, jsonify, redirect, request

from tests.remote.servers import DUE, TOKEN, Lms, Row


def _iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


class Canvas(Lms):
    variable = "CANVAS_TOKEN"

    def __init__(self, storage):
        super().__init__(storage)
        self.page = f"{self.address}/courses/1/assignments/2"
        self.settings = {"id": 2, "course_id": 1, "name": "Taller 1", "points_possible": 5.0, "due_at": _iso(DUE)}
        self.settings |= {"grading_type": "points", "published": True, "moderated_grading": False}
        self.settings |= {"group_category_id": None, "grade_group_students_individually": False, "post_manually": False}
        # By user, the attempt with which each comment is shown.
        self.commented_attempts = {}
        # The users who can see their grade and comments.
        self.posted = set()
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
        found["attempt"] = len(row.attempts) or None
        found["posted_at"] = _iso(DUE) if row.user in self.posted else None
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
                if not self.settings["post_manually"]:
                    self.posted.add(each.user)
        if "comment[text_comment]" in form:
            row.comments.append(form["comment[text_comment]"])
            self.commented_attempts.setdefault(row.user, []).append(int(form.get("comment[attempt]", 1)))
            row.attached["autograder-report.html"] = self.storage.files[int(form["comment[file_ids][]"])]
        return self._submission(row)
