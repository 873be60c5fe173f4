"""Finding, among the files that one student handed in, the work to grade."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from autograder.authoring.handout import Handout
from autograder.collect.entries import Entry, zip_entries
from autograder.collect.notebooks import read_notebook, read_script
from autograder.collect.work import Unreadable, Work
from autograder.i18n import _

MAX_FILES = 1000
MAX_TOTAL_BYTES = 300 << 20
MAX_TOTAL_CODE = 10_000_000
MAX_ZIP_DEPTH = 3
_MAX_MODULES = 20


@dataclass(frozen=True)
class _Candidate:
    name: str
    work: Work
    is_script: bool
    # Tasks.
    defined: set[str]

    @property
    def attempted(self) -> set[str]:
        return self.defined - set(re.findall(r"""raise NotImplementedError\("[^'\n]{0,30}'(\w+)'""", self.work.code))


def choose_work(entries: Iterable[Entry], handout: Handout) -> Work:
    """The file that attempts every task that any of the others attempts; a notebook before a script."""
    found = list(_read_all(entries, handout))
    readable = [item for item in found if isinstance(item, _Candidate)]
    refused = [item for item in found if isinstance(item, Unreadable)]
    candidates = [item for item in readable if item.defined]
    everything: set[str] = set().union(*(item.attempted for item in candidates))
    # A blank template beside a file that cannot be read is not the work.
    if not candidates or (refused and not everything):
        problems = [_other_assignment(item.name, handout) for item in readable if not candidates] + refused
        raise Unreadable(" ".join(map(str, problems[:3])) or _("No file was handed in. Ask for the .ipynb file."))
    complete = [item for item in candidates if item.attempted == everything]
    best = [item for item in complete if not item.is_script] or complete
    if not best or (everything and len({item.work.code for item in best}) > 1):
        message = _("Several files hold different work: {files}. Ask which one counts, and remove the others.")
        raise Unreadable(message.format(files=", ".join(item.name for item in (best or candidates)[:10])))
    scripts = {item.name: item.work.code for item in readable if item.is_script}
    modules = {name: code for name, code in scripts.items() if _imports(best[0].work, name.removesuffix(".py"))}
    return Work(cells=best[0].work.cells, modules=dict(islice(modules.items(), _MAX_MODULES)))


def _read_all(entries: Iterable[Entry], handout: Handout) -> Iterator[_Candidate | Unreadable]:
    waiting = deque((entry, 0) for entry in entries)
    files, size, code = len(waiting), 0, 0
    while waiting:
        entry, depth = waiting.popleft()
        if files > MAX_FILES or size > MAX_TOTAL_BYTES or code > MAX_TOTAL_CODE or depth > MAX_ZIP_DEPTH:
            raise Unreadable(_("There are too many files, bytes or zips inside zips. Ask for the .ipynb file alone."))
        try:
            if kind := _kind(entry):
                data = entry.read()
                size += len(data)
                if kind == "zip":
                    inner = list(islice(zip_entries(io.BytesIO(data), entry.path.name), MAX_FILES + 1))
                    files += len(inner)
                    waiting.extend((member, depth + 1) for member in inner)
                else:
                    read = read_script if kind == "script" else read_notebook
                    work = read(data, entry.path.name)
                    code += len(work.code)
                    yield _Candidate(entry.path.name, work, kind == "script", _defined(work, handout))
        except Unreadable as problem:
            yield problem


def _kind(entry: Entry) -> str | None:
    suffixes, start = [suffix.lower() for suffix in entry.path.suffixes], entry.read(2000)
    if entry.size == 0 and ".ipynb" not in suffixes:
        return None
    if suffixes[-1:] == [".zip"]:
        return "zip"
    if start.startswith(b"%PDF"):
        message = _("{file} is a PDF, which cannot be run. Ask for the .ipynb file.")
    elif re.match(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*\{", start) and b'"doc_id"' not in start:
        return "notebook"
    elif ".py" in suffixes[-2:]:
        return "script"
    elif re.search(rb'(colab\.research|drive)\.google\.com|"doc_id"', start):
        message = _("{file} is only a link. Ask for the .ipynb file (in Colab: File › Download).")
    else:
        message = _("{file} is not a notebook. Ask for the .ipynb file.")
    raise Unreadable(message.format(file=entry.path.name))


def _defined(work: Work, handout: Handout) -> set[str]:
    code = work.code
    # Each starts with plain text, which is searched for much faster than a choice is.
    forms = (r"class +{}\b", r"def +{}\b", r"{} *=", r"import [\w, ]{{0,200}}\b{}\b")
    return {task for task, name in handout.names.items() if any(re.search(form.format(name), code) for form in forms)}


def _imports(work: Work, module: str) -> bool:
    return module.isidentifier() and re.search(rf"\b(import|from) {module}\b", work.code) is not None


def _other_assignment(name: str, handout: Handout) -> Unreadable:
    message = _("{file} defines none of {names}. It may be another assignment's: ask for the '{assignment}' notebook.")
    return Unreadable(message.format(file=name, names=", ".join(handout.names.values()), assignment=handout.assignment))
