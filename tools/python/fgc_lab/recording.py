"""Recorded runs (.fgcrec) as arrays."""

import os
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._native import FgcError
from ._records import Record, json_field, read_run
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
    #: The value of each of the problem's parameters, by frame.
    parameters: dict[str, NDArray[np.float32]]
    #: The number of its first frame, which is 0 unless it begins at an edit.
    first: int = 0

    def __len__(self) -> int:
        return len(self.states)

    @property
    def scene(self) -> Scene:
        return self.states.scene

    @property
    def rewards(self) -> NDArray[np.float64]:
        return np.asarray(self.terms.sum(axis=1, dtype=np.float64))


class _Span(NamedTuple):
    """The frames of one edition, and the chunks that hold them."""

    first: int
    end: int
    chunks: list[Record]

    def frames(self, name: str, width: int | None = None) -> Any:
        """An array with a line for each frame. Lines are padded to the widest edition's."""
        pieces = [
            chunk.fields[name][max(self.first - chunk.key, 0) : self.end - chunk.key, :width]
            for chunk in self.chunks
            if name in chunk.fields
        ]
        if len(pieces) < len(self.chunks) or any(p.shape[1] < (width or 0) for p in pieces):
            raise FgcError("The file is damaged: its rows do not fit its scene.", "damaged_file")
        return np.concatenate(pieces)

    def commands(self, name: str, width: int) -> Any:
        """Those that name the frame of an edit were given before it."""
        log = np.concatenate([chunk.fields[name][:, :width] for chunk in self.chunks])
        return log[(log[:, 0] > self.first) & (log[:, 0] < self.end)]


def _edition(head: Record, record: Record, span: _Span, events: list[Any]) -> Recording:
    scene = Scene(record.fields["scene"].encode())
    words, _, terms = record.fields["shape"][0].tolist()
    if words != scene.layout["words"]:
        raise FgcError("The file is damaged: its rows do not fit its scene.", "damaged_file")
    names = [entry["name"] for entry in (scene.problem or {}).get("parameters", [])]
    values = span.frames("parameters", len(names)).T if names else []
    first_weights = np.insert(record.fields["weights"], 0, span.first, axis=1)
    return Recording(
        states=States(np.ascontiguousarray(span.frames("rows", words)), scene),
        actions=span.frames("actions"),
        terms=span.frames("terms", terms),
        decisions=span.frames("decisions")[:, 0],
        cuts=span.frames("cuts")[:, 0].astype(np.bool_),
        shoves=span.commands("shoves", 4),
        weights=np.concatenate([first_weights, span.commands("weights", 1 + terms)]),
        events=[event for event in events if span.first <= event["frame"] < span.end],
        info=json_field(head.fields, "info", dict) | json_field(record.fields, "info", dict),
        physics=head.physics,
        parameters=dict(zip(names, values, strict=True)),
        first=span.first,
    )


def read_editions(path: str | os.PathLike[str]) -> list[Recording]:
    """Reads a .fgcrec as one `Recording` from its start, and one from each edit of its formulas."""
    with open(os.fspath(path), "rb") as file:
        wanted = ("HEAD", "EDIT", "CHNK", "EVTS", "MARK")
        records = [record for record in read_run(file) if record.tag in wanted]

    def tagged(*tags: str) -> list[Record]:
        return [record for record in records if record.tag in tags]

    notes = (json_field(record.fields, "events", list) for record in tagged("EVTS", "MARK"))
    events = sorted((event for note in notes for event in note), key=lambda each: each["frame"])
    chunks = [(chunk, chunk.key + len(chunk.fields["rows"])) for chunk in tagged("CHNK")]
    starts = [0, *(edit.key for edit in tagged("EDIT")), chunks[-1][1]]
    editions = []
    for record, first, end in zip(tagged("HEAD", "EDIT"), starts, starts[1:], strict=False):
        own = [chunk for chunk, after in chunks if chunk.key < end and after > first]
        editions.append(_edition(records[0], record, _Span(first, end, own), events))
    return editions


def read_recording(path: str | os.PathLike[str]) -> Recording:
    """Reads a whole .fgcrec into memory, without its search trees and checkpoints."""
    first, *later = read_editions(path)
    if later:
        problem = f"The run's formulas were edited at frame {later[0].first}, so its rows differ"
        raise FgcError(f"{problem} in shape. Read it with read_editions.", "edited_run")
    return first
