"""Named views of the rows that hold worlds. csrc/scene/layout.h defines the words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .scene import Scene

_TICK = 0
_COUNTERS = {"gates": 3, "pickups": 4, "deliveries": 5, "catches": 6}
_DEATH = 7
_BODY_WORDS = 7
_KINEMATIC_WORDS = 6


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

    @property
    def kinematics(self) -> NDArray[np.float32]:
        """[worlds, bodies, 6]: x, y, vx, vy, angle, omega. Hooks come last."""
        bodies = len(self.scene.resolved["bodies"])
        first = self.scene.layout["bodies"]
        floats = self.data.view(np.float32)[:, first : first + bodies * _BODY_WORDS]
        return floats.reshape(len(self), bodies, _BODY_WORDS)[:, :, :_KINEMATIC_WORDS]

    @property
    def ticks(self) -> NDArray[np.uint32]:
        return self.data[:, _TICK]

    @property
    def dead(self) -> NDArray[np.bool_]:
        return self.data[:, _DEATH].astype(np.bool_)

    @property
    def counters(self) -> dict[str, NDArray[np.uint32]]:
        """Each world's gates, pickups, deliveries and catches."""
        return {name: self.data[:, word] for name, word in _COUNTERS.items()}
