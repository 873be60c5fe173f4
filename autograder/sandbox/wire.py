"""The only format that crosses the boundary: JSON, followed by the bytes of the arrays that it names."""

import json
import math
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

MAX_JSON_BYTES = 4 << 20
MAX_ARRAY_BYTES = 32 << 20
MAX_ELEMENTS = 4 << 20

_SIZES = struct.Struct("!QQ")
_ARRAY_KINDS = "biufU"


class WireError(ValueError):
    """The bytes are not a message, or the message is past the limits."""


def encode(message: Any) -> bytes:
    buffers: list[bytes] = []

    def plain(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.kind not in _ARRAY_KINDS:
            raise TypeError(f"expected numbers, text or arrays of them, and got {type(value).__name__}")
        buffers.append(value.tobytes())
        return {"__array__": value.dtype.str, "shape": value.shape}

    text = json.dumps(message, default=plain).encode()
    arrays = b"".join(buffers)
    _check_sizes(len(text), len(arrays))
    return _SIZES.pack(len(text), len(arrays)) + text + arrays


def decode(read: Callable[[int], bytes]) -> Any:
    """Take one message from `read`, which returns exactly the number of bytes that it is asked for."""
    text_size, arrays_size = _SIZES.unpack(read(_SIZES.size))
    _check_sizes(text_size, arrays_size)
    text, arrays = read(text_size), read(arrays_size)
    offset = elements = 0

    def revive(value: dict[str, Any]) -> Any:
        nonlocal offset, elements
        if "__array__" not in value:
            return value
        dtype, shape = np.dtype(str(value["__array__"])[:8]), value["shape"]
        if dtype.kind not in _ARRAY_KINDS or len(shape) > 8 or not all(type(n) is int and n >= 0 for n in shape):
            raise ValueError("not a plain array")
        # An empty axis must not hide a billion others from the count.
        elements += math.prod(max(length, 1) for length in shape)
        if elements > MAX_ELEMENTS:
            raise ValueError("too many array elements")
        array = np.frombuffer(arrays, dtype, math.prod(shape), offset).reshape(shape).copy()
        if dtype.kind == "U":
            array.tobytes().decode("utf-32-be" if dtype.byteorder == ">" else "utf-32-le")
        offset += array.nbytes
        return array

    try:
        return json.loads(text, object_hook=revive)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, SyntaxError) as error:
        raise WireError(str(error)[:100]) from error


def _check_sizes(text_size: int, arrays_size: int) -> None:
    if text_size > MAX_JSON_BYTES or arrays_size > MAX_ARRAY_BYTES:
        raise WireError("the data are too large")
