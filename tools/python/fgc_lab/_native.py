"""Finds the native library, declares its functions and turns its failures into exceptions."""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent.parent.parent

_TYPES: dict[str, Any] = {
    "-": None,
    "b": ctypes.c_bool,
    "d": ctypes.c_double,
    "f": ctypes.c_float,
    "i": ctypes.c_int32,
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
    "u": ctypes.c_uint32,
    "z": ctypes.c_size_t,
}

# Each function of csrc/fgc.h that this package calls, as "arguments>result" in the letters above.
SIGNATURES = {
    "last_error": ">s",
    "last_error_code": ">s",
    "release": "p>-",
    "physics_version": ">i",
    "scene_create": "sz>p",
    "scene_release": "p>-",
    "describe": "sz>p",
    "engine_create": "piiu>p",
    "engine_destroy": "p>-",
    "engine_physics": "p>i",
    "set_physics": "pi>b",
    "action_size": "p>i",
    "observation_size": "p>i",
    "row_words": "p>i",
    "step": "ppip>b",
    "step_with_terms": "ppipp>b",
    "outcomes": "p>p",
    "term_count": "p>i",
    "term_name": "i>s",
    "weight": "pi>f",
    "set_weight": "pif>b",
    "parameter": "pii>f",
    "set_parameter": "piif>b",
    "hint_weight": "pi>f",
    "set_hint_weight": "pif>b",
    "evaluate": "pisp>b",
    "get_rows": "piip>b",
    "set_rows": "piip>b",
    "set_joints": "pip>b",
    "gather": "pp>b",
    "reset": "piu>b",
    "hash": "pip>b",
    "observe": "pp>-",
    "input_count": "p>i",
    "input_name": "pi>s",
    "read_inputs": "pp>-",
    "sensor_readings": "pip>b",
    "reset_varied": "piu>b",
    "policy_create": "sz>p",
    "policy_destroy": "p>-",
    "policy_act": "ppp>b",
    "policy_values": "ppp>b",
    "policy_play": "ppi>b",
    "training_create": "pissui>p",
    "training_destroy": "p>-",
    "training_advance": "p>i",
    "training_progress": "p>p",
    "training_policy": "pb>p",
    "snapshot_size": "pi>z",
    "snapshot": "piip>b",
    "restore": "ppz>b",
    "inspect": "pippi>i",
    "profile": "pb>p",
    "decision_seed": "uu>u",
    "planner_settings": "pssb>p",
    "planner_worlds": "ss>i",
    "planner_create": "pss>p",
    "planner_destroy": "p>-",
    "planner_reset": "p>b",
    "planner_begin": "ppzu>b",
    "planner_advance": "p>i",
    "planner_result": "ppi>i",
    "planner_measure_name": "pi>s",
    "planner_measure": "pi>d",
    "planner_save": "pp>b",
    "planner_load": "pp>b",
    "planner_wave": "p>p",
    "wave_tree_size": "p>i",
    "wave_tree": "pppppp>-",
    "wave_replay": "pip>b",
    "record_create": "sii>p",
    "record_destroy": "p>-",
    "record_add": "psiiip>b",
    "record_tag": "p>s",
    "record_key": "p>i",
    "record_arrays": "p>i",
    "record_encode": "p>i",
    "record_bytes": "p>p",
    "file_header": "iip>-",
    "file_seal": "up>u",
    "file_end": "up>-",
    "array_name": "pi>s",
    "array_type": "pi>i",
    "array_rows": "pi>i",
    "array_columns": "pi>i",
    "array_values": "pi>p",
    "reader_create": "i>p",
    "reader_destroy": "p>-",
    "reader_wants": "p>i",
    "reader_feed": "ppi>b",
    "reader_record": "p>p",
    "reader_physics": "p>i",
    "checkpoint_encode": "pi>i",
    "checkpoint_decode": "pii>p",
}


class FgcError(ValueError):
    """The engine refused a scene, a file or a request. `code` is a stable name for the reason."""

    def __init__(self, message: str, code: str = "error") -> None:
        super().__init__(message)
        self.code = code


def _find_library() -> Path:
    chosen = os.environ.get("FGC_LIBRARY")
    places = [PACKAGE / "lib/libfgc.so", CHECKOUT / "build/native/libfgc.so"]
    for place in [Path(chosen)] if chosen else places:
        if place.is_file():
            return place.resolve()
    raise FileNotFoundError(
        f"The native library {chosen or 'libfgc.so'} is missing. "
        "Run `make build` in the project, or set FGC_LIBRARY to its path."
    )


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(_find_library()))
    for name, signature in SIGNATURES.items():
        arguments, result = signature.split(">")
        function = getattr(loaded, f"fgc_{name}")
        function.argtypes = [_TYPES[letter] for letter in arguments]
        function.restype = _TYPES[result]
    return loaded


def last_error() -> FgcError:
    message = library().fgc_last_error().decode(errors="replace")
    return FgcError(message, library().fgc_last_error_code().decode())


def checked(result: int | None) -> int:
    """Passes on a call's result, or raises if that is false, NULL or -1."""
    if result is None or result is False or result == -1:
        raise last_error()
    return result


def take_text(text: int | None) -> bytes:
    """Copies and frees a string that the library handed over."""
    try:
        return ctypes.string_at(checked(text))
    finally:
        library().fgc_release(text)


def take_json(text: int | None) -> Any:
    return json.loads(take_text(text))


def _destroy_in(process: int, destroy: Callable[[int], None], pointer: int) -> None:
    # A forked child has none of its parent's threads, and would wait for them for ever.
    if os.getpid() == process:
        destroy(pointer)


class Handle:
    """Owns a native object. Inside `with handle as pointer`, no other thread can touch it."""

    def __init__(
        self, pointer: int | None, destroy: Callable[[int], None], *, threaded: bool = False
    ) -> None:
        self._pointer = checked(pointer)
        self._lock = threading.RLock()
        self._process = os.getpid() if threaded else None
        self._destroy = weakref.finalize(self, _destroy_in, os.getpid(), destroy, self._pointer)
        # At exit a daemon thread may still be inside a call, and the system frees it all.
        self._destroy.atexit = False  # type: ignore[misc]  # The stubs take it for a slot.

    def __enter__(self) -> int:
        if self._process is not None and self._process != os.getpid():
            raise RuntimeError("An engine with threads does not survive a fork; make a new one.")
        self._lock.acquire()
        if not self._destroy.alive:
            self._lock.release()
            raise RuntimeError("The engine is closed.")
        return self._pointer

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @property
    def closed(self) -> bool:
        return not self._destroy.alive

    def close(self) -> None:
        with self._lock:
            self._destroy()
