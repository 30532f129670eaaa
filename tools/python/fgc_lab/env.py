"""Gymnasium environments. Importing this module registers "fgc_lab/Control-v0"."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from .batch import Batch
from .scene import SceneSource

try:
    import gymnasium
    from gymnasium.spaces import Box
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("The environments need Gymnasium 1.1: pip install gymnasium") from error

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

DEFAULT_MAX_FRAMES = 3600


class _Episodes:
    """What both environments are: a batch in which each world has an episode of its own."""

    def __init__(self, engine: Batch, frames: int, max_frames: int | None) -> None:
        if max_frames is None:
            evaluation = engine.scene.resolved.get("evaluation", {})
            max_frames = evaluation.get("max_frames", DEFAULT_MAX_FRAMES)
        self.engine = engine
        self.frames = arguments.integer("frames", frames, 1, arguments.MAX_INT)
        self.max_frames = arguments.integer("max_frames", max_frames, 1, arguments.MAX_INT)
        largest = float(np.finfo(np.float32).max)
        self.observation_space = Box(-largest, largest, (engine.observation_dim,), np.float32)
        self.action_space = Box(engine.action_low, engine.action_high, dtype=np.float32)

    def restart(self, world: int, seed: int | None, generator: np.random.Generator) -> None:
        """A seed that fits the engine is used as it is, so it means the same in every interface."""
        if seed is None or seed > arguments.MAX_SEED:
            seed = int(generator.integers(arguments.MAX_SEED, endpoint=True))
        self.engine.reset(seed, world)

    def ticks(self) -> NDArray[np.int64]:
        return self.engine.get_states(copy=False).ticks.astype(np.int64)

    def next_frames(self) -> NDArray[np.int64]:
        """An episode's last step is cut short at the frame limit."""
        return np.clip(self.max_frames - self.ticks(), 0, self.frames)

    def truncated(self) -> Flags:
        return self.ticks() >= self.max_frames

    def info(self, wall_frames: ArrayLike = 0) -> dict[str, NDArray[Any]]:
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
        return info


class ControlEnv(gymnasium.Env[Floats, Floats]):
    """One world. An action is held for `frames` frames.

    An episode terminates when the world dies, and is truncated after `max_frames` frames (the
    scene's limit by default). With `record_frames`, `info["frames"]` holds the bodies' kinematics
    after each frame of the step.
    """

    def __init__(
        self,
        scene: SceneSource,
        frames: int = 6,
        max_frames: int | None = None,
        record_frames: bool = False,
    ) -> None:
        self.engine = Batch(scene)
        self.record_frames = record_frames
        self._episodes = _Episodes(self.engine, frames, max_frames)
        self.observation_space = self._episodes.observation_space
        self.action_space = self._episodes.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """`options["parameters"]` changes parameters of the problem, from this episode on."""
        self.engine.set_parameters((options or {}).get("parameters", {}))
        super().reset(seed=seed)
        self._episodes.restart(0, seed, self.np_random)
        return self.engine.observe()[0], self._info(0)

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        frames = int(self._episodes.next_frames()[0])
        recorded = {"frames": self._preview(action, frames)} if self.record_frames else {}
        result = self.engine.step_batch(action, frames)
        reward, terminated = float(result.rewards[0]), bool(result.dead[0])
        truncated = bool(self._episodes.truncated()[0])
        info = self._info(result.wall_frames) | recorded
        return self.engine.observe()[0], reward, terminated, truncated, info

    def _preview(self, action: Floats, frames: int) -> Floats:
        """Plays the step frame by frame and undoes it, so that recording rounds no reward anew."""
        before = self.engine.get_states()
        motion = np.empty((frames, *before.kinematics.shape[1:]), np.float32)
        for frame in range(frames):
            self.engine.step_batch(action)
            motion[frame] = self.engine.get_states().kinematics[0]
        self.engine.set_states(before)
        return motion

    def _info(self, wall_frames: ArrayLike) -> Info:
        return {name: value.item(0) for name, value in self._episodes.info(wall_frames).items()}

    def close(self) -> None:
        self.engine.close()


class ControlVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """`num_envs` worlds, stepped in one call. An ended episode restarts on the next step."""

    def __init__(
        self,
        scene: SceneSource,
        num_envs: int = 1,
        frames: int = 6,
        max_frames: int | None = None,
        threads: int = 1,
    ) -> None:
        self.engine = Batch(scene, worlds=num_envs, threads=threads)
        self._episodes = _Episodes(self.engine, frames, max_frames)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, np.bool_)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """World i takes `seed + i`, or `seed[i]`. `options["reset_mask"]` picks the worlds.

        `options["parameters"]` gives them parameters: each one value, or one for every world.
        """
        seeds = self._seeds(seed)
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold booleans, not {mask.dtype}.")
        arguments.check_shape("reset_mask", mask, (self.num_envs,))
        parameters = {
            name: np.broadcast_to(value, self.num_envs).tolist()
            for name, value in (options or {}).get("parameters", {}).items()
        }
        for world in np.flatnonzero(mask).tolist():
            self.engine.set_parameters(
                {name: each[world] for name, each in parameters.items()}, world
            )
            if seeds[world] is not None:
                self._generators[world] = seeding.np_random(seeds[world])[0]
            self._episodes.restart(world, seeds[world], self._generators[world])
        self._ended &= ~mask
        return self.engine.observe(), self._info(0)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"There are {len(seed)} seeds for {self.num_envs} worlds.")
        return [None if own is None else arguments.integer("seed", own, 0, 2**128) for own in seed]

    def step(self, actions: Floats) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        frames = np.where(self._ended, 0, self._episodes.next_frames())
        result = self.engine.step_batch(actions, frames)
        for world in np.flatnonzero(self._ended).tolist():
            self._episodes.restart(world, None, self._generators[world])
        terminated, truncated = result.dead & ~self._ended, self._episodes.truncated()
        self._ended = terminated | truncated
        rewards, info = result.rewards.astype(np.float64), self._info(result.wall_frames)
        return self.engine.observe(), rewards, terminated, truncated, info

    def _info(self, wall_frames: ArrayLike) -> Info:
        values = self._episodes.info(wall_frames)
        # Gymnasium pairs each key with a mask of the worlds that have it.
        return {**values, **{f"_{name}": np.ones(self.num_envs, np.bool_) for name in values}}

    def close_extras(self, **_: Any) -> None:
        self.engine.close()


gymnasium.register(
    "fgc_lab/Control-v0",
    entry_point=f"{__name__}:ControlEnv",
    vector_entry_point=f"{__name__}:ControlVectorEnv",
)
