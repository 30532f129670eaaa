"""Named views of the rows that hold worlds. The scene's description defines the words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .scene import Scene

_COUNTERS = ("gates", "pickups", "deliveries", "catches")
_FORMULA_DEATHS = ("failed", "formula")
_TYPES = {"int": np.int32, "float": np.float32}


@dataclass(frozen=True, eq=False)
class States:
    """Worlds of one scene, one to a row. The views share the memory of `data`."""

    #: [worlds, row words]
    data: NDArray[np.uint32]
    scene: Scene

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, worlds: int | slice | list[int] | NDArray[np.integer]) -> "States":
        return States(np.atleast_2d(self.data[worlds]), self.scene)

    def copy(self) -> "States":
        return States(self.data.copy(), self.scene)

    def _words(self, name: str) -> NDArray[np.uint32]:
        part = self.scene.row["parts"][name]
        start, count, width = part["start"], part["count"], len(part["fields"])
        return self.data[:, start : start + count * width].reshape(len(self), count, width)

    def part(self, name: str) -> dict[str, NDArray[Any]]:
        """Each field of one part of the rows, such as "tethers", as [worlds, items]."""
        parts = self.scene.row["parts"]
        if name not in parts:
            raise ValueError(f"{name!r} is not one of the parts {', '.join(parts)}.")
        words = self._words(name)
        return {
            field["name"]: words[:, :, index].view(_TYPES[field["type"]])
            for index, field in enumerate(parts[name]["fields"])
        }

    def _header(self, name: str) -> NDArray[np.uint32]:
        names = [field["name"] for field in self.scene.row["parts"]["header"]["fields"]]
        return self._words("header")[:, 0, names.index(name)]

    @property
    def kinematics(self) -> NDArray[np.float32]:
        """[worlds, bodies, 6]: x, y, vx, vy, angle, omega. Hooks come last."""
        fields = self.scene.row["parts"]["bodies"]["fields"]
        floats = sum(field["type"] == "float" for field in fields)
        return self._words("bodies")[:, :, :floats].view(np.float32)

    @property
    def joints(self) -> NDArray[np.float32]:
        """[worlds, joints, 2]: q and v. Set them with `set_joints`, so that the bodies follow."""
        if not self.scene.joints:
            return np.empty((len(self), 0, 2), np.float32)
        return self._words("joints").view(np.float32)

    @property
    def ticks(self) -> NDArray[np.uint32]:
        return self._header("tick")

    @property
    def dead(self) -> NDArray[np.bool_]:
        return self._header("death").astype(np.bool_)

    @property
    def counters(self) -> dict[str, NDArray[np.uint32]]:
        """Each world's gates, pickups, deliveries and catches."""
        return {name: self._header(name) for name in _COUNTERS}

    @property
    def variables(self) -> dict[str, NDArray[np.float32]]:
        """Each world's value of each of the problem's variables."""
        names = (self.scene.problem or {}).get("variables", [])
        return dict(zip(names, self.part("variables")["value"].T, strict=True)) if names else {}

    @property
    def goal_met(self) -> NDArray[np.bool_]:
        """Whether each world has met the problem's goal, at any time."""
        if not (self.scene.problem or {}).get("goal"):
            return np.zeros(len(self), np.bool_)
        return self.part("goal")["met"][:, 0].astype(np.bool_)

    @property
    def failures(self) -> list[str | None]:
        """The name of the formula that ended each world, if one did."""
        row = self.scene.row
        deaths = (divmod(word, 1 << row["deathShift"]) for word in self._header("death").tolist())
        return [
            self.scene.formulas[index]["name"] if row["deaths"][cause] in _FORMULA_DEATHS else None
            for index, cause in deaths
        ]
