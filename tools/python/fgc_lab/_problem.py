"""What a batch can do with the problem that its scene states in formulas."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any

from . import _arguments as arguments
from ._native import FgcError, Handle, checked
from .scene import Scene


def set_named(
    noun: str,
    before: dict[str, float],
    changes: Mapping[str, float],
    write: Callable[[int, float], Any],
) -> None:
    """Makes all of the changes, or none. `write` takes a value's place in `before`."""
    places = {name: place for place, name in enumerate(before)}
    for name in changes:
        if name not in places:
            raise ValueError(f"{name!r} is not one of the {noun}: {', '.join(places) or 'none'}.")
    after = {name: arguments.number(name, value) for name, value in changes.items()}
    written = []
    try:
        for name, value in after.items():
            checked(write(places[name], value))
            written.append(name)
    except FgcError:
        for name in written:
            write(places[name], before[name])
        raise


class ProblemCalls:
    """The part of `Batch` that reads and sets a problem. A scene without one has empty dicts."""

    _handle: Handle
    _native: Any
    _scene: Scene
    _worlds: int

    def _world(self, world: object) -> int:
        return arguments.index("world", world, self._worlds)

    def _names(self, part: str) -> list[str]:
        return [entry["name"] for entry in (self._scene.problem or {}).get(part, [])]

    @property
    def parameters(self) -> dict[str, float]:
        """The value of each parameter, in world 0."""
        return self.get_parameters()

    def get_parameters(self, world: int = 0) -> dict[str, float]:
        world = self._world(world)
        with self._handle as engine:
            read = self._native.fgc_parameter
            return {
                name: read(engine, world, i) for i, name in enumerate(self._names("parameters"))
            }

    def set_parameters(self, parameters: Mapping[str, float], world: int | None = None) -> None:
        """Changes the named parameters, all or none, in one world or in all.

        They stay with a world's place in the batch, through gathers, restores and resets.
        """
        place = -1 if world is None else self._world(world)
        for name, value in parameters.items():
            # Checked first, because worlds with different values could not be put back at once.
            arguments.finite(name, value)
        with self._handle as engine:
            write = self._native.fgc_set_parameter
            before = self.get_parameters(max(place, 0))
            set_named("parameters", before, parameters, lambda i, x: write(engine, place, i, x))

    @property
    def hint_weights(self) -> dict[str, float]:
        """The weight of each hint. Only planners see hints."""
        with self._handle as engine:
            read = self._native.fgc_hint_weight
            return {name: read(engine, i) for i, name in enumerate(self._names("hints"))}

    def set_hint_weights(self, weights: Mapping[str, float]) -> None:
        """Changes the named weights, all or none."""
        with self._handle as engine:
            write = self._native.fgc_set_hint_weight
            set_named("hints", self.hint_weights, weights, lambda i, x: write(engine, i, x))

    def readings(self, world: int = 0) -> list[dict[str, float]]:
        """What each sensor reads in a world, in the order of the scene's `sensors`."""
        names = [sensor["readings"] for sensor in self._scene.sensors]
        values = (ctypes.c_float * sum(map(len, names)))()
        with self._handle as engine:
            request = (engine, self._world(world), ctypes.addressof(values))
            checked(self._native.fgc_sensor_readings(*request))
        remaining = iter(values)
        return [{name: next(remaining) for name in own} for own in names]

    def evaluate(self, formula: str, world: int = 0) -> float:
        """The value of any formula in a world as it stands."""
        if not isinstance(formula, str):
            raise TypeError(f"A formula is a str, not {type(formula).__name__}.")
        if "\0" in formula:
            raise ValueError("A formula cannot hold a NUL character.")
        value = ctypes.c_float()
        with self._handle as engine:
            request = (engine, self._world(world), formula.encode(), ctypes.addressof(value))
            checked(self._native.fgc_evaluate(*request))
        return value.value
