"""The seccomp filter: computing, files and threads are allowed; processes, sockets, signals and the rest are not."""

import ctypes
import errno
import os
import socket
import struct
from functools import cache

import pyseccomp

from autograder.sandbox.confinement import kernel

_ALLOWED = """
    access brk chdir chmod clock_getres clock_gettime clock_nanosleep close close_range dup dup2 dup3 epoll_create
    epoll_create1 epoll_ctl epoll_pwait epoll_pwait2 epoll_wait eventfd2 exit exit_group faccessat faccessat2 fadvise64
    fchdir fchmod fchmodat fcntl fdatasync flock fstat fstatfs fsync ftruncate futex getcpu getcwd getdents64 getegid
    geteuid getgid getgroups getitimer getpgrp getpid getppid getrandom getresgid getresuid getrlimit getrusage
    getsockname getsockopt gettid gettimeofday getuid ioctl lseek lstat madvise mkdir mkdirat mmap mprotect mremap msync
    munmap nanosleep newfstatat open openat pause pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink
    readlinkat readv recvfrom rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigprocmask
    rt_sigreturn sched_getaffinity sched_yield select set_robust_list set_tid_address setitimer shutdown sigaltstack
    stat statfs statx sysinfo time times truncate umask uname unlink unlinkat utimensat write writev
"""
_CLONE_THREAD = 0x10000
_SET_NO_NEW_PRIVILEGES, _SET_SECCOMP, _MODE_FILTER = 38, 22, 2


@cache
def program() -> bytes:
    """Compiled once in the warm parent, since that takes longer than a fork."""
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED.split():
        # A negative number is a call that this processor or this libseccomp does not have.
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(pyseccomp.ALLOW, name)
    for name, argument in [
        ("clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)),
        ("prlimit64", pyseccomp.Arg(0, pyseccomp.EQ, 0)),
        ("sendto", pyseccomp.Arg(4, pyseccomp.EQ, 0)),
        # asyncio wakes itself through a socket pair.
        ("socketpair", pyseccomp.Arg(0, pyseccomp.EQ, socket.AF_UNIX)),
    ]:
        rules.add_rule(pyseccomp.ALLOW, name, argument)
    # A filter cannot read clone3's flags; this answer makes libc use clone.
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "clone3")
    with os.fdopen(os.memfd_create("filter"), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def restrict() -> None:
    instructions = ctypes.create_string_buffer(program())
    kernel.call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    description = struct.pack("HP", len(program()) // 8, ctypes.addressof(instructions))
    kernel.call("prctl", _SET_SECCOMP, _MODE_FILTER, description, 0, 0)
