"""The engine's own trainer, as in `fgc train`."""

import ctypes
from contextlib import ExitStack
from typing import Any

from . import _arguments as arguments
from ._native import Handle, checked, library, take_json, take_text
from ._search import encode_settings
from .batch import Batch
from .policy import Policy, PolicySource
from .scene import SceneSource

_DONE = 1


class Training:
    """Trains one policy on a scene, or a list of them. An engine in place of a scene brings its
    weights and parameters.

    `saved` is a policy to go on from. One from `policy(resumable=True)` brings its seed and
    settings, and goes on as if it had never stopped. Other keyword arguments are settings.
    """

    def __init__(
        self,
        scenes: "SceneSource | Batch | list[Any] | tuple[SceneSource | Batch, ...]",
        *,
        seed: int = arguments.DEFAULT_SEED,
        threads: int = 1,
        saved: "PolicySource | None" = None,
        **settings: Any,
    ) -> None:
        listed = scenes if isinstance(scenes, list | tuple) else [scenes]
        engines = [each if isinstance(each, Batch) else Batch(each) for each in listed]
        request = (
            encode_settings(settings),
            None if saved is None else Policy(saved).text.encode(),
            arguments.integer("seed", seed, 0, arguments.MAX_SEED),
            arguments.integer("threads", threads, 1, arguments.MAX_THREADS),
        )
        native = library()
        with ExitStack() as held:
            pointers = [held.enter_context(engine._handle) for engine in engines]
            models = (ctypes.c_void_p * len(engines))(*pointers)
            pointer = native.fgc_training_create(models, len(engines), *request)
        self._handle = Handle(pointer, native.fgc_training_destroy, threaded=threads > 1)

    def advance(self) -> bool:
        """Does a little work, and says whether training is over."""
        with self._handle as training:
            return checked(library().fgc_training_advance(training)) == _DONE

    def run(self) -> Policy:
        """Trains to the end. After Ctrl+C it can be called again."""
        while not self.advance():
            pass
        return self.policy()

    def progress(self) -> dict[str, Any]:
        """seed, settings, generation, frames, score, reward, and a curve of the last three."""
        with self._handle as training:
            progress: dict[str, Any] = take_json(library().fgc_training_progress(training))
        return progress

    def policy(self, resumable: bool = False) -> Policy:
        """As of the last whole generation."""
        with self._handle as training:
            return Policy(take_text(library().fgc_training_policy(training, bool(resumable))))

    def close(self) -> None:
        self._handle.close()

    def __enter__(self) -> "Training":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
