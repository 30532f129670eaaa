"""Recorded runs (.fgcrec) as arrays."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import FgcError
from ._records import json_field, read_run
from .scene import Scene
from .states import States


@dataclass(frozen=True, eq=False, repr=False)
class Recording:
    """A run, with one row per frame in each array. Frame 0 is the root.

    A frame holds the world after its action, and what that action earned.
    """

    states: States
    #: [frames, action_dim]
    actions: NDArray[np.float32]
    #: [frames, terms]: the reward, split as `info["terms"]` names it.
    terms: NDArray[np.float32]
    #: The decision that chose each action, or -1.
    decisions: NDArray[np.int32]
    #: True where the row replaced the world, rather than following from it.
    cuts: NDArray[np.bool_]
    #: Rows of: the frame that a shove comes before, the body, and the impulse's x and y.
    shoves: NDArray[np.float64]
    #: Rows of: the frame from which weights hold, then a weight for each term.
    weights: NDArray[np.float64]
    #: Markers, scores, contacts and deaths, each with a frame, a kind and a label.
    events: list[dict[str, Any]]
    #: The run's name, seed, controller, settings, dt, channels and terms.
    info: dict[str, Any]
    #: The physics version that made the frames.
    physics: int

    def __len__(self) -> int:
        return len(self.states)

    @property
    def scene(self) -> Scene:
        return self.states.scene

    @property
    def rewards(self) -> NDArray[np.float64]:
        return np.asarray(self.terms.sum(axis=1, dtype=np.float64))


def read_recording(path: str | os.PathLike[str]) -> Recording:
    """Reads a whole .fgcrec into memory, without its search trees and checkpoints."""
    with open(os.fspath(path), "rb") as file:
        wanted = ("HEAD", "CHNK", "EVTS", "MARK")
        head, *records = (record for record in read_run(file) if record.tag in wanted)
    chunks = [record.fields for record in records if record.tag == "CHNK"]
    notes = [
        json_field(record.fields, "events", list) for record in records if record.tag != "CHNK"
    ]

    def joined(name: str) -> Any:
        return np.concatenate([chunk[name] for chunk in chunks])

    states = States(joined("rows"), Scene(head.fields["scene"].encode()))
    if states.data.shape[1] != states.scene.layout["words"]:
        raise FgcError("The file is damaged: its rows do not fit its scene.", "damaged_file")
    first_weights = np.insert(head.fields["weights"], 0, 0, axis=1)
    return Recording(
        states=states,
        actions=joined("actions"),
        terms=joined("terms"),
        decisions=joined("decisions")[:, 0],
        cuts=joined("cuts")[:, 0].astype(np.bool_),
        shoves=joined("shoves"),
        weights=np.concatenate([first_weights, joined("weights")]),
        events=sorted((event for note in notes for event in note), key=lambda each: each["frame"]),
        info=json_field(head.fields, "info", dict),
        physics=head.physics,
    )
