"""Joints are read and set by name, and the bodies follow."""

import numpy as np
import pytest

from fgc_lab import ControlEngine, ControlEnv, FgcError

CART_POLE = {
    "origin": [-3, 0],
    "size": [6, 4],
    "environment": {"flight": True},
    "bodies": [
        {"name": "cart", "position": [0, 2], "shapes": [{"kind": "box"}]},
        {"name": "pole", "position": [1, 2], "shapes": [{"kind": "capsule"}]},
    ],
    "joints": [
        {"name": "rail", "kind": "slider", "body": "cart", "motor": {"gear": 10}},
        {"name": "hinge", "body": "pole", "parent": "cart", "anchor": [-1, 0]},
    ],
}


def test_bodies_follow_the_joints_of_one_world_or_of_each():
    with ControlEngine(CART_POLE, worlds=2) as engine:
        assert [(each["name"], each["kind"]) for each in engine.joints] == [
            ("rail", "slider"),
            ("hinge", "hinge"),
        ]
        engine.get_states(copy=False)
        engine.set_joints({"rail": [[0.5, 0], [-1, 0]]})
        engine.set_joints({"hinge": (np.pi / 2, 2)}, world=1)
        states = engine.get_states(copy=False)
        assert np.allclose(states.joints, [[[0.5, 0], [0, 0]], [[-1, 0], [np.pi / 2, 2]]])
        assert np.allclose(states.kinematics[:, 1, :3], [[1.5, 2, 0], [-1, 3, -2]], atol=1e-5)


@pytest.mark.parametrize(
    ("joints", "error", "words"),
    [
        ({"rail": (1, 0), "elbow": (0, 0)}, FgcError, "this scene has rail, hinge"),
        ({"rail": [[1, 0], [np.nan, 0]]}, FgcError, '"rail" cannot have'),
        ({"rail": 1}, ValueError, "of rail"),
        ([1, 0], TypeError, "map names"),
    ],
)
def test_a_refusal_changes_no_world(joints, error, words):
    with ControlEngine(CART_POLE, worlds=2) as engine:
        before = engine.serialize_states()
        with pytest.raises(error, match=words):
            engine.set_joints(joints)
        assert engine.serialize_states() == before


def test_a_scene_without_joints_has_none():
    with ControlEngine("racing") as engine:
        assert engine.get_states().joints.shape == (1, 0, 2)
        engine.set_joints({})


def test_an_environment_drives_the_motors_and_observes_the_joints():
    env = ControlEnv(CART_POLE)
    first, _ = env.reset(seed=1)
    later, *_ = env.step(np.ones(1, np.float32))
    env.close()
    assert env.action_space.shape == (1,)
    assert not np.array_equal(first, later)
