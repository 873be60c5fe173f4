"""Which of the files handed in a notebook uses, and at which paths its code looks for them.

Student code is searched as text here, never parsed. Taking a file that it does not need costs nothing.
"""

import re
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath

from autograder.collect.contents import File

# Each file at its path from the notebook's folder. One file may be wanted at several.
Places = dict[PurePosixPath, File]

_HERE = PurePosixPath()
_MOST_PLACES = 2000
# Of one file: its imports, its possible paths, and the places at which it is wanted.
_MOST_IMPORTS, _MOST_WORDS, _MOST_COPIES = 1000, 5000, 5
_IMPORT = re.compile(r"\b(?:from[ \t]+([\w.]{1,200})[ \t]*\b)?a?import\b[ \t]*(\([^()]{0,2000}\)|[\w.,* \t]{0,2000})")
_RELATIVE_IMPORT = re.compile(r"\bfrom[ \t]+(\.{1,9})[ \t]*import\b[ \t]*(\([^()]{0,2000}\)|[\w,* \t]{0,2000})")
_IMPORTS_BY_TEXT = re.compile(r"import_module|__import__|run_module|%run|run_line_magic|python3? -m|__all__")
_RUNS_SCRIPTS = re.compile(r"%run|%load|run_line_magic|exec\(|run_path|spec_from_file|FileLoader|python3? |pytest")
_RUN_ARGUMENTS = re.compile(r"""(?:%run|run_line_magic\(['"]run)\b(.{0,300})""")
_QUOTED = re.compile(r"""(?<=['"])[^'"\n]{1,300}(?=['"])""")
_MAGIC_ARGUMENTS = re.compile(r"^[ \t]*(?:\w+ *= *)?[%!]+(?!writefile|file)\w+ (.{1,1000})", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
# What a browser or an LMS adds to a name that it has seen before.
_COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d+)(?=\.\w+$)")


class Uses:
    def __init__(self, files: list[File]) -> None:
        self._files = [file for file in files if not file.entry.is_hidden]
        self._by_name: dict[str, list[File]] = defaultdict(list)
        for file in self._files:
            for name in {_name(file.path), _COPY_NUMBER.sub("", _name(file.path))}:
                self._by_name[name].append(file)
        self._imports, self._words, self._data_beside = cache(_imports), cache(_words), cache(self._find_data_beside)

    def of(self, main: File) -> Places:
        """Whatever it imports, runs or names, and whatever those do in turn."""
        places: Places = {}
        waiting = deque([(main, _HERE)] if len(self._files) > 1 else [])
        searched, folders, copies = set(waiting), {_HERE}, Counter[File]()
        while waiting and len(places) < _MOST_PLACES:
            user, package = waiting.popleft()
            for place, file in (*self._imported(user, package, main), *self._named(user, main)):
                if place not in places and copies[file] < _MOST_COPIES and _is_free(place, places, folders):
                    places[place] = file
                    folders.update(place.parents)
                    copies[file] += 1
                    if file.work and (file, place.parent) not in searched:
                        searched.add((file, place.parent))
                        waiting.append((file, place.parent))
        return places

    def _imported(self, user: File, package: PurePosixPath, main: File) -> Iterator[tuple[PurePosixPath, File]]:
        """A module goes where its import finds it, since the folders added to `sys.path` may be on another machine."""
        endings = ["/__init__.py", ".py", *[".ipynb"] * ("import_ipynb" in main.code)]
        for module, names in self._imports(user):
            dots = len(module) - len(module.lstrip("."))
            parts = [
                *(package.parts[: len(package.parts) - dots + 1] if dots else ()),
                *filter(None, module.split(".")),
            ]
            wanted = [parts[:depth] for depth in range(1, len(parts) + 1)] + [[*parts, name] for name in names]
            for stem in wanted:
                for place in (PurePosixPath("/".join(stem) + ending) for ending in endings):
                    file = self._nearest(place, user, main)
                    if file and _ends_with(file, place):
                        if stem[0] not in sys.stdlib_module_names or file.path == main.path.parent / place:
                            yield place, file
                    elif file and stem == parts and any(_defines(file, name) for name in names):
                        # An LMS takes files without their folders.
                        yield place, file

    def _named(self, user: File, main: File) -> Iterator[tuple[PurePosixPath, File]]:
        words = self._words(user)
        for written in words:
            if (file := self._nearest(written, user, main)) and not _is_only_mentioned(written, user):
                is_safe = not written.is_absolute() and ".." not in written.parts and ":" not in str(written)
                # A bare name may be joined to its folder's as the code runs.
                if own := place_beside(file, main):
                    yield own, file
                if is_safe or not own:
                    yield (written if is_safe else PurePosixPath(written.name)), file
        # Names made as the code runs: `data/*.csv`, `listdir("data")`, or `f"{name}.csv"` for name in ["train"].
        pieces = {part for written in words for part in written.parts}
        endings = {written.suffix for written in words if re.search(r"[*{]|^\.\w+$", written.name)} - {""}
        for own, file in self._data_beside(main):
            if own.suffix in endings or pieces.intersection(own.parts[:-1]):
                yield own, file

    def _find_data_beside(self, main: File) -> list[tuple[PurePosixPath, File]]:
        data = (file for file in self._files if not (file.work or file.may_be_lost_work))
        return [(own, file) for file in data if (own := place_beside(file, main))]

    def _nearest(self, place: PurePosixPath, user: File, main: File) -> File | None:
        def distance(file: File) -> tuple[bool | int, ...]:
            return (
                file.path != main.path.parent / place,
                file.path != user.path.parent / place,
                not _ends_with(file, place),
                file.path.name != place.name,
                # A folder that the code names, as in `sys.path.append("src")`, comes before `old/`.
                file.path.parent.name not in main.code,
                len(file.path.parts),
            )

        return min(
            (file for file in self._by_name.get(_name(place), ()) if file is not main), key=distance, default=None
        )


