"""System calls that Python 3.11's `os` lacks."""

import ctypes
import os
import struct

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: object) -> None:
    """Call a libc function that returns -1 on failure."""
    converted = [
        os.fsencode(value)
        if isinstance(value, str | os.PathLike)
        else ctypes.c_long(value)
        if isinstance(value, int)
        else value
        for value in arguments
    ]
    if getattr(_libc, function)(*converted) == -1:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def die_with_parent() -> None:
    set_parent_death_signal, kill = 1, 9
    call("prctl", set_parent_death_signal, kill, 0, 0, 0)


def filter_system_calls(program: bytes) -> None:
    set_no_new_privileges, set_seccomp, mode_filter = 38, 22, 2
    instructions = ctypes.create_string_buffer(program)
    call("prctl", set_no_new_privileges, 1, 0, 0, 0)
    description = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    call("prctl", set_seccomp, mode_filter, description, 0, 0)
