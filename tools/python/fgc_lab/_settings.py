"""The settings of Fractal Monte Carlo."""

import ctypes
from collections.abc import Mapping
from typing import Any

from . import _arguments as arguments
from ._native import library
from .scene import Scene

_SELECTIONS = ("mean", "best")
_INTEGERS = {
    "walkers": (1, 8192),
    "horizon": (1, 4096),
    "frames": (1, 4096),
    "elites": (0, 8192),
    "recording": (0, 2),
}
_NUMBERS = ("distance_coef", "reward_coef", "noise")
_NAMES = (*_INTEGERS, *_NUMBERS, "inertial", "selection")


class WaveSettings(ctypes.Structure):
    """`fgc_wave_settings` of csrc/api/wave.h."""

    _fields_ = (
        *((name, ctypes.c_int32) for name in ("walkers", "horizon", "frames", "elites")),
        *((name, ctypes.c_float) for name in _NUMBERS),
        *((name, ctypes.c_int32) for name in ("inertial", "recording", "selection")),
    )

    @classmethod
    def resolve(cls, scene: Scene, given: Mapping[str, Any]) -> "WaveSettings":
        """Later sources win: the defaults, the scene's `controller_defaults`, and `given`."""
        settings = cls()
        library().fgc_wave_defaults(ctypes.byref(settings))
        advice = scene.resolved.get("controller_defaults", {})
        shared = {name: advice[name] for name in ("horizon", "frames", "elites") if name in advice}
        for name, value in {**shared, **advice.get("fmc", {}), **given}.items():
            setattr(settings, name, _checked(name, value))
        return settings

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _NAMES}
        return values | {"inertial": bool(self.inertial), "selection": _SELECTIONS[self.selection]}


def _checked(name: str, value: object) -> float:
    if name in _INTEGERS:
        return arguments.integer(name, value, *_INTEGERS[name])
    if name in _NUMBERS:
        return arguments.number(name, value)
    if name not in _NAMES:
        raise TypeError(f"FMC has no setting {name!r}. It has {', '.join(_NAMES)}.")
    choices: tuple[object, ...] = _SELECTIONS if name == "selection" else (False, True)
    if value not in choices:
        raise ValueError(f"{name} is {value!r}; it must be {choices[0]!r} or {choices[1]!r}.")
    return choices.index(value)
