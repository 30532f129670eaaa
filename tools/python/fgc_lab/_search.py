"""The engine's Wave search, with the batch of walkers that it owns."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from ._native import Handle, checked, library
from ._settings import WaveSettings
from .batch import Batch
from .scene import Scene
from .tree import ExplorationTree

_MEASURES = 6


class Search:
    def __init__(self, scene: Scene, settings: WaveSettings, threads: int) -> None:
        self.settings = settings
        self.walkers = Batch(scene, worlds=settings.walkers, threads=threads)
        #: Where the search began: a snapshot, the run's seed, and the decision's number.
        self.root, self.seed, self.decision = b"", 0, 0
        self._native = native = library()
        # The wave must go before its engine, so its destructor holds on to that.
        engine_handle = self.walkers._handle

        def destroy(wave: int) -> None:
            native.fgc_wave_destroy(wave)
            engine_handle.close()

        with engine_handle as engine:
            pointer = native.fgc_wave_create(engine, ctypes.byref(settings))
        self.handle = Handle(pointer, destroy, threaded=threads > 1)

    def begin(self, root: bytes, seed: int, decision: int) -> None:
        own_seed = self._native.fgc_decision_seed(seed, decision)
        with self.handle as wave:
            checked(self._native.fgc_wave_begin(wave, root, len(root), own_seed))
        self.root, self.seed, self.decision = root, seed, decision

    def advance(self) -> bool:
        with self.handle as wave:
            return checked(self._native.fgc_wave_advance(wave)) == 1

    def action(self) -> NDArray[np.float32]:
        action = np.empty(self.walkers.action_dim, np.float32)
        with self.handle as wave:
            checked(self._native.fgc_wave_plan(wave, action.ctypes.data, 1))
        return action

    def metrics(self) -> dict[str, float]:
        measures = (ctypes.c_float * _MEASURES)()
        with self.handle as wave:
            self._native.fgc_wave_measures(wave, measures)
        iterations, living, clones, _, best_return, mean_return = measures
        return {
            "iterations": int(iterations),
            "frames": self.settings.frames,
            "dead_ratio": 1 - living / self.settings.walkers,
            "clone_ratio": clones / self.settings.walkers,
            "best_return": best_return,
            "mean_return": mean_return,
        }

    def tree_size(self) -> int:
        with self.handle as wave:
            return checked(self._native.fgc_wave_tree_size(wave))

    def tree(self) -> ExplorationTree:
        vehicles = sum(body["controlled"] for body in self.walkers.scene.resolved["bodies"])
        with self.handle as wave:
            count = self.tree_size()
            parents, dead = np.empty(count, np.int32), np.empty(count, np.uint8)
            actions = np.empty((count, self.walkers.action_dim), np.float32)
            positions = np.empty((count, vehicles, 2), np.float32)
            returns = np.empty(count, np.float32)
            if count > 0:
                arrays = (parents, actions, positions, returns, dead)
                self._native.fgc_wave_tree(wave, *(array.ctypes.data for array in arrays))
        depths: list[int] = []
        for parent in parents.tolist():
            depths.append(depths[parent] + 1 if parent >= 0 else 0)
        frames = np.where(parents >= 0, self.settings.frames, 0)
        metadata = np.column_stack([np.arange(count), parents, depths, frames, dead])
        return ExplorationTree(metadata.astype(np.int32), actions, positions, returns, self.root)
