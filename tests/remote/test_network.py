"""Failures are survived or named, and the token stays with the LMS. `Desk.run` and `lms` look for it each time."""

import logging
import os

import pytest
import requests
from flask import redirect, request

from autograder.lms.api.site import WAITS, Refused, Site
from tests.remote.servers import TOKEN
from tests.remote.test_grades import GRADES, only_canvas, only_moodle


def test_rate_limits_and_passing_faults_are_waited_out(desk, lms, caplog):
    caplog.set_level(logging.DEBUG)
    faults = [("", 502), ("403 Forbidden (Rate Limit Exceeded)", 403), ("", 429, {"Retry-After": "7"})]
    lms.fault = lambda: faults.pop(0) if faults else None
    desk.pull()
    assert desk.waits == [1, 2, 7]
    lms.fault = lambda: ("", 429) if len(lms.seen) % 2 else None
    desk.push()
    assert (lms.grades(), lms.writes) == (GRADES, 5)
    assert caplog.text and TOKEN[-6:] not in caplog.text


def test_a_server_that_is_down_is_given_up_on(desk, lms):
    lms.stop()
    assert "ConnectionError" in desk.pull(fails=True)
    assert desk.waits == list(WAITS)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"exception": "x", "errorcode": "accessexception", "message": f"No {TOKEN}\x1b[2J"}, "No [token][2J"),
        ({"errors": [{"message": "not allowed"}]}, "not allowed"),
        ("<html>Log in</html>", "a page instead of data"),
        ((f"Bad request {TOKEN}", 400), "(400): Bad request [token]"),
    ],
)
def test_errors_are_named_whatever_their_status(desk, lms, answer, said):
    lms.fault = lambda: answer
    assert said in desk.pull(fails=True)
    assert not desk.waits


def test_a_wrong_token_or_address_is_named(desk, lms):
    for desk.token, said in [("0a1b", "token"), ("", lms.variable), (f"{TOKEN}\nx", lms.variable)]:
        assert said in desk.pull(fails=True)
    desk.token = f" {TOKEN}\r\n"
    for page in (lms.address, lms.page.replace("//", "//me:pw@")):
        assert "assignment's page" in desk.run("pull", "scale", page, fails=True)
    desk.run("pull", "scale", f" {lms.page}#top")
    other = lms.page.replace("127.0.0.1", "localhost")
    assert "--out" in desk.run("pull", "scale", other, fails=True)


def test_a_file_that_does_not_arrive_is_no_zero_and_is_fetched_next_time(desk, lms):
    def is_file():
        return "download" in request.path or "pluginfile" in request.path

    lms.fault = lambda: {"error": "No access"} if is_file() and "/2" in request.path else None
    assert "504 did not arrive" in desk.pull(fails=True)
    desk.push()
    assert lms.grades() == [5, 5, 4, None, None, 5]
    fetched = []
    lms.fault = lambda: fetched.append(request.path) if is_file() else None
    desk.pull()
    desk.push()
    assert (lms.grades(), len(fetched)) == (GRADES, 1)


@only_moodle
def test_the_token_follows_no_file_address_or_redirect(desk, lms):
    lms.file_host = lms.storage.address
    assert "not given your token" in desk.pull(fails=True)
    for code, query in [(307, ""), (302, f"?token={TOKEN}")]:
        lms.fault = lambda code=code, query=query: redirect(f"{lms.storage.address}/0{query}", code)
        assert "not given your token" in desk.pull(fails=True)
    assert not lms.storage.seen


@only_canvas
def test_the_token_follows_no_next_page_and_no_proxy(desk, lms, monkeypatch):
    monkeypatch.setenv("http_proxy", lms.storage.address)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    link = {"Link": f'<{lms.storage.address}/api/v1/users?page=2>; rel="next"'}
    lms.fault = lambda: ([], 200, link) if "users" in request.path else None
    assert "another site" in desk.pull(fails=True)
    assert not lms.storage.seen


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("http://lms.invalid", "http://lms.invalid/a"),
        ("https://lms.invalid", "http://lms.invalid/a"),
        ("https://lms.invalid", "http://127.0.0.1/a"),
        ("http://127.0.0.1.invalid", "http://127.0.0.1.invalid/a"),
    ],
)
def test_plain_http_is_only_for_loopback(address, url, monkeypatch):
    monkeypatch.setattr(requests.Session, "send", lambda *_, **__: pytest.fail("It would have been sent."))
    monkeypatch.setenv("LMS_TOKEN", TOKEN)
    with pytest.raises(Refused, match="not encrypted"):
        Site(address, "LMS_TOKEN", bearer=True).get(url)
    assert "LMS_TOKEN" not in os.environ
