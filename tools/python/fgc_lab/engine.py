"""A batch of worlds that can also plan."""

import json
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _records as records
from ._native import FgcError, checked
from ._search import Search, Settings, resolve_settings
from .batch import Batch, reward_terms
from .scene import SceneSource
from .states import States
from .tree import ExplorationTree


def _copy_tuning(to: Batch, source: Batch) -> None:
    to.set_weights(source.weights)
    to.set_parameters(source.parameters)
    to.set_hint_weights(source.hint_weights)


def _problem_info(batch: Batch) -> dict[str, Any]:
    """What a checkpoint says of a scene's problem."""
    info = {
        "terms": batch.term_names[len(reward_terms()) :],
        "parameters": batch.parameters,
        "hintWeights": batch.hint_weights,
    }
    return {key: value for key, value in info.items() if value}


class ControlEngine(Batch):
    """Worlds of one scene, which all start as copies of one world seeded with `seed`.

    `scene` is a path, a preset id, JSON text, a dict or a `Scene`. An engine of one world plans
    with any built-in controller, on a batch of its own and on `threads` threads.
    """

    def __init__(
        self,
        scene: SceneSource,
        worlds: int = 1,
        threads: int = 1,
        seed: int = arguments.DEFAULT_SEED,
        physics: int | None = None,
    ) -> None:
        super().__init__(scene, worlds, threads, seed, physics)
        self._search: Search | None = None
        self._next_decision = 0
        #: What `plan` has not yet given of its last decision, by the tick at which each is due.
        self._path: dict[int, NDArray[np.float32]] = {}
        self._path_settings: Settings = {}
        self._past_work: Counter[str] = Counter()

    def close(self) -> None:
        super().close()
        if self._search:
            self._search.handle.close()

    def __getstate__(self) -> dict[str, Any]:
        with self._handle:
            return super().__getstate__() | {
                "checkpoint": self.checkpoint() if self._search else None,
                "decisions": (self._next_decision, dict(self._path), self._path_settings),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        ControlEngine.__init__(self, *state["arguments"])
        if state["checkpoint"]:
            self.restore_checkpoint(state["checkpoint"])
        self._adopt_state(state)
        self._next_decision, self._path, self._path_settings = state["decisions"]

    def reset(
        self, seed: int | None = None, world: int | None = None, varied: bool = False
    ) -> None:
        super().reset(seed, world, varied)
        self._path = {}
        self._next_decision = 0

    # ---- Planning ----

    def plan(self, **settings: Any) -> tuple[NDArray[np.float32], dict[str, float]]:
        """Searches to the end, and returns `selected_action()` and `plan_metrics()`.

        Wave Jump decides on a whole path. While the world keeps to its ticks, later calls give the
        path's other actions without a search.
        """
        with self._handle:
            tick = int(self.get_states().ticks[0])
            if tick in self._path and settings == self._path_settings:
                return self._path.pop(tick), self.plan_metrics()
            self.begin_plan(**settings)
            while not self.advance_plan():
                pass
            first, *rest = self.selected_actions()
            frames = self._current().settings["frames"]
            self._path = {tick + slot * frames: action for slot, action in enumerate(rest, 1)}
            self._path_settings = {key: settings[key] for key in settings if key != "seed"}
            return first, self.plan_metrics()

    def begin_plan(
        self, *, algorithm: str = "fmc", seed: int | None = None, **settings: Any
    ) -> None:
        """Starts a search from the world as it is. Settings left out are the scene's.

        A `seed` makes this the first decision of a run with that seed. Without one, decisions are
        counted on from the engine's seed, as in `fgc run`.
        """
        decision = self._next_decision if seed is None else 0
        seed = (
            self._seed if seed is None else arguments.integer("seed", seed, 0, arguments.MAX_SEED)
        )
        resolved = resolve_settings(self._scene, algorithm, settings)
        with self._handle:
            search = self._search
            if not search or (search.algorithm, search.settings) != (algorithm, resolved):
                search = self._new_search(algorithm, resolved)
            _copy_tuning(search.walkers, self)
            search.begin(self.serialize_states(), seed, decision)
            self._adopt(search)

    def advance_plan(self) -> bool:
        """Does a bounded amount of work, and says whether the search is over."""
        return self._current().advance()

    def selected_action(self) -> NDArray[np.float32]:
        """[action_dim]: the best answer so far."""
        action: NDArray[np.float32] = self.selected_actions()[0]
        return action

    def selected_actions(self) -> NDArray[np.float32]:
        """[count, action_dim]: all that was decided. Only Wave Jump decides on more than one."""
        return self._current().actions()

    def plan_metrics(self) -> dict[str, float]:
        """How the search stands. "frames" is how long its action should be held."""
        return self._current().metrics()

    def exploration_tree(self) -> ExplorationTree:
        """The search's ancestry. It is empty under `recording=0`, or without a Wave."""
        return self._current().tree()

    def replay_node(self, node: int) -> States:
        """Puts the world where a node of the tree is, by playing its branch from the root."""
        with self._handle as engine:
            search = self._current()
            if search.tree_size() == 0:
                raise RuntimeError("The search has no tree; a Wave with recording=1 or 2 has.")
            node = arguments.index("node", node, search.tree_size())
            self._borrowed = None
            with search.handle as planner:
                wave = self._native.fgc_planner_wave(planner)
                checked(self._native.fgc_wave_replay(wave, node, engine))
            return self.get_states()

    def _current(self) -> Search:
        with self._handle:
            if not self._search:
                raise RuntimeError("No search has begun; call begin_plan or plan first.")
            return self._search

    def _new_search(self, algorithm: str, settings: Settings) -> Search:
        if self._worlds != 1:
            raise ValueError(f"Planning needs an engine of one world; this has {self._worlds}.")
        return Search(self._scene, algorithm, settings, self._threads)

    def _adopt(self, search: Search) -> None:
        if self._search and self._search is not search:
            self._past_work.update(self._search.walkers.profile())
            del self._past_work["buffer_bytes"]
            self._search.handle.close()
        self._search = search
        self._path = {}
        self._next_decision = search.decision + 1

    # ---- Checkpoints ----

    def checkpoint(self) -> bytes:
        """The search as it stands, with its scene, root and settings: the bytes of a .fgcp file."""
        search = self._current()
        with search.handle as planner:
            info = {
                "controller": search.algorithm,
                "settings": search.settings,
                "seed": search.seed,
                "decision": search.decision,
                **_problem_info(search.walkers),
            }
            fields = {
                "scene": self._scene.text,
                "info": json.dumps(info),
                "root": np.frombuffer(search.root, np.uint8)[:, None],
                "weights": np.array([list(search.walkers.weights.values())]),
            }
            with records.new_record("PLAN", 0, 0, fields) as record:
                checked(self._native.fgc_planner_save(planner, record))
                return records.encode_checkpoint(record, search.walkers.physics)

    def restore_checkpoint(self, checkpoint: bytes) -> None:
        """Continues a search, and returns the world and the weights to its root; or, if the
        checkpoint is refused, changes nothing."""
        data = arguments.binary("checkpoint", checkpoint)
        with self._handle, records.decode_checkpoint(data) as record:
            search = self._search_in(records.read_fields(record))
            with search.handle as planner:
                checked(self._native.fgc_planner_load(planner, record))
            self.deserialize_states(search.root)
            search.walkers.physics = self.physics
            _copy_tuning(self, search.walkers)
            self._adopt(search)

    def _search_in(self, fields: records.Fields) -> Search:
        info = records.json_field(fields, "info", dict)
        algorithm, saved = str(info.get("controller")), info.get("settings", {})
        try:
            settings = resolve_settings(self._scene, algorithm, saved, recommended=False)
        except (FgcError, TypeError, AttributeError) as error:
            problem = f"Python resumes only built-in controllers, with their settings. {error}"
            raise FgcError(problem, "wrong_controller") from None
        search = self._new_search(algorithm, settings)
        search.root = fields["root"].tobytes()
        search.seed = arguments.integer("seed", info.get("seed"), 0, arguments.MAX_SEED)
        search.decision = arguments.integer("decision", info.get("decision"), 0, arguments.MAX_INT)
        weights = zip(self.term_names, fields["weights"][0].tolist(), strict=False)
        search.walkers.set_weights(dict(weights))
        search.walkers.set_parameters(dict(info.get("parameters", {})))
        search.walkers.set_hint_weights(dict(info.get("hintWeights", {})))
        return search

    def profile(self, reset: bool = False) -> dict[str, float]:
        """Counters of work and time since the last reset, the searches' included."""
        with self._handle:
            counters = self._past_work.copy()
            counters.update(super().profile(reset))
            if self._search:
                counters.update(self._search.walkers.profile(reset))
            if reset:
                self._past_work.clear()
            return dict(counters)
