"""Checks what a caller passes before any of it reaches C, which trusts shapes and types."""

import numbers
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

DEFAULT_SEED = 7
MAX_SEED = 2**32 - 1
MAX_INT = 2**31 - 1
MAX_THREADS = 64
MAX_STEP_FRAMES = 2**24


def integer(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}.")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} is {value}; it must be from {low} to {high}.")
    return int(value)


def index(name: str, value: object, count: int) -> int:
    try:
        return integer(name, value, 0, count - 1)
    except ValueError as error:
        raise IndexError(*error.args) from None


def number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}.")
    return float(value)


def finite(name: str, value: object) -> None:
    if not abs(number(name, value)) <= float(np.finfo(np.float32).max):
        raise ValueError(f"{name} must be finite in 32 bits, not {value}.")


def choice(name: str, value: object, known: Collection[object]) -> None:
    if value not in known:
        listed = ", ".join(map(repr, known)) or "none here"
        raise ValueError(f"{name} is {value!r}; the choices are {listed}.")


def check_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}; it must be {shape}.")


def floats(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Where `shape` begins with 1, for a single world, that axis may be left out."""
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}.")
    if (1, *array.shape) != shape:
        check_shape(name, array, shape)
    return np.ascontiguousarray(array, np.float32)


def integers(
    name: str, values: ArrayLike, count: int, high: int, refusal: type[Exception] = ValueError
) -> NDArray[np.int32]:
    """The range is checked before narrowing to 32 bits, which would wrap a wrong value round."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}.")
    check_shape(name, array, (count,))
    for extreme in (int(array.min()), int(array.max())):
        if not 0 <= extreme <= high:
            raise refusal(f"{name} holds {extreme}; each must be from 0 to {high}.")
    return np.ascontiguousarray(array, np.int32)


def words(name: str, array: object, shape: tuple[int, ...]) -> NDArray[np.uint32]:
    """Rows mix integers with the bits of floats, so they are never converted."""
    if not isinstance(array, np.ndarray) or array.dtype != np.uint32:
        given = array.dtype if isinstance(array, np.ndarray) else type(array).__name__
        raise TypeError(f"{name} must be an array of uint32, not {given}.")
    check_shape(name, array, shape)
    return array


def binary(name: str, value: object) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise TypeError(f"{name} must be bytes, not {type(value).__name__}.")
    data = bytes(value)
    integer(f"The length of {name}", len(data), 0, MAX_INT)
    return data
