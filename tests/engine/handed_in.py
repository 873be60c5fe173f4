"""Making submissions to the two-task course of conftest.py."""

import io
import json
import zipfile

STANDARDISE = "def standardise(X):\n    return (X - X.mean(axis=0)) / np.std(X, axis=0)"
DOUBLE = "def double(x):\n    return 2 * x"
FULL, ONLY_STANDARDISE, ONLY_DOUBLE = 12, 8, 4


def standardise_after(*lines):
    """A correct `standardise` that first does something else."""
    return STANDARDISE.replace("\n", "\n" + "".join(f"    {line}\n" for line in lines), 1)


def notebook(*sources, cell=None, **top):
    cells = [
        {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": source.splitlines(True)}
        | (cell or {})
        for source in sources
    ]
    document = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0} | top
    return json.dumps(document, ensure_ascii=False).encode()


def solved_with(*sources):
    """Both tasks solved, with these cells between them."""
    return notebook(STANDARDISE, *sources, DOUBLE)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def write_class(folder, submissions):
    """Each submission is a notebook's bytes, or a dictionary of files."""
    for student, content in submissions.items():
        files = {f"{student}.ipynb": content} if isinstance(content, bytes) else content
        for name, data in files.items():
            path = folder / (name if isinstance(content, bytes) else f"{student}/{name}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def outcome(result):
    return result["score"] if result["status"] == "graded" else result["status"]


def messages(result):
    checks = [check for task in result["tasks"].values() for check in task["checks"]]
    return "\n".join([*(check["message"] for check in checks), *result["notes"], result["problem"] or ""])
