"""The zip for Canvas's Re-Upload Submissions.

Canvas shows each file under the name of the student's own upload, so a report has to be a file of that same kind.
"""

import io
import json
import zipfile

from autograder.i18n import _

# The best first.
_KINDS = (".ipynb", ".zip", ".py")


def name_for(uploads: dict[str, str]) -> str:
    """`uploads` are one student's file names, by the prefix that Canvas gave each. Empty if none can carry a report."""
    names = (f"{prefix}report{kind}" for kind in _KINDS for prefix in uploads if uploads[prefix].lower().endswith(kind))
    return next(names, "")


def content(name: str, page: str, summary: str) -> bytes:
    """The report, given as an HTML page and as a few lines of text, as the kind of file that `name` is."""
    if name.endswith(".zip"):
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as archive:
            archive.writestr(zipfile.ZipInfo("report.html"), page, zipfile.ZIP_DEFLATED)
        return zipped.getvalue()
    notice = _("This is your report. Canvas gives it your file's name, so do not save it over your work.")
    if name.endswith(".py"):
        return "".join(f"# {line}\n" for line in [notice, *summary.splitlines()]).encode()
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": page, "text/plain": summary}}
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": notice},
        {"cell_type": "code", "metadata": {}, "source": "", "execution_count": None, "outputs": [output]},
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()
