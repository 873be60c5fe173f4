"""Reading the commands that the manual shows."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent


def commands(page, **placeholders):
    text = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", (ROOT / page).read_text()))
    for placeholder, value in placeholders.items():
        text = text.replace(placeholder, str(value))
    return [shlex.split(line, comments=True) for line in text.splitlines() if line.strip()]
