"""Reading and writing the user's files."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

# One byte past the engine's limit is enough for it to refuse a file.
_MAX_BYTES_READ = 8 * 2**20 + 1


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}.")


def is_json_text(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("{")


def read_json(expected: str, source: object) -> bytes:
    """A document's bytes, for the engine to judge. A str is the document, and not its path."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, Mapping):
        return json.dumps(source, default=_plain, allow_nan=False).encode()
    if isinstance(source, str):
        return source.encode()
    if not isinstance(source, os.PathLike):
        raise TypeError(f"{expected}, not {type(source).__name__}.")
    with open(source, "rb") as file:
        return file.read(_MAX_BYTES_READ)


def write_whole(path: str | os.PathLike[str], pieces: Iterable[bytes]) -> None:
    """Writes beside the target and then renames, so that a failure leaves any older file."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        # A pipe or a device is written through: renaming would replace it with a file.
        target.write_bytes(b"".join(pieces))
        return
    draft = target.with_name(f".{target.name[:64]}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
