"""Writes what is done to a world as a .fgcrec, which the lab plays and `fgc verify` proves."""

import json
import os
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _records as records
from ._files import write_whole
from .batch import Batch, StepResult
from .states import States


def frame_by_frame(
    engine: Batch, actions: ArrayLike, frames: NDArray[np.int64]
) -> Iterator[tuple[States, StepResult]]:
    """Plays a step a frame at a time and then undoes it, so that watching rounds no reward anew."""
    before = engine.get_states()
    try:
        for frame in range(frames.max()):
            result = engine.step_batch(actions, (frames > frame).astype(np.int32), terms=True)
            if not result.frames.any():
                return
            yield engine.get_states(), result
    finally:
        engine.set_states(before)


class _Frame(NamedTuple):
    """A line of each array of a chunk, by the arrays' names."""

    rows: NDArray[np.uint32]
    cuts: NDArray[np.uint8]
    actions: NDArray[np.float32]
    terms: NDArray[np.float32]
    parameters: NDArray[np.float32]


class Recorder:
    """Follows an engine of one world, from where it stands. Step it with `step`.

    Whatever else moves the world between steps, such as a reset, is recorded as a cut. Changes of
    weights and parameters are recorded too. Full chunks of frames are kept compressed in memory.
    """

    def __init__(self, engine: Batch, name: str | None = None) -> None:
        if engine.worlds != 1:
            raise ValueError(f"A run follows one world, and this engine has {engine.worlds}.")
        self.engine = engine
        #: How many frames there are, with the root.
        self.frames = 0
        self._physics = engine.physics
        self._weights = engine.weights
        self._records = [self._head(engine.scene.resolved["name"] if name is None else str(name))]
        self._chunk: list[_Frame] = []
        self._weight_log: list[list[float]] = []
        self._events: list[dict[str, Any]] = []
        self._cut("Start")

    def step(self, action: ArrayLike, dt: int = 1) -> StepResult:
        """As the engine's `step_batch`."""
        engine = self.engine
        values = arguments.floats("action", action, (1, engine.action_dim)).flatten()
        frames = np.array([arguments.integer("dt", dt, 0, arguments.MAX_STEP_FRAMES)])
        if engine.physics != self._physics:
            raise ValueError(f"This run began with physics {self._physics}, and cannot change.")
        played = list(frame_by_frame(engine, values, frames))
        if not np.array_equal(engine.get_states().data[0], self._row):
            self._cut("Moved by the program")
        if played and engine.weights != self._weights:
            self._weights = engine.weights
            self._weight_log.append([self.frames, *self._weights.values()])
        for states, result in played:
            self._add(states, values, result.terms)
        return engine.step_batch(values, dt)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the run so far. It may go on afterwards."""
        last = self._encode_chunk() if self._chunk else []
        write_whole(path, records.run_file([*self._records, *last], self._physics))

    def _head(self, name: str) -> bytes:
        engine, scene = self.engine, self.engine.scene
        info = {
            "name": name,
            "created": datetime.now(timezone.utc).isoformat(timespec="milliseconds"),
            "seed": engine.seed,
            "controller": "python",
            "settings": {},
            "parent": None,
            "dt": scene.resolved["physics"]["dt"],
            "channels": [f"body{each['body']}_{each['name']}" for each in scene.channels],
            "terms": engine.term_names,
            "parameters": list(engine.parameters),
        }
        shape = [scene.layout["words"], engine.action_dim, len(engine.term_names)]
        fields = {
            "scene": scene.text,
            "info": json.dumps(info),
            "shape": np.array([shape], np.int32),
            "weights": np.array([list(self._weights.values())]),
        }
        return records.encode("HEAD", 0, 0, fields)

    def _cut(self, label: str) -> None:
        self._events.append({"frame": self.frames, "kind": "segment", "label": label})
        self._add(self.engine.get_states(), None, None)

    def _add(
        self, states: States, action: NDArray[np.float32] | None, terms: NDArray[np.float32] | None
    ) -> None:
        """A frame with no action is a cut."""
        engine = self.engine
        self._row = states.data[0]
        frame = _Frame(
            rows=self._row,
            cuts=np.array([action is None], np.uint8),
            actions=np.zeros(engine.action_dim, np.float32) if action is None else action,
            terms=np.zeros(len(self._weights), np.float32) if terms is None else terms[0],
            parameters=np.array(list(engine.parameters.values()), np.float32),
        )
        self._chunk.append(frame)
        self.frames += 1
        if len(self._chunk) == records.CHUNK_FRAMES:
            self._records += self._encode_chunk()
            self._chunk, self._weight_log, self._events = [], [], []

    def _encode_chunk(self) -> list[bytes]:
        """The open chunk's frames, and its events."""
        count = len(self._chunk)
        arrays = map(np.stack, zip(*self._chunk, strict=True))
        fields: dict[str, Any] = dict(zip(_Frame._fields, arrays, strict=True)) | {
            "decisions": np.full((count, 1), -1, np.int32),
            "shoves": np.empty((0, 4)),
            "weights": np.array(self._weight_log).reshape(-1, 1 + len(self._weights)),
        }
        if fields["parameters"].size == 0:
            del fields["parameters"]
        first, events = self.frames - count, {"events": json.dumps(self._events)}
        notes = [records.encode("EVTS", first, len(self._events), events)] if self._events else []
        return [records.encode("CHNK", first, count, fields), *notes]
