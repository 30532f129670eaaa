"""The ancestry of a search."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True, eq=False)
class ExplorationTree:
    """One row per node. Node 0 is the root, parents precede children, and the walkers come last."""

    #: [nodes, 5]: the node, its parent (-1 for the root), its depth, its frames, and 1 if dead.
    metadata: NDArray[np.int32]
    #: [nodes, action_dim]: the action that led from the parent.
    actions: NDArray[np.float32]
    #: [nodes, vehicles, 2]: where each vehicle arrived.
    positions: NDArray[np.float32]
    #: The reward summed from the root.
    returns: NDArray[np.float32]
    #: The .fgcs snapshot that the search began from.
    root_snapshot: bytes

    def __len__(self) -> int:
        return len(self.metadata)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a NumPy .npz archive with one array per field."""
        with open(os.fspath(path), "wb") as file:
            np.savez_compressed(
                file,
                metadata=self.metadata,
                actions=self.actions,
                positions=self.positions,
                returns=self.returns,
                root_snapshot=np.frombuffer(self.root_snapshot, np.uint8),
            )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ExplorationTree":
        with np.load(path) as saved:
            arrays = [saved[name] for name in ("metadata", "actions", "positions", "returns")]
            metadata, actions, positions, returns = arrays
            return cls(metadata, actions, positions, returns, saved["root_snapshot"].tobytes())

    def to_networkx(self) -> "networkx.DiGraph":
        """Nodes have depth, dead, positions and reward; edges have action and frames."""
        try:
            import networkx
        except ImportError as error:
            raise ImportError("to_networkx needs NetworkX: pip install networkx") from error

        graph = networkx.DiGraph()
        for node, parent, depth, frames, dead in self.metadata.tolist():
            place, reward = self.positions[node], float(self.returns[node])
            graph.add_node(node, depth=depth, dead=bool(dead), positions=place, reward=reward)
            if parent >= 0:
                graph.add_edge(parent, node, action=self.actions[node], frames=frames)
        return graph
