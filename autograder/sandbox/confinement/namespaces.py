"""The normal confinement: new namespaces, with a read-only root that holds only the view."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from autograder.sandbox.confinement import kernel
from autograder.sandbox.confinement.base import MAX_SCRATCH_FILES, Confinement, JobSpace
from autograder.sandbox.confinement.view import DEVICES, LOADER_CACHE, under

_NEW_MOUNT, _NEW_UTS, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USER, _NEW_PID, _NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
_NO_SETUID_OR_DEVICES, _BIND, _RECURSIVE, _PRIVATE, _DETACH = 0x6, 0x1000, 0x4000, 0x40000, 2
_MOUNT_SETATTR, _AT_WORKING_FOLDER, _AT_RECURSIVE, _READ_ONLY = 442, -100, 0x8000, 1
_SCRATCH = Path("/tmp")


class Namespaces(Confinement):
    name = "namespaces"

    @contextmanager
    def job_space(self) -> Iterator[JobSpace]:
        user, group = self.job_user(), os.getegid()
        kernel.call("unshare", _NEW_PID | _NEW_NETWORK | _NEW_IPC | _NEW_UTS | (0 if self.as_root else _NEW_USER))
        if not self.as_root:
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
        yield JobSpace(partial(self._enter, user))

    def _enter(self, user: int) -> None:
        os.umask(0o022)
        kernel.call("unshare", _NEW_MOUNT)
        kernel.call("mount", None, "/", None, _RECURSIVE | _PRIVATE, None)
        visible = sorted({*self.view.python, *self.view.libraries, *DEVICES, LOADER_CACHE})
        # Opened first, because the new root is built over a folder that may hold them.
        sources = {path: os.open(path, os.O_PATH) for path in visible if path.exists()}
        root = Path("/tmp")
        _mount_memory(root, "mode=755")
        _mount_memory(under(root, _SCRATCH), f"mode=1777,size={self.scratch_bytes},nr_inodes={MAX_SCRATCH_FILES}")
        for path, descriptor in sources.items():
            _bind(Path(f"/proc/self/fd/{descriptor}"), under(root, path))
            os.close(descriptor)
        for path in self.view.hidden:
            if under(root, path).is_dir():
                _mount_memory(under(root, path), "mode=000")
        for link, target in self.view.links.items():
            if not under(root, link).exists():
                under(root, link).symlink_to(target)
        if not (root / "content").exists():
            # Colab's working folder, which notebooks name in full.
            (root / "content").symlink_to(_SCRATCH)
        (root / "proc").mkdir()
        kernel.call("mount", "proc", root / "proc", "proc", _NO_SETUID_OR_DEVICES, "subset=pid")
        os.chdir(root)
        kernel.call("pivot_root", ".", ".")
        kernel.call("umount2", ".", _DETACH)
        _change_mount(Path("/"), _AT_RECURSIVE, add=_READ_ONLY)
        _change_mount(_SCRATCH, 0, remove=_READ_ONLY)
        self.lock(user, _SCRATCH)


def _mount_memory(target: Path, options: str) -> None:
    target.mkdir(exist_ok=True)
    kernel.call("mount", "tmpfs", target, "tmpfs", _NO_SETUID_OR_DEVICES, options)


def _bind(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        target.mkdir(exist_ok=True)
    else:
        target.touch()
    kernel.call("mount", source, target, None, _BIND | _RECURSIVE, None)


def _change_mount(path: Path, flags: int, add: int = 0, remove: int = 0) -> None:
    attributes = struct.pack("4Q", add, remove, 0, 0)
    kernel.call("syscall", _MOUNT_SETATTR, _AT_WORKING_FOLDER, path, flags, attributes, len(attributes))
