"""The one way out to the network: it keeps the token on the LMS's host, waits when told to, and retries."""

import os
import re
from time import sleep
from typing import Any
from urllib.parse import urlsplit

import requests

from autograder.errors import UserError

WAITS = (1, 2, 4, 8, 16, 32)
_LONGEST_WAIT = 300
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Refused(UserError):
    """The LMS turned down one request, and may still take others."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Site(requests.Session):
    def __init__(self, address: str, variable: str, bearer: bool) -> None:
        super().__init__()
        self.address, self._bearer = address, bearer
        # Taken out, so that no process started later inherits it.
        self.token = os.environ.pop(variable, "").strip()
        if not re.fullmatch(r"[\w~.+/=-]+", self.token, re.ASCII):
            raise UserError(f"Put your token, and nothing else, in the environment variable {variable}.")

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        """Each redirect passes through here too. Only files are asked for with `stream`; all else is JSON."""
        self._guard(request)
        options["timeout"] = (15, 120)
        if str(request.url).startswith("http:"):
            options["proxies"] = {}
        response = self._persist(request, options)
        if not response.ok:
            code = str(response.status_code)
            raise self._refusal("Check the token and its permissions" if code == "401" else response.text, code)
        if response.status_code == 200 and not options.get("stream"):
            self._check_json(response)
        return response

    def _guard(self, request: requests.PreparedRequest) -> None:
        scheme, host, _port = origin = _origin(str(request.url))
        if scheme != "https" and not (host in _LOOPBACK and _origin(self.address)[1] in _LOOPBACK):
            raise Refused(f"{scheme}://{host} is not encrypted, so nothing was sent to it. Only https will do.")
        if origin != _origin(self.address):
            request.headers.pop("Authorization", None)
            if self.token in f"{request.url} {request.body!r}":
                raise Refused(f"The LMS points to another site, {host}, which is not given your token.")
        elif self._bearer:
            request.headers["Authorization"] = f"Bearer {self.token}"

    def _persist(self, request: requests.PreparedRequest, options: dict[str, Any]) -> requests.Response:
        for wait in (*WAITS, None):
            throttled, asked = False, ""
            try:
                response = super().send(request, **options)
                status, body, asked = response.status_code, response.content, response.headers.get("Retry-After", "")
                throttled = status == 429 or (status == 403 and b"Rate Limit Exceeded" in body)
                if status < 500 and not throttled:
                    return response
                trouble = "rate limit" if throttled else f"status {status}"
            except requests.RequestException as error:
                # Its text would quote a file's signed address.
                trouble = type(error).__name__
            # A PUT that failed may yet have added its comment.
            if wait is None or (request.method == "PUT" and not throttled):
                break
            sleep(min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else wait)
        raise UserError(f"{_origin(str(request.url))[1]} failed ({trouble}). Run the command again to go on from here.")

    def _check_json(self, response: requests.Response) -> None:
        try:
            answer = response.json()
        except ValueError:
            raise UserError(f"{self.address} answered with a page instead of data. Is its API switched on?") from None
        if _origin(response.links.get("next", {}).get("url", self.address)) != _origin(self.address):
            raise UserError("The LMS continues its list on another site. Use the address that your browser ends at.")
        # Moodle's uploads answer with a list.
        for part in answer[:1] if isinstance(answer, list) else [answer]:
            if isinstance(part, dict) and part.keys() & {"exception", "error", "errors"}:
                said = part.get("message") or part.get("error") or part.get("errors")
                raise self._refusal(str(said), str(part.get("errorcode", "error")))

    def _refusal(self, said: str, code: str) -> Refused:
        text = f"({code}): {said}".replace(self.token, "[token]")
        return Refused("The LMS refused " + " ".join("".join(filter(str.isprintable, text[:300])).split()), code)


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
