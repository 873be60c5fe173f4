"""The web server, and whom it answers: this machine's own browser, at an address that holds a secret."""

import gc
import logging
import secrets
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.serving import make_server

from autograder.errors import UserError
from autograder.gradebook.marks import WHOLE
from autograder.i18n import _
from autograder.reports.pages import environment
from autograder.review.actions import actions
from autograder.review.context import Review, plain
from autograder.review.views import views

HOST = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(review: Review, first: str | None, port: int, announce: Callable[[str], object]) -> None:
    """Until it is interrupted and the reports are written. `announce` is given the address of the first page."""
    names = [first] if first else review.graded()
    if not set(names) & set(review.graded()):
        raise UserError(f"{review.out} holds no submissions of {first or 'this course'}. Run `autograder grade` first.")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(HOST, port, site := Site(review), threaded=True)
    # Being told to stop, or losing the terminal, ends as Ctrl-C does.
    for stop in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[stop], signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        for name in names:
            with review.class_index(name):
                # In case the last review was killed between a mark and its report.
                review.background.publish(name)
        # Otherwise a page now and then waits for the collector to walk all that was loaded.
        gc.freeze()
        announce(f"http://{HOST}:{server.port}/{site.token}/" + (f"{first}/" if first else ""))
        server.serve_forever()
    review.background.finish()
    if faults := review.background.faults():
        raise UserError(f"The marks are saved, but the reports in {review.out} could not be rewritten: {faults[0]}")


class Site(Flask):
    def __init__(self, review: Review) -> None:
        # The token is in the path because a cookie would be sent to every other port of this machine too.
        self.token, self.review = secrets.token_urlsafe(24), review
        super().__init__(__name__, static_url_path=f"/{self.token}/_static")
        self.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=500_000)
        self.extensions["review"] = review
        self.jinja_env = environment(Path(self.root_path, "templates"))  # type: ignore[assignment]
        self.jinja_env.globals.update(url_for=self.url_for, request=request, review=review, WHOLE=WHOLE)
        self.jinja_env.filters.update(label=review.label, shown=review.shown, shown_parts=review.shown_parts)
        self.context_processor(lambda: request.view_args or {})
        self.register_blueprint(views, url_prefix=f"/{self.token}")
        self.register_blueprint(actions, url_prefix=f"/{self.token}")
        self.register_error_handler(UserError, lambda error: plain(str(error), 500))
        self.before_request(self._admit)
        self.after_request(self._protect)
        self.url_defaults(self._stay_in_assignment)

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self.review.course.language():
            return super().wsgi_app(environ, start_response)

    def dispatch_request(self) -> ResponseReturnValue:
        """A view and its template get the `class_index` and `submission` that the address calls <name> and <key>."""
        about = request.view_args or {}
        if "name" not in about:
            return super().dispatch_request()
        if about["name"] not in self.review.course.settings.assignments:
            abort(404)
        # Read before taking the class_index, so that a stalled sender holds up nobody.
        request.get_data(parse_form_data=True)
        with self.review.class_index(about.pop("name")) as class_index:
            about["class_index"] = class_index
            if "key" in about:
                about["submission"] = class_index.submissions.get(about.pop("key")) or abort(404)
            return super().dispatch_request()

    def _stay_in_assignment(self, endpoint: str, values: dict[str, Any]) -> None:
        if "class_index" in (about := request.view_args or {}) and self.url_map.is_endpoint_expecting(endpoint, "name"):
            values["name"] = about["class_index"].name

    def _admit(self) -> None:
        if not secrets.compare_digest(request.path.split("/")[1].encode(), self.token.encode()):
            abort(plain(_("Open the address that `autograder review` printed. It changes at each start."), 403))
        if request.origin not in (None, f"http://{request.host}"):
            abort(403)

    def _protect(self, response: Response) -> Response:
        response.headers.update(HEADERS)
        return response
