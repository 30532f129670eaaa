import gc
import json
import pickle

import numpy as np
import pytest

from fgc_lab import ControlEngine, FgcError, Scene, presets, reward_terms
from support import FIELD, hashes, random_actions


def test_every_way_to_name_a_scene_gives_the_same_one(tmp_path):
    text = json.dumps({**FIELD, "name": "Поле 🌾"}, ensure_ascii=False)
    path = tmp_path / "my field.json"
    path.write_text(text, encoding="utf-16")
    with_arrays = {**FIELD, "size": np.array([10, 10])}
    sources = [text, text.encode(), path, str(path), with_arrays, Scene(FIELD)]
    sources.append(pickle.loads(pickle.dumps(Scene(path))))
    assert {Scene(source).identity for source in sources} == {Scene(FIELD).identity}
    assert Scene(path).text == text


@pytest.mark.parametrize("preset", presets())
def test_presets_open_by_id(preset):
    with ControlEngine(preset) as engine:
        assert engine.step_batch(engine.neutral_action(), 2).frames.tolist() == [2]


def test_channels_and_their_bounds():
    with ControlEngine({"bodies": [{"position": [5, 5], "controlled": True}]}, 2) as engine:
        assert engine.channels == [
            {"body": 0, "name": "thrust", "low": 0, "high": 1, "role": "throttle", "rest": 0},
            {"body": 0, "name": "torque", "low": -1, "high": 1, "role": "turn", "rest": 0},
        ]
        assert engine.action_low.tolist() == [0, -1]
        assert engine.action_high.tolist() == [1, 1]
        assert engine.neutral_action().tolist() == [[0, 0], [0, 0]]


def test_kinematics_are_a_view_of_the_rows(batch):
    states = batch.get_states()
    assert states.kinematics.shape == (4, 2, 6)
    assert states.kinematics[3].tolist() == [[5, 4, 0, 0, 0, 0], [2, 4, 0, 0, 0, 0]]
    states.kinematics[1, 0, 1] = 6
    batch.set_states(states)
    assert batch.get_states().kinematics[:, 0, 1].tolist() == [4, 6, 4, 4]


def test_each_world_takes_its_own_frame_count(batch):
    result = batch.step_batch(random_actions(batch), [0, 1, 5, 9], terms=True)
    assert result.frames.tolist() == batch.get_states().ticks.tolist() == [0, 1, 5, 9]
    assert result.terms.sum(axis=1) == pytest.approx(result.rewards, abs=1e-3)
    pickups = batch.get_states().counters["pickups"]
    assert pickups[1] == 1
    assert result.terms[:, reward_terms().index("pickup")].tolist() == (10 * pickups).tolist()


def test_actions_may_have_any_layout_or_real_type(batch):
    actions = random_actions(batch)
    outcomes = []
    for form in (actions, np.asfortranarray(actions), actions.astype(">f8"), actions.tolist()):
        batch.reset()
        batch.step_batch(form, np.int64(6))
        outcomes.append(hashes(batch))
    assert outcomes == [outcomes[0]] * 4
    assert len(set(outcomes[0])) == 4


def test_gather_is_simultaneous(batch):
    batch.step_batch(random_actions(batch), 6)
    before = hashes(batch)
    batch.gather_states([2, 2, 0, 1])
    assert hashes(batch) == [before[2], before[2], before[0], before[1]]


def test_states_and_snapshots_restore(batch):
    batch.step_batch(random_actions(batch), 6)
    before, states, snapshot = hashes(batch), batch.get_states(), batch.serialize_states()
    for restore, saved in ((batch.set_states, states), (batch.deserialize_states, snapshot)):
        batch.step_batch(random_actions(batch), 6)
        assert hashes(batch) != before
        restore(saved)
        assert hashes(batch) == before


def test_out_is_filled_in_place(batch):
    out = np.zeros_like(batch.get_states().data)
    assert batch.get_states(out=out).data is out
    assert np.array_equal(out, batch.get_states().data)


def test_a_borrowed_view_is_shared_read_only_and_outlives_the_engine():
    engine = ControlEngine(FIELD, worlds=2)
    borrowed, owned = engine.get_states(copy=False), engine.get_states()
    assert np.shares_memory(borrowed.data, engine.get_states(copy=False).data)
    with pytest.raises(ValueError, match="read-only"):
        borrowed.kinematics[0, 0, 0] = 1
    engine.step_batch(random_actions(engine), 6)
    assert engine.get_states(copy=False).ticks.tolist() == [6, 6]
    engine.close()
    del engine
    gc.collect()
    assert np.array_equal(borrowed.data, owned.data)


def test_weights_change_all_or_none(batch):
    before = batch.weights
    with pytest.raises(FgcError):
        batch.set_weights({"progress": 3, "gate": -1})
    assert batch.weights == before
    batch.set_weights(dict.fromkeys(reward_terms(), 0) | {"pickup": 2})
    assert batch.step_batch(batch.neutral_action()).rewards.tolist() == [2] * 4


def test_inspect_reports_forces_and_tethers_without_advancing(batch):
    before = hashes(batch)
    actions = batch.neutral_action()
    actions[0, 0] = 0.5
    lines = batch.inspect(actions)
    force = lines[(lines[:, 0] == 0) & (lines[:, 1] == 0)][0]
    assert force[3:].tolist() == pytest.approx([5, 4, 6, 0, 6])
    assert lines[lines[:, 0] == 2][:, 1:3].tolist() == [[0, 1]]
    assert np.array_equal(lines, batch.inspect(actions[0]))
    assert hashes(batch) == before


def test_profile_counts_and_resets(batch):
    batch.step_batch(batch.neutral_action(), 6)
    counters = batch.profile(reset=True)
    assert (counters["world_frames"], counters["step_calls"]) == (24, 1)
    assert counters["step_ms"] > 0
    assert batch.profile()["world_frames"] == 0