def place_beside(file: File, main: File) -> PurePosixPath | None:
    """Where it really lies, if that is within the notebook's folder."""
    return file.path.relative_to(main.path.parent) if file.path.is_relative_to(main.path.parent) else None


def _imports(file: File) -> list[tuple[str, tuple[str, ...]]]:
    """Each module, with the names taken from it."""
    code = file.code.replace("\\\n", " ")
    found: list[tuple[str, tuple[str, ...]]] = []
    for module, listed in _IMPORT.findall(code) + _RELATIVE_IMPORT.findall(code):
        items = re.sub(r"#.*|[()]", "", listed).split(",")
        names = tuple(item.split()[0] for item in items if item.strip())
        found += [(module, names)] if module else [(name, ()) for name in names]
    if _IMPORTS_BY_TEXT.search(code):
        texts = [str(word) for word in _words(file) if re.fullmatch(r"[\w./]+", str(word))]
        found += [(text.replace("/", "."), ()) for text in texts]
        if file.path.name == "__init__.py":
            found += [(".", tuple(texts))]
    return [(module, names[:100]) for module, names in dict.fromkeys(found) if module.count(".") < 20][:_MOST_IMPORTS]


def _words(file: File) -> list[PurePosixPath]:
    """Whatever may be a path: quoted texts, and the arguments of magics and shell commands."""
    code = _COMMENT_LINE.sub("", file.code)
    quoted = _QUOTED.findall(code)
    words = dict.fromkeys(quoted + " ".join(quoted + _MAGIC_ARGUMENTS.findall(code)).split())
    # Pasted data may hold any number of texts, so those that look like a file's name come first.
    likely = sorted(words, key=lambda word: not re.search(r"\.[A-Za-z]\w{0,7}$", word))[:_MOST_WORDS]
    return [PurePosixPath(re.sub(r"\\+", "/", word)) for word in likely]


def _is_only_mentioned(written: PurePosixPath, user: File) -> bool:
    """A draft that says `nbconvert final.ipynb` does not use that file, which may well be the work."""
    if written.suffix == ".ipynb":
        return not any(written.name in arguments for arguments in _RUN_ARGUMENTS.findall(user.code))
    return written.suffix == ".py" and not _RUNS_SCRIPTS.search(user.code)


def _name(path: PurePosixPath) -> str:
    return "/".join(path.parts[-2:]) if path.name == "__init__.py" else path.name


def _ends_with(file: File, place: PurePosixPath) -> bool:
    folders = place.parts[:-1]
    return not folders or file.path.parts[-len(place.parts) : -1] == folders


def _defines(file: File, name: str) -> bool:
    return name.isidentifier() and re.search(rf"(?m)^(class +{name}\b|def +{name}\b|{name} *=)", file.code) is not None


def _is_free(place: PurePosixPath, places: Places, folders: set[PurePosixPath]) -> bool:
    """It can be written, inside the notebook's folder, beside the others."""
    if place.is_absolute() or ".." in place.parts or "\0" in str(place) or len(str(place).encode()) > 250:
        return False
    return place not in folders and not any(parent in places for parent in place.parents)
