"""The web server, and whom it answers: this machine's own browser, at an address that holds a secret."""

import logging
import secrets
import sqlite3
import threading
from contextlib import ExitStack
from typing import Any

from flask import Flask, Response, abort, g, request
from jinja2 import FileSystemLoader, StrictUndefined
from werkzeug.serving import BaseWSGIServer, make_server

from autograder import i18n
from autograder.errors import UserError
from autograder.gradebook.marks import WHOLE
from autograder.reports.pages import TEMPLATES, student_page
from autograder.reports.words import points, word
from autograder.result import Result
from autograder.review.actions import actions
from autograder.review.chores import ChoreFailed
from autograder.review.context import Review, label, plain, shown
from autograder.review.views import views

HOST = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def open_server(review: Review, port: int) -> tuple[BaseWSGIServer, str]:
    """The server, already listening, and its address."""
    # The token is in the path because a cookie would be sent to every other port of this machine too.
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(HOST, port, _app(review, token), threaded=True)
    return server, f"http://{HOST}:{server.port}/{token}/"


def _app(review: Review, token: str) -> Flask:
    app = Flask(__name__, static_url_path="/<token>/_static")
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=500_000)
    app.extensions["review"] = review
    app.jinja_loader = FileSystemLoader([f"{app.root_path}/templates", TEMPLATES])
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(_=i18n._, language=i18n.language, review=review, WHOLE=WHOLE)
    app.jinja_env.filters.update(points=points, word=word, label=label, shown=shown)
    for blueprint in (views, actions):
        app.register_blueprint(blueprint, url_prefix="/<token>")
    # One request at a time: the language in use and the desks are shared.
    turn = threading.Lock()

    @app.url_defaults
    def add_token(endpoint: str, values: dict[str, Any]) -> None:
        values["token"] = token

    @app.before_request
    def admit() -> None:
        given = request.path.split("/")[1]
        own_origin = f"http://{request.host}"
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(plain(i18n._("Open the address that `autograder review` printed. It changes at each start."), 403))
        if request.headers.get("Origin", own_origin) != own_origin:
            abort(403)
        (request.view_args or {}).pop("token", None)
        # Read before taking the turn, so that a stalled sender holds up nobody.
        request.get_data(parse_form_data=True)
        g.resources = ExitStack()
        g.resources.enter_context(turn)

    @app.teardown_request
    def release(error: BaseException | None) -> None:
        g.pop("resources", ExitStack()).close()

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    for kind in (UserError, ChoreFailed, sqlite3.DatabaseError):
        app.register_error_handler(kind, lambda error: plain(str(error), 500))
    # Compiled now, so that no first page is slow.
    student_page(Result(assignment="", status="missing", max_score=0), "")
    for template in app.jinja_env.list_templates(["html"]):
        if template.startswith("review_"):
            app.jinja_env.get_template(template)
    return app
