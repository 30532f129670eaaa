"""One of the engine's planners, with the batch of worlds that it owns."""

import itertools
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import FgcError, Handle, checked, library, take_json
from .batch import Batch
from .policy import Policy
from .scene import Scene
from .tree import ExplorationTree

Settings = dict[str, Any]


def _encoded(name: str, value: object) -> str:
    plain = value.item() if isinstance(value, np.generic) else value
    try:
        return f"{json.dumps(name)}: {json.dumps(plain, allow_nan=False)}"
    except TypeError:
        raise TypeError(f"{name} cannot be a {type(value).__name__}.") from None
    except ValueError:
        raise FgcError(f"{name} is {value}; it must be finite.", "bad_setting") from None


def encode_settings(given: Mapping[str, Any]) -> bytes:
    return ("{" + ", ".join(itertools.starmap(_encoded, given.items())) + "}").encode()


def resolve_settings(
    scene: Scene, algorithm: str, given: Mapping[str, Any], *, recommended: bool = True
) -> Settings:
    """Later sources win: the controller's defaults, the scene's recommendations, and `given`."""
    if not isinstance(algorithm, str):
        raise TypeError(f"algorithm must be a str, not {type(algorithm).__name__}.")
    if given.get("policy"):
        policy = given["policy"]
        given = {**given, "policy": (policy if isinstance(policy, Policy) else Policy(policy)).text}
    text = encode_settings(given)
    with scene._handle as compiled:
        arguments = (compiled, algorithm.encode(), text, recommended)
        try:
            settings: Settings = take_json(library().fgc_planner_settings(*arguments))
        except FgcError as error:
            if error.code in ("unknown_setting", "setting_type"):
                raise TypeError(*error.args) from None
            raise
    return settings


class Search:
    def __init__(self, scene: Scene, algorithm: str, settings: Settings, threads: int) -> None:
        self.algorithm, self.settings = algorithm, settings
        self._native = native = library()
        choice = (algorithm.encode(), json.dumps(settings).encode())
        worlds = checked(native.fgc_planner_worlds(*choice))
        self.walkers = Batch(scene, worlds=worlds, threads=threads)
        #: Where the search began: a snapshot, the run's seed, and the decision's number.
        self.root, self.seed, self.decision = b"", 0, 0
        # The planner must go before its engine, so its destructor holds on to that.
        engine_handle = self.walkers._handle

        def destroy(planner: int) -> None:
            native.fgc_planner_destroy(planner)
            engine_handle.close()

        with engine_handle as engine:
            pointer = native.fgc_planner_create(engine, *choice)
        self.handle = Handle(pointer, destroy, threaded=threads > 1)

    def begin(self, root: bytes, seed: int, decision: int) -> None:
        own_seed = self._native.fgc_decision_seed(seed, decision)
        with self.handle as planner:
            if decision == 0 and self.root:
                checked(self._native.fgc_planner_reset(planner))
            checked(self._native.fgc_planner_begin(planner, root, len(root), own_seed))
        self.root, self.seed, self.decision = root, seed, decision

    def advance(self) -> bool:
        with self.handle as planner:
            return checked(self._native.fgc_planner_advance(planner)) == 1

    def actions(self) -> NDArray[np.float32]:
        with self.handle as planner:
            count = self._native.fgc_planner_result(planner, None, 0)
            actions = np.empty((count, self.walkers.action_dim), np.float32)
            self._native.fgc_planner_result(planner, actions.ctypes.data, count)
        return actions

    def metrics(self) -> dict[str, float]:
        metrics: dict[str, float] = {}
        with self.handle as planner:
            while name := self._native.fgc_planner_measure_name(planner, len(metrics)):
                metrics[name.decode()] = self._native.fgc_planner_measure(planner, len(metrics))
        iterations = int(metrics.get("iterations", 0))
        return metrics | {"iterations": iterations, "frames": self.settings["frames"]}

    def tree_size(self) -> int:
        with self.handle as planner:
            wave = self._native.fgc_planner_wave(planner)
            return checked(self._native.fgc_wave_tree_size(wave)) if wave else 0

    def tree(self) -> ExplorationTree:
        vehicles = sum(body["controlled"] for body in self.walkers.scene.resolved["bodies"])
        with self.handle as planner:
            count = self.tree_size()
            parents, dead = np.empty(count, np.int32), np.empty(count, np.uint8)
            actions = np.empty((count, self.walkers.action_dim), np.float32)
            positions = np.empty((count, vehicles, 2), np.float32)
            returns = np.empty(count, np.float32)
            if count > 0:
                arrays = (parents, actions, positions, returns, dead)
                wave = self._native.fgc_planner_wave(planner)
                self._native.fgc_wave_tree(wave, *(array.ctypes.data for array in arrays))
        depths: list[int] = []
        for parent in parents.tolist():
            depths.append(depths[parent] + 1 if parent >= 0 else 0)
        frames = np.where(parents >= 0, self.settings["frames"], 0)
        metadata = np.column_stack([np.arange(count), parents, depths, frames, dead])
        return ExplorationTree(metadata.astype(np.int32), actions, positions, returns, self.root)
