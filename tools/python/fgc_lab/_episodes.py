"""What both Gymnasium environments are made of: batches in which each world has an episode."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from .batch import Batch
from .recorder import frame_by_frame
from .render import Renderer
from .scene import Scene, SceneSource

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Scenes: TypeAlias = "SceneSource | list[Any] | tuple[SceneSource, ...]"

DEFAULT_MAX_FRAMES = 3600
RENDER_MODES = ["rgb_array"]


def compile_scenes(scenes: Scenes) -> list[Scene]:
    if not isinstance(scenes, list | tuple):
        return [Scene.of(scenes)]
    if not scenes:
        raise ValueError("The list of scenes is empty.")
    return [Scene.of(scene) for scene in scenes]


def known_options(options: Info | None, known: Collection[str]) -> Info:
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}.")
    for name in options or {}:
        arguments.choice("An option of reset", name, known)
    return options or {}


def _action_space(engine: Batch) -> Box:
    """Wrappers divide by a channel's range, so a disabled one gets a range that has no effect."""
    low, high = engine.action_low, engine.action_high
    slack = (low == high).astype(np.float32)
    return Box(low - slack, high + slack, dtype=np.float32)


class Episodes:
    """The worlds of one scene."""

    def __init__(
        self,
        engine: Batch,
        *,
        frames: int,
        max_frames: int | None,
        record_frames: bool,
        observation: str,
        varied_starts: bool,
        weights: Mapping[str, float] | None,
        render_mode: str | None,
        width: int,
        height: int,
    ) -> None:
        if max_frames is None:
            evaluation = engine.scene.resolved.get("evaluation", {})
            max_frames = evaluation.get("max_frames", DEFAULT_MAX_FRAMES)
        engine.set_weights(weights or {})
        self.engine = engine
        self.frames = arguments.integer("frames", frames, 1, arguments.MAX_INT)
        self.max_frames = arguments.integer("max_frames", max_frames, 1, arguments.MAX_INT)
        self.record_frames = record_frames
        self.varied_starts = varied_starts
        arguments.choice("observation", observation, ("state", "inputs"))
        #: Of the inputs, if they are what it observes.
        self.names = engine.input_names if observation == "inputs" else None
        arguments.choice("render_mode", render_mode, [None, *RENDER_MODES])
        self.renderer = Renderer(engine.scene, width, height) if render_mode else None
        largest = float(np.finfo(np.float32).max)
        self.observation_space = Box(-largest, largest, self.observe().shape[1:], np.float32)
        self.action_space = _action_space(engine)

    @property
    def metadata(self) -> Info:
        seconds = self.frames * self.engine.scene.resolved["physics"]["dt"]
        return {"render_modes": RENDER_MODES, "render_fps": max(1, round(1 / seconds))}

    def restart(self, world: int, seed: int | None, generator: np.random.Generator) -> None:
        """A seed that fits the engine is used as it is, so it means the same in every interface."""
        if seed is None or seed > arguments.MAX_SEED:
            seed = int(generator.integers(arguments.MAX_SEED, endpoint=True))
        self.engine.reset(seed, world, self.varied_starts)

    def observe(self) -> Floats:
        return self.engine.observe() if self.names is None else self.engine.inputs()

    def ticks(self) -> NDArray[np.int64]:
        return self.engine.get_states(copy=False).ticks.astype(np.int64)

    def next_frames(self) -> NDArray[np.int64]:
        """An episode's last step is cut short at the frame limit."""
        return np.clip(self.max_frames - self.ticks(), 0, self.frames)

    def truncated(self) -> Flags:
        return self.ticks() >= self.max_frames

    def motion(self, actions: ArrayLike, frames: NDArray[np.int64]) -> Floats | None:
        """[worlds, frames, bodies, 6] of a step to come. A world that stops early stands still."""
        if not self.record_frames:
            return None
        motion = self._standing()
        for frame, (states, _) in enumerate(frame_by_frame(self.engine, actions, frames)):
            motion[:, frame:] = states.kinematics[:, None]
        return motion

    def _standing(self) -> Floats:
        return np.repeat(self.engine.get_states(copy=False).kinematics[:, None], self.frames, 1)

    def info(self, wall_frames: ArrayLike = 0, motion: Floats | None = None) -> Info:
        """An array for each key, with a row for each world."""
        states = self.engine.get_states(copy=False)
        values = {"tick": states.ticks, **states.counters, "wall_frames": wall_frames}
        info: Info = {name: np.full(len(states), value, np.int64) for name, value in values.items()}
        if problem := states.scene.problem:
            info |= {
                f"variable_{name}": np.array(value) for name, value in states.variables.items()
            }
            info["failure"] = np.array(states.failures, object)
            if problem["goal"]:
                info["is_success"] = states.goal_met & ~states.dead
        if self.record_frames:
            info["frames"] = self._standing()
            if motion is not None:
                # A world that has just restarted did not move there.
                moved = states.ticks > 0
                info["frames"][moved] = motion[moved]
        return info

    def render(self) -> list[NDArray[np.uint8]]:
        if not self.renderer:
            raise RuntimeError('Nothing is drawn unless render_mode is "rgb_array".')
        states = self.engine.get_states(copy=False)
        return [self.renderer.draw(states, world) for world in range(len(states))]


def check_alike(groups: Sequence[Episodes]) -> None:
    """One agent can play several scenes only if it sees and does the same things in each."""
    first = groups[0]
    for index, other in enumerate(groups[1:], 1):
        pair = f"Scenes 0 and {index} ({first.engine.scene!r} and {other.engine.scene!r})"
        if other.action_space != first.action_space:
            spaces = f"{first.action_space} and {other.action_space}"
            raise ValueError(f"{pair} have different actions: {spaces}.")
        for ours, theirs in zip_longest(first.names or (), other.names or ()):
            if ours != theirs:
                raise ValueError(f"{pair} have different inputs, first {ours!r} and {theirs!r}.")
        if other.observation_space != first.observation_space:
            sizes = f"{first.observation_space.shape[0]} and {other.observation_space.shape[0]}"
            raise ValueError(
                f"{pair} have observations of {sizes} numbers. Try observation='inputs'."
            )
        bodies = {len(group.engine.scene.resolved["bodies"]) for group in (first, other)}
        if first.record_frames and len(bodies) > 1:
            raise ValueError(f"{pair} need the same number of bodies for record_frames.")


def check_parameters(groups: Sequence[Episodes], parameters: Mapping[str, Any]) -> None:
    """Refuses now what any scene or world would, so that a reset sets all or none."""
    if not isinstance(parameters, Mapping):
        raise TypeError(f"parameters must be a dict, not {type(parameters).__name__}.")
    for name, values in parameters.items():
        for group in groups:
            arguments.choice("A parameter", name, group.engine.parameters)
        for value in np.ravel(values).tolist():
            arguments.finite(name, value)
