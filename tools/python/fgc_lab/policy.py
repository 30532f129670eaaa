"""Policies: small networks that the engine runs, with the same bits here as in the lab."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._files import is_json_text, read_json, write_whole
from ._native import Handle, checked, library
from .batch import Batch, StepResult
from .scene import SceneSource

PolicySource: TypeAlias = "Policy | Mapping[str, Any] | os.PathLike[str] | str | bytes"
#: Weights as [outputs, inputs], biases as [outputs], and "linear", "tanh" or "relu".
Layer: TypeAlias = tuple[ArrayLike, ArrayLike, str]


def _numbers(name: str, values: ArrayLike, dimensions: int) -> Any:
    """Lists of the shortest decimals that read back as the same float32."""
    array = np.asarray(values)
    if array.ndim != dimensions:
        raise ValueError(f"{name} has shape {array.shape}; it must have {dimensions} dimensions.")
    single = arguments.floats(name, array, array.shape).reshape(array.shape)
    if not np.isfinite(single).all():
        raise ValueError(f"{name} must be finite in 32 bits.")
    return single.astype(str).astype(np.float64).tolist()


def _layer(index: int, layer: Layer) -> dict[str, Any]:
    if not isinstance(layer, tuple | list) or len(layer) != 3:
        raise TypeError(f"layers[{index}] must be (weights, biases, activation).")
    weights, biases, activation = layer
    return {
        "weights": _numbers(f"layers[{index}].weights", weights, 2),
        "biases": _numbers(f"layers[{index}].biases", biases, 1),
        "activation": activation,
    }


class Policy:
    """A network from a scene's inputs to its channels. It never changes.

    `source` is a path, JSON text or a dict. A fault in it raises `FgcError`.
    """

    def __init__(self, source: PolicySource) -> None:
        if isinstance(source, Policy):
            source = source.text
        elif isinstance(source, str) and not is_json_text(source):
            source = Path(source)
        data, native = read_json("A policy is a path, JSON text or a dict", source), library()
        self._handle = Handle(native.fgc_policy_create(data, len(data)), native.fgc_policy_destroy)
        #: Its file.
        self.text: str = data.decode(json.detect_encoding(data))
        file = json.loads(data)
        self.inputs: list[str] = file["inputs"]
        self.channels: list[str] = file["channels"]
        #: How many frames each of its actions is held for.
        self.frames = int(file["frames"])

    @classmethod
    def from_layers(
        cls,
        scene: SceneSource,
        layers: Iterable[Layer],
        frames: int = 6,
        *,
        mean: ArrayLike | None = None,
        deviation: ArrayLike | None = None,
        clip: float | None = None,
        name: str | None = None,
    ) -> "Policy":
        """The first layer sees the scene's inputs as (x - mean) / deviation, within ±clip.

        The last gives the channels' values, which are clamped to their bounds.
        """
        with Batch(scene) as engine:
            file = {
                "format": "fgc-policy",
                "version": 1,
                "name": name,
                "inputs": engine.input_names,
                "channels": [channel["name"] for channel in engine.channels],
                "frames": frames,
                "mean": None if mean is None else _numbers("mean", mean, 1),
                "deviation": None if deviation is None else _numbers("deviation", deviation, 1),
                "clip": clip,
                "layers": [_layer(index, layer) for index, layer in enumerate(layers)],
            }
        return cls({key: value for key, value in file.items() if value is not None})

    def save(self, path: str | os.PathLike[str]) -> None:
        """The lab opens this file, and so does `fgc run --policy`."""
        write_whole(path, [self.text.encode()])

    def act(self, engine: Batch) -> NDArray[np.float32]:
        """[worlds, action_dim]: what it does in each world as it stands."""
        return self._read(library().fgc_policy_act, engine, (engine.worlds, engine.action_dim))

    def values(self, engine: Batch) -> NDArray[np.float32]:
        """[worlds]: the estimates of its value network, if it has one."""
        return self._read(library().fgc_policy_values, engine, (engine.worlds,))

    def _read(self, function: Any, engine: Batch, shape: tuple[int, ...]) -> NDArray[np.float32]:
        values = np.empty(shape, np.float32)
        with engine._handle as worlds, self._handle as policy:
            checked(function(policy, worlds, values.ctypes.data))
        return values

    def play(self, engine: Batch, actions: int) -> StepResult:
        """As that many turns of `act` and `step_batch`, in one call. The results are summed."""
        count = arguments.integer("actions", actions, 0, arguments.MAX_STEP_FRAMES)
        with engine._handle as worlds, self._handle as policy:
            engine._borrowed = None
            checked(library().fgc_policy_play(policy, worlds, count))
            return engine._outcomes(worlds)

    def __reduce__(self) -> tuple[type["Policy"], tuple[str]]:
        return Policy, (self.text,)

    def __repr__(self) -> str:
        return f"<Policy from {len(self.inputs)} inputs to {len(self.channels)} channels>"
