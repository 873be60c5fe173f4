"""Which files a confined process can see: the Python installation and its shared libraries, less what is private."""

import re
import site
import sys
from dataclasses import dataclass
from pathlib import Path

_PACKAGE_COPIES = ("autograder", "*-packages/autograder", "python*/*-packages/autograder")


@dataclass(frozen=True)
class View:
    python: list[Path]
    libraries: list[Path]
    hidden: list[Path]
    links: dict[Path, Path]

    @classmethod
    def of_this_python(cls, private: list[Path]) -> "View":
        homes = [Path(home) for home in (sys.prefix, sys.base_prefix, site.getusersitepackages())]
        python = {
            path
            for path in map(Path, sys.path)
            if path.is_dir()
            and any(path.is_relative_to(home) for home in homes)
            # An editable install puts the checkout on the path, and the checkout may be the environment's home.
            and (path.name.endswith("-packages") or path.name.startswith(("python", "lib-dynload")))
        }
        mapped = set(map(Path, re.findall(r"(?m) (/.*\.so.*)$", Path("/proc/self/maps").read_text())))
        resolved = [path.resolve() for path in python]
        libraries = {path.parent for path in mapped if not any(map(path.is_relative_to, resolved))}
        hidden = set()
        for folder in python | libraries:
            hidden |= {copy for pattern in _PACKAGE_COPIES for copy in folder.glob(pattern)}
            real = folder.resolve()
            hidden |= {folder / path.relative_to(real) for path in private if path.is_relative_to(real)}
        links = {link: link.readlink() for link in (Path("/lib"), Path("/lib64")) if link.is_symlink()}
        return cls(sorted(python), sorted(libraries), sorted(hidden), links)


LOADER_CACHE = Path("/etc/ld.so.cache")
DEVICES = [Path("/dev", name) for name in ("null", "zero", "random", "urandom")]


def under(root: Path, path: Path) -> Path:
    return root / path.relative_to("/")
