"""Gymnasium environments. Importing this module registers "fgc_lab/Control-v0"."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ImportError as error:
    raise ImportError("The environments need Gymnasium 1.1: pip install gymnasium") from error

from . import _arguments as arguments
from . import _episodes as episodes
from ._episodes import DEFAULT_MAX_FRAMES as DEFAULT_MAX_FRAMES
from ._episodes import Floats, Info, Scenes
from .batch import Batch
from .recorder import Recorder
from .render import DEFAULT_HEIGHT, DEFAULT_WIDTH
from .vector_env import ControlVectorEnv as ControlVectorEnv


class ControlEnv(gymnasium.Env[Floats, Floats]):
    """One world. An action is held for `frames` frames.

    An episode terminates when the world dies, and is truncated after `max_frames` frames (the
    scene's limit by default). Of a list of scenes, each episode draws one. With `record_frames`,
    `info["frames"]` holds the bodies' kinematics after each frame of the step.

    To learn, ask for `observation="inputs"`, which is what a `Policy` sees, and `varied_starts`.
    """

    metadata = {"render_modes": episodes.RENDER_MODES}  # noqa: RUF012 - Gymnasium's convention.

    def __init__(
        self,
        scene: Scenes,
        frames: int = 6,
        max_frames: int | None = None,
        record_frames: bool = False,
        *,
        observation: str = "state",
        varied_starts: bool = False,
        weights: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        width: int = DEFAULT_WIDTH,
        height: int = DEFAULT_HEIGHT,
    ) -> None:
        self._scenes = [
            episodes.Episodes(
                Batch(each),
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
            for each in episodes.compile_scenes(scene)
        ]
        episodes.check_alike(self._scenes)
        self._episode = self._scenes[0]
        #: While it is closed, what each engine needs to open again.
        self._closed: list[tuple[Batch, Info]] = []
        #: Takes every step of this episode, if it is set.
        self.recorder: Recorder | None = None
        self.render_mode = render_mode
        self.metadata = self._episode.metadata
        self.observation_space = self._episode.observation_space
        self.action_space = self._episode.action_space

    @property
    def engine(self) -> Batch:
        """That of this episode's scene."""
        return self._episode.engine

    @property
    def record_frames(self) -> bool:
        return self._episode.record_frames

    @record_frames.setter
    def record_frames(self, value: bool) -> None:
        for scene in self._scenes:
            scene.record_frames = value

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """`options["parameters"]` changes parameters of the problem, from this episode on.

        `options["scene"]` picks this episode's scene by its place in the list.
        """
        self._reopen()
        options = episodes.known_options(options, ("parameters", "scene"))
        chosen = arguments.index("scene", options.get("scene", 0), len(self._scenes))
        parameters = options.get("parameters", {})
        episodes.check_parameters(self._scenes, parameters)
        super().reset(seed=seed)
        for scene in self._scenes:
            scene.engine.set_parameters(parameters)
        if "scene" not in options and len(self._scenes) > 1:
            chosen = int(self.np_random.integers(len(self._scenes)))
        self._episode, self.recorder = self._scenes[chosen], None
        self._episode.restart(0, seed, self.np_random)
        return self._episode.observe()[0], self._info()

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        frames = self._episode.next_frames()
        motion = self._episode.motion(action, frames)
        step = self.recorder.step if self.recorder else self.engine.step_batch
        result = step(action, int(frames[0]))
        reward, terminated = float(result.rewards[0]), bool(result.dead[0])
        truncated = bool(self._episode.truncated()[0])
        info = self._info(result.wall_frames, motion)
        return self._episode.observe()[0], reward, terminated, truncated, info

    def _info(self, wall_frames: ArrayLike = 0, motion: Floats | None = None) -> Info:
        values = self._episode.info(wall_frames, motion)
        info = {name: each.item(0) if each.ndim == 1 else each[0] for name, each in values.items()}
        if len(self._scenes) > 1:
            info["scene"] = self._scenes.index(self._episode)
        return info

    def render(self) -> NDArray[np.uint8] | None:  # type: ignore[override]  # A free type variable.
        """[height, width, 3], or None without a `render_mode`."""
        return self._episode.render()[0] if self.render_mode else None

    def close(self) -> None:
        """Frees the worlds. A reset opens it again, as Stable-Baselines3's checker expects."""
        for scene in self._scenes:
            if not scene.engine._handle.closed:
                self._closed.append((scene.engine, scene.engine.__getstate__()))
                scene.engine.close()

    def _reopen(self) -> None:
        while self._closed:
            engine, state = self._closed.pop()
            engine.__setstate__(state)


class RecordRuns(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Saves episodes of a `ControlEnv` as FOLDER/NAME_PREFIX-N.fgcrec, for the lab to open.

    `episode_trigger` takes an episode's number, from 0, and says whether to record it. What the
    engine was given is recorded, so this may wrap any other wrappers.
    """

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        folder: str | os.PathLike[str],
        episode_trigger: Callable[[int], bool] | None = None,
        name_prefix: str = "episode",
    ) -> None:
        super().__init__(env)
        if not isinstance(env.unwrapped, ControlEnv):
            raise TypeError(f"RecordRuns needs a ControlEnv, not a {type(env.unwrapped).__name__}.")
        self._inner = env.unwrapped
        self._trigger = episode_trigger
        self._prefix = Path(folder, name_prefix)
        self._episode = -1
        self._prefix.parent.mkdir(parents=True, exist_ok=True)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        self._save()
        outcome = super().reset(seed=seed, options=options)
        self._episode += 1
        if self._trigger is None or self._trigger(self._episode):
            self._inner.recorder = Recorder(self._inner.engine)
        return outcome

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, Info]:
        observation, reward, terminated, truncated, info = super().step(action)
        if terminated or truncated:
            self._save()
        return observation, reward, terminated, truncated, info

    def close(self) -> None:
        self._save()
        super().close()

    def _save(self) -> None:
        recorder = self._inner.recorder
        if recorder and recorder.frames > 1:
            recorder.save(f"{self._prefix}-{self._episode}.fgcrec")
        self._inner.recorder = None


gymnasium.register(
    "fgc_lab/Control-v0",
    entry_point=f"{__name__}:ControlEnv",
    vector_entry_point=f"{__name__}:ControlVectorEnv",
)
