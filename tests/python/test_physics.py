"""The version of the physics can be chosen, and travels with states and checkpoints."""

import pytest

from fgc_lab import ControlEngine


def test_a_state_brings_its_physics():
    with ControlEngine("racing", physics=1) as old, ControlEngine("racing") as engine:
        assert engine.physics > 1
        engine.deserialize_states(old.serialize_states())
        assert engine.physics == 1
        with pytest.raises(ValueError, match="physics"):
            engine.physics = 0


def test_a_checkpoint_resumes_with_its_physics():
    with ControlEngine("racing", physics=1) as old, ControlEngine("racing") as engine:
        old.begin_plan(walkers=16, horizon=6)
        old.advance_plan()
        engine.restore_checkpoint(old.checkpoint())
        assert engine.physics == 1
        assert engine.checkpoint()[8:12] == (1).to_bytes(4, "little")
