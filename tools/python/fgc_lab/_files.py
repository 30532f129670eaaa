"""Writing the user's files."""

import os
from collections.abc import Iterable
from pathlib import Path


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
