"""Scenes: found, compiled and described by the engine."""

import json
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from ._files import is_json_text, read_json
from ._native import CHECKOUT, PACKAGE, Handle, library, take_json

SceneSource: TypeAlias = "Scene | Mapping[str, Any] | os.PathLike[str] | str | bytes"


class SceneWarning(UserWarning):
    """A scene is valid, but has a key that nothing reads or will otherwise surprise its author."""


class Channel(TypedDict):
    body: int
    name: str
    low: float
    high: float
    #: "throttle", "forward", "sideways", "turn", "brake", "thruster" or "other".
    role: str
    #: Its value when nobody drives it.
    rest: float


class Joint(TypedDict):
    name: str
    #: "hinge" or "slider". Welds have no state, and are not listed.
    kind: str
    body: int
    #: -1 for the world.
    parent: int
    #: Its place in the scene's `joints`.
    index: int
    #: Its motor's, or -1.
    channel: int


class Term(TypedDict):
    name: str
    label: str
    help: str
    #: -1 for a penalty or a cost, and otherwise 1.
    sign: int
    weight: float
    high: float
    #: Where a scene keeps the weight, if it can.
    path: list[str] | None
    #: Whether it can pay anything in this scene.
    pays: bool


def presets() -> dict[str, Path]:
    """The file of each preset and circuit, by its id."""
    packed = PACKAGE / "scenarios"
    folder = packed if packed.is_dir() else CHECKOUT / "scenarios"
    catalog = json.loads((folder / "catalog.json").read_bytes())
    entries = catalog["presets"] + catalog["problems"] + catalog["circuits"]
    return {entry["id"]: folder / entry["file"] for entry in entries}


def _find(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    known = presets()
    if name not in known:
        raise FileNotFoundError(f"{name!r} is neither a file nor one of: {', '.join(known)}.")
    return known[name]


def _read(source: object) -> bytes:
    if isinstance(source, str) and not is_json_text(source):
        source = _find(source)
    return read_json("A scene is a path, a preset id, JSON text or a dict", source)


class Scene:
    """A compiled scene. It never changes, and any number of engines may share it.

    `source` is a path, a preset id, JSON text or a dict. A fault in it raises `FgcError`.
    """

    def __init__(self, source: SceneSource) -> None:
        data = source.text.encode() if isinstance(source, Scene) else _read(source)
        native = library()
        self._handle = Handle(native.fgc_scene_create(data, len(data)), native.fgc_scene_release)
        description = take_json(native.fgc_describe(data, len(data)))
        #: The scene as its author wrote it.
        self.text: str = data.decode(json.detect_encoding(data))
        #: The scene with agent types applied, defaults filled in and hooks added.
        self.resolved: dict[str, Any] = description["scene"]
        self.channels: list[Channel] = description["channels"]
        #: The hinges and sliders, in the order of `States.joints`.
        self.joints: list[Joint] = description["joints"]
        #: The reward terms, in the order of `StepResult.terms`.
        self.terms: list[Term] = description["terms"]
        #: The problem's parameters, variables, hints, fails, observations and goal; or None.
        self.problem: dict[str, Any] | None = description["problem"]
        #: Each one's name, kind, body and readings: the scene's own, then the default inputs'.
        self.sensors: list[dict[str, Any]] = description["sensors"]
        #: Every named formula, with its part and its path.
        self.formulas: list[dict[str, Any]] = description["formulas"]
        #: The points that get a crosshair, each in a body's frame or, at -1, the arena's.
        self.marks: list[dict[str, Any]] = description["marks"]
        #: What each word of a row means.
        self.row: dict[str, Any] = description["row"]
        #: Where each part of a row begins, in words, and the row's length as "words".
        self.layout: dict[str, int] = description["layout"]
        #: Scenes with equal identities can exchange states.
        self.identity: str = description["identity"]
        self.warnings: list[str] = [entry["message"] for entry in description["diagnostics"]]

    @classmethod
    def of(cls, source: SceneSource) -> "Scene":
        """Compiles `source` and issues its warnings, unless it is compiled already."""
        if isinstance(source, Scene):
            return source
        scene = cls(source)
        for message in scene.warnings:
            warnings.warn(message, SceneWarning, stacklevel=2)
        return scene

    def __deepcopy__(self, _: object) -> "Scene":
        return self

    def __reduce__(self) -> tuple[type["Scene"], tuple[str]]:
        return Scene, (self.text,)

    def __repr__(self) -> str:
        return f"<Scene {self.resolved['name']!r}>"
