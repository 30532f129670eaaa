"""The FGC Lab engine: batches of worlds as NumPy arrays. docs/look-up/python.md is the guide."""

from typing import TYPE_CHECKING, Any

from ._native import FgcError
from .batch import StepResult, reward_terms
from .engine import ControlEngine
from .policy import Policy
from .recorder import Recorder
from .recording import Recording, read_editions, read_recording
from .render import Renderer
from .scene import Scene, SceneWarning, presets
from .states import States
from .training import Training
from .tree import ExplorationTree

if TYPE_CHECKING:
    from .env import ControlEnv as ControlEnv
    from .env import ControlVectorEnv as ControlVectorEnv
    from .env import RecordRuns as RecordRuns

__all__ = [
    "ControlEngine",
    "ExplorationTree",
    "FgcError",
    "Policy",
    "Recorder",
    "Recording",
    "Renderer",
    "Scene",
    "SceneWarning",
    "States",
    "StepResult",
    "Training",
    "presets",
    "read_editions",
    "read_recording",
    "reward_terms",
]


def __getattr__(name: str) -> Any:
    """Imports the environments only on request, because Gymnasium is optional."""
    if name not in ("ControlEnv", "ControlVectorEnv", "RecordRuns"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import env

    return getattr(env, name)
