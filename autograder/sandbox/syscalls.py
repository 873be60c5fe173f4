"""The seccomp filter: computing, files and threads are allowed; processes, sockets, signals and the rest are not."""

import errno
import os
import socket
from functools import cache

import pyseccomp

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


@cache
def program() -> bytes:
    """Compiled on the trusted side, since the students' environment has no libseccomp."""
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
