"""Stand-ins for Canvas and Moodle on 127.0.0.1, written from their manuals and source. All students are invented."""

import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from flask import Flask, request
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
