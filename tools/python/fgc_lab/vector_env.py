"""Many Gymnasium environments, stepped in one call to the engine for each scene."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _episodes as episodes
from ._episodes import Flags, Floats, Info, Scenes
from .batch import Batch
from .render import DEFAULT_HEIGHT, DEFAULT_WIDTH


class ControlVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """`num_envs` worlds, with the arguments of `ControlEnv`. An ended episode restarts on the next
    step. Of a list of n scenes, world i plays number i % n."""

    metadata = {  # noqa: RUF012 - Gymnasium's convention.
        "render_modes": episodes.RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }
    # Gymnasium closes an environment that is collected, even one whose constructor failed.
    _scenes: Sequence[episodes.Episodes] = ()

    def __init__(
        self,
        scene: Scenes,
        num_envs: int = 1,
        frames: int = 6,
        max_frames: int | None = None,
        threads: int = 1,
        *,
        observation: str = "state",
        varied_starts: bool = False,
        weights: Mapping[str, float] | None = None,
        record_frames: bool = False,
        render_mode: str | None = None,
        width: int = DEFAULT_WIDTH,
        height: int = DEFAULT_HEIGHT,
    ) -> None:
        scenes = episodes.compile_scenes(scene)
        self.num_envs = arguments.integer("num_envs", num_envs, len(scenes), arguments.MAX_INT)
        self._scenes = [
            episodes.Episodes(
                Batch(each, worlds=len(range(first, num_envs, len(scenes))), threads=threads),
                frames=frames,
                max_frames=max_frames,
                record_frames=record_frames,
                observation=observation,
                varied_starts=varied_starts,
                weights=weights,
                render_mode=render_mode,
                width=width,
                height=height,
            )
            for first, each in enumerate(scenes)
        ]
        episodes.check_alike(self._scenes)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, np.bool_)
        self.render_mode = render_mode
        self.metadata = self.metadata | self._scenes[0].metadata
        self.single_observation_space = self._scenes[0].observation_space
        self.single_action_space = self._scenes[0].action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def engines(self) -> list[Batch]:
        """One for each scene."""
        return [scene.engine for scene in self._scenes]

    @property
    def engine(self) -> Batch:
        """That of the first scene."""
        return self._scenes[0].engine

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """World i takes `seed + i`, or `seed[i]`. `options["reset_mask"]` picks the worlds.

        `options["parameters"]` gives them parameters: each one value, or one for every world.
        """
        options = episodes.known_options(options, ("parameters", "reset_mask"))
        seeds, mask = self._seeds(seed), self._mask(options)
        parameters = self._parameters(options)
        super().reset(seed=next((own for own in seeds if own is not None), None))
        for world in np.flatnonzero(mask).tolist():
            place, index = divmod(world, len(self._scenes))
            own = {name: each[world] for name, each in parameters.items()}
            self._scenes[index].engine.set_parameters(own, place)
            if seeds[world] is not None:
                self._generators[world] = seeding.np_random(seeds[world])[0]
            self._restart(world, seeds[world])
        self._ended &= ~mask
        return self._observe(), self._info([scene.info() for scene in self._scenes])

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"There are {len(seed)} seeds for {self.num_envs} worlds.")
        return [None if own is None else arguments.integer("seed", own, 0, 2**128) for own in seed]

    def _mask(self, options: Info) -> Flags:
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold booleans, not {mask.dtype}.")
        arguments.check_shape("reset_mask", mask, (self.num_envs,))
        return mask

    def _parameters(self, options: Info) -> dict[str, list[float]]:
        given = options.get("parameters", {})
        episodes.check_parameters(self._scenes, given)
        for name, values in given.items():
            if np.size(values) != 1:
                arguments.check_shape(name, np.asarray(values), (self.num_envs,))
        return {name: np.broadcast_to(each, self.num_envs).tolist() for name, each in given.items()}

    def _restart(self, world: int, seed: int | None) -> None:
        place, index = divmod(world, len(self._scenes))
        self._scenes[index].restart(place, seed, self._generators[world])

    def step(self, actions: Floats) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        shape = (self.num_envs, self.engine.action_dim)
        actions = arguments.floats("actions", actions, shape).reshape(shape)
        if len(self._scenes) > 1 and not np.isfinite(actions).all():
            # The engine would refuse them too, but only after other scenes had stepped.
            raise ValueError("Every action must be finite.")
        results, motions = [], []
        for index, scene in enumerate(self._scenes):
            frames = np.where(self._ended[self._worlds(index)], 0, scene.next_frames())
            motions.append(scene.motion(actions[self._worlds(index)], frames))
            results.append(scene.engine.step_batch(actions[self._worlds(index)], frames))
        for world in np.flatnonzero(self._ended).tolist():
            self._restart(world, None)
        rewards = self._join([result.rewards for result in results]).astype(np.float64)
        terminated = self._join([result.dead for result in results]) & ~self._ended
        truncated = self._join([scene.truncated() for scene in self._scenes])
        self._ended = terminated | truncated
        steps = zip(self._scenes, results, motions, strict=True)
        info = self._info([scene.info(step.wall_frames, motion) for scene, step, motion in steps])
        return self._observe(), rewards, terminated, truncated, info

    def _worlds(self, scene: int) -> slice:
        return slice(scene, None, len(self._scenes))

    def _join(self, parts: Sequence[NDArray[Any] | None]) -> NDArray[Any]:
        """Each scene's rows in the order of the worlds, with zeros for a scene that has none."""
        like = next(part for part in parts if part is not None)
        if len(parts) == 1:
            return like
        shape = (self.num_envs, *like.shape[1:])
        joined = np.full(shape, None if like.dtype == object else 0, like.dtype)
        for index, part in enumerate(parts):
            if part is not None:
                joined[self._worlds(index)] = part
        return joined

    def _observe(self) -> Floats:
        return self._join([scene.observe() for scene in self._scenes])

    def _info(self, parts: list[Info]) -> Info:
        if len(parts) > 1:
            parts = [own | {"scene": np.full_like(own["tick"], i)} for i, own in enumerate(parts)]
        info = {}
        for name in dict.fromkeys(name for part in parts for name in part):
            info[name] = self._join([part.get(name) for part in parts])
            # Gymnasium pairs each key with a mask of the worlds that have it.
            info[f"_{name}"] = self._join([np.full(len(own["tick"]), name in own) for own in parts])
        return info

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:  # type: ignore[override]
        """A picture of each world, or None without a `render_mode`."""
        if not self.render_mode:
            return None
        return tuple(self._join([np.stack(scene.render()) for scene in self._scenes]))

    def close_extras(self, **_: Any) -> None:
        for scene in self._scenes:
            scene.engine.close()
