"""The confinement for root where namespaces are denied, as in a container: a chroot, and a user for each job."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.sandbox.confinement.base import MAX_SCRATCH_FILES, Confinement, JobSpace
from autograder.sandbox.confinement.view import DEVICES, LOADER_CACHE, under


class Jail(Confinement):
    name = "chroot"

    @contextmanager
    def prepared(self) -> Iterator[None]:
        os.umask(0o022)
        # The outer folder is root's alone, so no other user of the machine reaches into the jail.
        with TemporaryDirectory(prefix="autograder-jail-") as outer:
            self._root = Path(outer, "root")
            # In a container's layered file system, a link is a copy that also waits for the disk.
            may_link = " / overlay " not in Path("/proc/self/mounts").read_text()
            for path in self._visible_files():
                self._place(path, may_link)
            for link, target in self.view.links.items():
                if not under(self._root, link).exists():
                    under(self._root, link).symlink_to(target)
            for folder in ("dev", "proc/self"):
                (self._root / folder).mkdir(parents=True)
            (self._root / "scratch").mkdir(mode=0o711)
            for device in DEVICES:
                os.mknod(under(self._root, device), stat.S_IFCHR, device.stat().st_rdev)
                under(self._root, device).chmod(0o666)
            # Libraries find their BLAS here, and a fork has its parent's map.
            shutil.copyfile("/proc/self/maps", self._root / "proc/self/maps")
            yield

    @contextmanager
    def job_space(self) -> Iterator[JobSpace]:
        user = self.job_user()
        with TemporaryDirectory(dir=self._root / "scratch") as scratch:
            os.chown(scratch, user, user)
            yield JobSpace(partial(self._enter, user, Path(scratch)), partial(self._overflowed, scratch))

    def _enter(self, user: int, scratch: Path) -> None:
        os.chroot(self._root)
        self.lock(user, Path("/", scratch.relative_to(self._root)))

    def _overflowed(self, scratch: str) -> bool:
        files = size = 0
        for parent, folders, names in os.walk(scratch):
            files += len(folders) + len(names)
            # Deep nesting would hide files from this walk, and from the one that removes them.
            if files > MAX_SCRATCH_FILES or parent.count("/") > scratch.count("/") + 10:
                return True
            for name in names:
                with suppress(OSError):
                    size += Path(parent, name).lstat().st_size
        return size > self.scratch_bytes

    def _visible_files(self) -> set[Path]:
        files = {LOADER_CACHE, *(path for folder in self.view.libraries for path in folder.glob("*.so*"))}
        for top in self.view.python:
            for parent, folders, names in os.walk(top):
                # Another environment's packages can sit inside the standard library's folder.
                folders[:] = [
                    name
                    for name in folders
                    if Path(parent, name) not in self.view.hidden and not name.endswith("-packages")
                ]
                files.update(Path(parent, name) for name in names)
        return {path for path in files if path.is_file()}

    def _place(self, path: Path, may_link: bool) -> None:
        target, details = under(self._root, path), path.stat()
        target.parent.mkdir(parents=True, exist_ok=True)
        # A link shares the original's permissions, so a file that anyone may write has to be copied.
        if may_link and details.st_mode & 0o006 == 0o004:
            with suppress(OSError):
                target.hardlink_to(os.path.realpath(path) if path.is_symlink() else path)
                return
        shutil.copyfile(path, target)
        os.utime(target, ns=(details.st_atime_ns, details.st_mtime_ns))
