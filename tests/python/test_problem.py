"""A scene that states its own problem."""

import numpy as np
import pytest

from fgc_lab import (
    ControlEngine,
    ControlEnv,
    ControlVectorEnv,
    FgcError,
    read_editions,
    read_recording,
)
from support import PROJECT

PUCK = {
    "size": [40, 10],
    "bodies": [
        {"name": "puck", "position": [5, 5], "controlled": True, "actuator": {"kind": "holonomic"}}
    ],
    "problem": {
        "parameters": {"mark": {"value": 8, "range": [2, 38]}},
        "variables": {"age": {"next": "age + 1"}},
        "terms": {"near": {"cost": "abs(puck.x - mark)", "weight": 0.5}},
        "hints": {"calm": {"cost": "puck.speed", "weight": 0.125}},
        "fail": {"far": "mark > 30"},
        "goal": {"when": "abs(puck.x - mark) < 0.5"},
        "observe": {"ahead": "mark - puck.x"},
    },
}


def test_each_world_has_its_own_parameters_terms_goal_and_failure():
    with ControlEngine(PUCK, worlds=3) as engine:
        engine.set_parameters({"mark": 5}, world=1)
        engine.set_parameters({"mark": 35}, world=2)
        engine.set_weights({"near": 2})
        result = engine.step_batch(engine.neutral_action(), terms=True)
        assert result.terms[:2, engine.term_names.index("near")].tolist() == [-6, 0]
        states = engine.get_states()
        assert states.variables["age"][0] == 1
        assert states.goal_met.tolist() == [False, True, False]
        assert states.failures == [None, None, "far"]
        assert engine.evaluate("2 * mark", world=1) == 10
        for wrong in ({"mark": 1, "marc": 1}, {"mark": 1e39}):
            with pytest.raises(ValueError, match=r"mar[ck]"):
                engine.set_parameters(wrong)
        assert engine.parameters == {"mark": 8}


def test_a_search_obeys_the_parameters_and_a_checkpoint_keeps_them():
    with ControlEngine(PUCK) as engine, ControlEngine(PUCK) as other:
        engine.set_parameters({"mark": 2})
        engine.set_hint_weights({"calm": 0})
        for _ in range(6):
            action, metrics = engine.plan(walkers=32, horizon=6)
            engine.step_batch(action, metrics["frames"])
        assert engine.get_states().kinematics[0, 0, 0] < 4.9
        other.restore_checkpoint(engine.checkpoint())
        assert (other.parameters, other.hint_weights) == ({"mark": 2}, {"calm": 0})


def test_the_environments_observe_and_report_what_the_problem_says():
    with ControlEnv(PUCK) as env:
        observation, _ = env.reset(seed=1, options={"parameters": {"mark": 5.25}})
        assert observation.tolist() == [0.25]
        info = env.step(np.zeros(3, np.float32))[-1]
        assert (info["is_success"], info["variable_age"], info["failure"]) == (True, 6, None)
    envs = ControlVectorEnv(PUCK, num_envs=2)
    observations, _ = envs.reset(seed=1, options={"parameters": {"mark": [6, 35]}})
    assert observations.tolist() == [[1], [30]]
    _, _, terminated, _, infos = envs.step(np.zeros((2, 3), np.float32))
    assert (terminated.tolist(), infos["failure"].tolist()) == ([False, True], [None, "far"])
    envs.close()


def test_an_edited_run_is_read_an_edition_at_a_time():
    path = PROJECT / "tests/fixtures/formats/v2/edited.fgcrec"
    first, wider, narrower = read_editions(path)
    assert [(each.first, len(each)) for each in (first, wider, narrower)] == [
        (0, 101),
        (101, 161),
        (262, 21),
    ]
    assert first.parameters["mark"][[50, 51]].tolist() == pytest.approx([8, 7.1])
    assert wider.terms[-1, wider.info["terms"].index("toll")] == -6
    assert wider.weights[:, [0, -2]].tolist() == [[101, 1], [102, 3]]
    assert narrower.states.variables["age"].tolist() == list(range(260, 281))
    with pytest.raises(FgcError, match="read_editions"):
        read_recording(path)


def test_sensors_are_read_by_name_and_their_delay_is_in_the_row():
    sensors = [{"name": "now", "count": 1, "range": 50}]
    sensors.append({**sensors[0], "name": "late", "delay": 2})
    scene = {
        "size": PUCK["size"],
        "bodies": [{**PUCK["bodies"][0], "velocity": [6, 0], "sensors": sensors}],
    }
    with ControlEngine(scene) as engine, ControlEngine(scene) as other:
        engine.step_batch(engine.neutral_action(), 3)
        earlier = engine.readings()[0]
        engine.step_batch(engine.neutral_action(), 2)
        other.deserialize_states(engine.serialize_states())
        now, late, *_ = other.readings()
        assert late == earlier
        assert now["ray1"] < late["ray1"] < 35
        assert other.evaluate("late.ray1") == late["ray1"]
        assert "vehicle.late.ray1" in other.input_names
