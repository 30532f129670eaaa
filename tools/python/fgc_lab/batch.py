"""A batch of worlds: stepping, copying and looking at them."""

import ctypes
import itertools
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._native import FgcError, Handle, checked, library, take_json
from ._problem import ProblemCalls, set_named
from .scene import Channel, Joint, Scene, SceneSource
from .states import States

_MAX_WORLDS = 2**20
_OUTCOMES = 5
_INSPECT_COLUMNS = 8
_HASH_BYTES = 17

AnyBatch = TypeVar("AnyBatch", bound="Batch")


@cache
def reward_terms() -> tuple[str, ...]:
    """The names of the built-in reward terms. `Batch.term_names` adds a scene's own."""
    names = itertools.takewhile(bool, map(library().fgc_term_name, itertools.count()))
    return tuple(name.decode() for name in names)


class StepResult(NamedTuple):
    """What a step did to each world."""

    rewards: NDArray[np.float32]
    #: Vehicle-frames on a wall.
    wall_frames: NDArray[np.int32]
    #: Substeps in which a vehicle touched a body, counted per pair.
    collisions: NDArray[np.int32]
    #: Frames advanced: fewer than asked after a death.
    frames: NDArray[np.int32]
    dead: NDArray[np.bool_]
    #: [worlds, terms], when asked for.
    terms: NDArray[np.float32] | None


