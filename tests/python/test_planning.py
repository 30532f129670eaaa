import copy

import networkx
import numpy as np
import pytest

from fgc_lab import ControlEngine, ExplorationTree, FgcError
from support import FIELD

SEARCH = {"walkers": 24, "horizon": 5, "frames": 3, "seed": 3}


def finish(engine):
    while not engine.advance_plan():
        pass
    return engine.selected_action().tolist(), engine.exploration_tree().returns.tolist()


def test_a_plan_depends_on_its_seed_and_not_on_threads(single):
    before = single.hash()
    action, metrics = single.plan(**SEARCH)
    assert single.hash() == before
    assert metrics["iterations"] == 5
    with ControlEngine(FIELD, threads=3) as threaded:
        assert threaded.plan(**SEARCH)[0].tolist() == action.tolist()
    assert single.plan(**SEARCH)[0].tolist() == action.tolist()
    assert single.plan(**SEARCH | {"seed": 4})[0].tolist() != action.tolist()


def test_a_checkpoint_continues_in_another_engine(single):
    single.step_batch([1, 0, 0], 9)
    single.set_weights({"pickup": 3})
    single.begin_plan(**SEARCH, elites=2, selection="best")
    single.advance_plan()
    checkpoint = single.checkpoint()
    with ControlEngine(FIELD, seed=99) as other:
        other.restore_checkpoint(checkpoint)
        assert (other.hash(), other.weights) == (single.hash(), single.weights)
        assert finish(other) == finish(single)


def test_a_refused_checkpoint_changes_nothing(single):
    with ControlEngine({**FIELD, "size": [11, 10]}) as other:
        other.begin_plan(**SEARCH)
        foreign = other.checkpoint()
    single.plan(**SEARCH)
    before = single.checkpoint()
    for checkpoint in (foreign, before[:-40], single.serialize_states()):
        with pytest.raises(FgcError):
            single.restore_checkpoint(checkpoint)
        assert single.checkpoint() == before


def test_every_node_replays_to_where_the_tree_says(single):
    single.plan(**SEARCH, recording=2)
    tree = single.exploration_tree()
    assert len(tree) == 1 + 24 * 5
    for node, _, depth, _, _ in tree.metadata:
        states = single.replay_node(node)
        assert states.ticks.tolist() == [3 * depth]
        assert states.kinematics[0, :1, :2].tolist() == tree.positions[node].tolist()
    with pytest.raises(IndexError):
        single.replay_node(len(tree))


def test_a_tree_saves_and_becomes_a_graph(single, tmp_path):
    single.plan(**SEARCH)
    tree = single.exploration_tree()
    tree.save(tmp_path / "tree.npz")
    loaded = ExplorationTree.load(tmp_path / "tree.npz")
    assert loaded.root_snapshot == single.serialize_states()
    assert np.array_equal(loaded.metadata, tree.metadata)

    graph = loaded.to_networkx()
    assert networkx.is_arborescence(graph)
    leaf, reward = len(tree) - 1, 0
    for edge in networkx.utils.pairwise(networkx.shortest_path(graph, 0, leaf)):
        reward += single.step_batch(graph.edges[edge]["action"], graph.edges[edge]["frames"])[0][0]
    assert reward == pytest.approx(graph.nodes[leaf]["reward"])


def test_without_recording_the_tree_is_empty(single):
    single.plan(**SEARCH, recording=0)
    assert len(single.exploration_tree()) == 0
    with pytest.raises(RuntimeError, match="recording"):
        single.replay_node(0)


def test_the_profile_includes_every_search(single):
    single.plan(**SEARCH)
    single.plan(**SEARCH | {"walkers": 8})
    counters = single.profile(reset=True)
    assert (counters["world_frames"], counters["plan_iterations"]) == ((24 + 8) * 5 * 3, 10)
    assert single.profile()["plan_iterations"] == 0


@pytest.mark.parametrize(
    ("settings", "kind", "message"),
    [
        ({"walker": 8}, TypeError, 'no setting "walker"'),
        ({"walkers": 0}, ValueError, "walkers is 0"),
        ({"horizon": 2.5}, TypeError, "horizon"),
        ({"noise": float("nan")}, FgcError, "noise"),
        ({"selection": "worst"}, ValueError, "'mean' or 'best'"),
    ],
)
def test_a_bad_setting_is_named(single, settings, kind, message):
    with pytest.raises(kind, match=message):
        single.plan(**settings)


@pytest.mark.parametrize("algorithm", ["icem", "wave-jump"])
def test_a_copy_of_an_engine_plans_as_the_original_does(single, algorithm):
    def play(engine):
        action, metrics = engine.plan(algorithm=algorithm, walkers=16, horizon=4)
        engine.step_batch(action, metrics["frames"])
        return engine.hash()

    play(single)
    twin = copy.deepcopy(single)
    assert [play(single) for _ in range(6)] == [play(twin) for _ in range(6)]
