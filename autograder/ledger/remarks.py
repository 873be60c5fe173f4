"""What is left for the instructor to know or to settle."""

from collections.abc import Iterable
from typing import Literal

from autograder.i18n import _

Topic = Literal["conflicts", "unmatched", "attempts", "times"]


class Remarks:
    def __init__(self) -> None:
        self._lines: dict[Topic, dict[str, None]] = {}

    def add(self, topic: Topic, message: str, **values: object) -> None:
        self._lines.setdefault(topic, {})[message.format(**values)] = None

    def add_unknown(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.add("unmatched", _("'{id}' is named, but is no known student or submission."), id=key)

    def by_topic(self) -> dict[Topic, list[str]]:
        return {topic: list(lines) for topic, lines in self._lines.items()}