class Batch(ProblemCalls):
    """Worlds of one scene, which all start as copies of one world seeded with `seed`."""

    def __init__(
        self,
        scene: SceneSource,
        worlds: int = 1,
        threads: int = 1,
        seed: int = arguments.DEFAULT_SEED,
        physics: int | None = None,
    ) -> None:
        self._worlds = arguments.integer("worlds", worlds, 1, _MAX_WORLDS)
        self._threads = arguments.integer("threads", threads, 1, arguments.MAX_THREADS)
        self._seed = arguments.integer("seed", seed, 0, arguments.MAX_SEED)
        self._scene = Scene.of(scene)
        self._native = native = library()
        with self._scene._handle as compiled:
            pointer = native.fgc_engine_create(compiled, self._worlds, self._threads, self._seed)
        self._handle = Handle(pointer, native.fgc_engine_destroy, threaded=self._threads > 1)
        # Sizes come from C and stay private: no assignment can make a buffer too short for it.
        self._action_dim: int = native.fgc_action_size(pointer)
        self._row_words: int = native.fgc_row_words(pointer)
        self._observation_dim: int = native.fgc_observation_size(pointer)
        self._input_names = tuple(
            native.fgc_input_name(pointer, index).decode()
            for index in range(native.fgc_input_count(pointer))
        )
        self._term_count: int = native.fgc_term_count(pointer)
        self._borrowed: NDArray[np.uint32] | None = None
        # The engine keeps times only once it has been asked for them.
        take_json(native.fgc_profile(pointer, True))
        if physics is not None:
            self.physics = physics

    def close(self) -> None:
        """Frees the worlds and stops the threads. Arrays that were handed out stay valid."""
        self._handle.close()

    def __enter__(self: AnyBatch) -> AnyBatch:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has worlds and threads of its own, and goes on exactly as this would."""
        with self._handle:
            return {
                "arguments": (self._scene, self._worlds, self._threads, self._seed),
                "snapshot": self.serialize_states(),
                "weights": self.weights,
                "hint_weights": self.hint_weights,
                "parameters": [self.get_parameters(world) for world in range(self._worlds)],
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Batch.__init__(self, *state["arguments"])
        self._adopt_state(state)

    def _adopt_state(self, state: dict[str, Any]) -> None:
        self.deserialize_states(state["snapshot"])
        self.set_weights(state["weights"])
        self.set_hint_weights(state["hint_weights"])
        for world, parameters in enumerate(state["parameters"]):
            self.set_parameters(parameters, world)

    @property
    def physics(self) -> int:
        """The version of the physics: the newest, unless it is set or a snapshot brings its own."""
        with self._handle as engine:
            return int(self._native.fgc_engine_physics(engine))

    @physics.setter
    def physics(self, version: int) -> None:
        version = arguments.integer("physics", version, 1, self._native.fgc_physics_version())
        with self._handle as engine:
            checked(self._native.fgc_set_physics(engine, version))

    # ---- Shape ----

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def worlds(self) -> int:
        return self._worlds

    @property
    def seed(self) -> int:
        """The one that it was made with."""
        return self._seed

    @property
    def action_dim(self) -> int:
        return self._action_dim

    @property
    def observation_dim(self) -> int:
        return self._observation_dim

    @property
    def input_names(self) -> tuple[str, ...]:
        """In the order of `inputs()`."""
        return self._input_names

    @property
    def channels(self) -> list[Channel]:
        return [channel.copy() for channel in self._scene.channels]

    @property
    def joints(self) -> list[Joint]:
        return [joint.copy() for joint in self._scene.joints]

    @property
    def term_names(self) -> tuple[str, ...]:
        """The reward terms, in the order of `StepResult.terms`."""
        return tuple(term["name"] for term in self._scene.terms)

    @property
    def action_low(self) -> NDArray[np.float32]:
        return np.array([channel["low"] for channel in self._scene.channels], np.float32)

    @property
    def action_high(self) -> NDArray[np.float32]:
        return np.array([channel["high"] for channel in self._scene.channels], np.float32)

    def neutral_action(self) -> NDArray[np.float32]:
        """[worlds, action_dim]: each channel at rest."""
        rest = np.array([channel["rest"] for channel in self._scene.channels], np.float32)
        return np.tile(rest, (self._worlds, 1))

    # ---- Stepping ----

    def step_batch(self, actions: ArrayLike, dt: ArrayLike = 1, terms: bool = False) -> StepResult:
        """Holds `actions`, [worlds, action_dim], for `dt` frames: one count, or one per world."""
        values = arguments.floats("actions", actions, (self._worlds, self._action_dim))
        if isinstance(dt, int) or np.ndim(dt) == 0:
            frames, counts = arguments.integer("dt", dt, 0, arguments.MAX_STEP_FRAMES), None
        else:
            frames, counts = (
                0,
                arguments.integers("dt", dt, self._worlds, arguments.MAX_STEP_FRAMES),
            )
        request = (values.ctypes.data, frames, None if counts is None else counts.ctypes.data)
        shares = np.empty((self._worlds, self._term_count), np.float32) if terms else None
        with self._handle as engine:
            self._borrowed = None
            if shares is None:
                checked(self._native.fgc_step(engine, *request))
            else:
                checked(self._native.fgc_step_with_terms(engine, *request, shares.ctypes.data))
            return self._outcomes(engine, shares)

    def _outcomes(self, engine: int, shares: NDArray[np.float32] | None = None) -> StepResult:
        outcomes = np.empty((_OUTCOMES, self._worlds), np.int32)
        ctypes.memmove(outcomes.ctypes.data, self._native.fgc_outcomes(engine), outcomes.nbytes)
        rewards, dead = outcomes[0].view(np.float32), outcomes[4].astype(np.bool_)
        return StepResult(rewards, outcomes[1], outcomes[2], outcomes[3], dead, shares)

    def reset(
        self, seed: int | None = None, world: int | None = None, varied: bool = False
    ) -> None:
        """Puts one world, or all, back at the start, seeded with `seed` or the engine's own.

        If `varied`, the seed also moves a start that the scene leaves fixed, as in training.
        """
        seed = arguments.integer(
            "seed", self._seed if seed is None else seed, 0, arguments.MAX_SEED
        )
        chosen = range(self._worlds) if world is None else [self._world(world)]
        reset = self._native.fgc_reset_varied if varied else self._native.fgc_reset
        with self._handle as engine:
            self._borrowed = None
            for index in chosen:
                checked(reset(engine, index, seed))

    @property
    def weights(self) -> dict[str, float]:
        """The weight of each reward term."""
        with self._handle as engine:
            weight = self._native.fgc_weight
            return {name: weight(engine, term) for term, name in enumerate(self.term_names)}

    def set_weights(self, weights: Mapping[str, float]) -> None:
        """Changes the named weights, all or none."""
        with self._handle as engine:
            write = self._native.fgc_set_weight
            set_named("terms", self.weights, weights, lambda term, x: write(engine, term, x))

    # ---- States ----

    def get_states(self, out: NDArray[np.uint32] | None = None, copy: bool = True) -> States:
        """The worlds as they are now: in a new array, in `out`, or borrowed.

        Borrowed states (`copy=False`) are read-only, and share one array until the worlds change.
        They keep their values after that, and after the engine closes.
        """
        shape = (self._worlds, self._row_words)
        if not copy:
            if out is not None:
                raise ValueError("Borrowed states cannot be written to `out`.")
            return States(self._borrow().view(), self._scene)
        rows = np.empty(shape, np.uint32) if out is None else arguments.words("out", out, shape)
        if not rows.flags.carray:
            raise ValueError("out must be writable, aligned and C-contiguous.")
        with self._handle as engine:
            checked(self._native.fgc_get_rows(engine, 0, self._worlds, rows.ctypes.data))
        return States(rows, self._scene)

    def _borrow(self) -> NDArray[np.uint32]:
        with self._handle:
            if self._borrowed is None:
                self._borrowed = self.get_states().data
                self._borrowed.flags.writeable = False
            return self._borrowed

    def set_states(self, states: States | NDArray[np.uint32]) -> None:
        """Replaces every world, or none if a row is one that no world could have."""
        if isinstance(states, States):
            if states.scene.identity != self._scene.identity:
                raise ValueError("These states belong to another scene.")
            states = states.data
        rows = np.ascontiguousarray(
            arguments.words("states", states, (self._worlds, self._row_words))
        )
        with self._handle as engine:
            self._borrowed = None
            checked(self._native.fgc_set_rows(engine, 0, self._worlds, rows.ctypes.data))

    def set_joints(self, joints: Mapping[str, ArrayLike], world: int | None = None) -> None:
        """Gives the named joints their (q, v), in one world or in all, and the bodies follow.

        For all worlds, a joint may instead take [worlds, 2]. Either every value is set, or none.
        """
        if not isinstance(joints, Mapping):
            raise TypeError(f"joints must map names to (q, v), not be a {type(joints).__name__}.")
        chosen = list(range(self._worlds)) if world is None else [self._world(world)]
        with self._handle as engine:
            before = self.get_states()
            states = self._with_joints(before.joints[chosen], joints)
            self._borrowed = None
            try:
                for index, state in zip(chosen, states, strict=True):
                    checked(self._native.fgc_set_joints(engine, index, state.ctypes.data))
            except FgcError:
                self.set_states(before)
                raise

    def _with_joints(
        self, states: NDArray[np.float32], joints: Mapping[str, ArrayLike]
    ) -> NDArray[np.float32]:
        names = [joint["name"] for joint in self._scene.joints]
        for name, state in joints.items():
            if name not in names:
                known = ", ".join(names) or "none"
                raise FgcError(f"There is no joint {name!r}; this scene has {known}.", "bad_joint")
            shape = (2,) if np.ndim(state) < 2 else (len(states), 2)
            states[:, names.index(name)] = arguments.floats(f"The (q, v) of {name}", state, shape)
        return np.ascontiguousarray(states)

    def gather_states(self, indices: ArrayLike) -> None:
        """World i becomes what world `indices[i]` was, for all i at once."""
        sources = arguments.integers("indices", indices, self._worlds, self._worlds - 1, IndexError)
        with self._handle as engine:
            self._borrowed = None
            checked(self._native.fgc_gather(engine, sources.ctypes.data))

    def serialize_states(self, world: int | None = None) -> bytes:
        """A .fgcs snapshot of every world, or of one."""
        first, count = (0, self._worlds) if world is None else (self._world(world), 1)
        with self._handle as engine:
            snapshot = ctypes.create_string_buffer(self._native.fgc_snapshot_size(engine, count))
            checked(self._native.fgc_snapshot(engine, first, count, snapshot))
        return snapshot.raw

    def deserialize_states(self, snapshot: bytes) -> None:
        """Restores a snapshot of this scene and this many worlds, or changes nothing."""
        data = arguments.binary("snapshot", snapshot)
        with self._handle as engine:
            self._borrowed = None
            checked(self._native.fgc_restore(engine, data, len(data)))

    # ---- Looking ----

    def hash(self, world: int = 0) -> str:
        """Equal worlds have equal hashes, on every build."""
        text = ctypes.create_string_buffer(_HASH_BYTES)
        with self._handle as engine:
            checked(self._native.fgc_hash(engine, self._world(world), text))
        return text.value.decode()

    def observe(self) -> NDArray[np.float32]:
        """[worlds, observation_dim]"""
        observations = np.empty((self._worlds, self._observation_dim), np.float32)
        with self._handle as engine:
            self._native.fgc_observe(engine, observations.ctypes.data)
        return observations

    def inputs(self) -> NDArray[np.float32]:
        """[worlds, inputs]: what a policy sees.

        That is the problem's `observe`, or else the sensors and each vehicle's own point of view.
        """
        inputs = np.empty((self._worlds, len(self._input_names)), np.float32)
        with self._handle as engine:
            self._native.fgc_read_inputs(engine, inputs.ctypes.data)
        return inputs

    def inspect(self, action: ArrayLike | None = None, world: int = 0) -> NDArray[np.float32]:
        """What acts on a world under its action (or its row of a batch), without advancing it.

        The columns are kind, body_a, body_b, x, y, vector_x, vector_y and magnitude. Kinds 0, 1 and
        2 are a force, a contact and a tether.
        """
        world = self._world(world)
        given = np.asarray(self.neutral_action() if action is None else action)
        own = given[world] if given.shape == (self._worlds, self._action_dim) else given
        values = arguments.floats("action", own, (self._action_dim,))
        with self._handle as engine:
            request = (engine, world, values.ctypes.data)
            count = checked(self._native.fgc_inspect(*request, None, 0))
            lines = np.empty((count, _INSPECT_COLUMNS), np.float32)
            checked(self._native.fgc_inspect(*request, lines.ctypes.data, count))
        return lines

    def profile(self, reset: bool = False) -> dict[str, float]:
        """Counters of work and time since the last reset."""
        with self._handle as engine:
            counters = take_json(self._native.fgc_profile(engine, bool(reset)))
        return {re.sub("(?=[A-Z])", "_", name).lower(): value for name, value in counters.items()}
