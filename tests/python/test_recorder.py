import gymnasium
import numpy as np
import pytest

from fgc_lab import ControlEngine, ControlEnv, Recorder, RecordRuns, read_recording
from support import DEADLY_FIELD, FIELD, fgc, random_actions

TUNABLE = {
    **FIELD,
    "problem": {"parameters": {"mark": {"value": 8}}, "terms": {"m": {"reward": "mark"}}},
}


def test_a_run_with_cuts_and_new_weights_and_parameters_verifies(tmp_path):
    path = tmp_path / "run.fgcrec"
    engine, plain = ControlEngine(TUNABLE), ControlEngine(TUNABLE)
    recorder = Recorder(engine)
    changes = [
        lambda each: None,
        lambda each: each.set_weights({"m": 3}),
        lambda each: each.set_parameters({"mark": 2}),
        lambda each: each.reset(seed=5),
    ]
    for seed, change in enumerate(changes):
        change(engine)
        change(plain)
        action = random_actions(engine, seed)
        assert recorder.step(action, 85).rewards == plain.step_batch(action, 85).rewards
        recorder.save(path)
    assert plain.hash() in fgc("verify", path)
    run = read_recording(path)
    assert np.flatnonzero(run.cuts).tolist() == [0, 256] == [event["frame"] for event in run.events]
    assert run.terms[[85, 86, 171], -1].tolist() == [8, 24, 6]


def test_a_refused_step_or_save_loses_nothing(single, tmp_path):
    recorder = Recorder(single)
    with pytest.raises(ValueError, match="finite"):
        recorder.step([np.nan, 0, 0], 3)
    with pytest.raises(FileNotFoundError, match=r"missing/run\.fgcrec"):
        recorder.save(tmp_path / "missing/run.fgcrec")
    assert recorder.frames == 1


def test_the_wrapper_saves_the_chosen_episodes_as_the_engine_played_them(tmp_path):
    scaled = gymnasium.wrappers.RescaleAction(
        ControlEnv(DEADLY_FIELD), np.float32(0), np.float32(1)
    )
    with RecordRuns(scaled, tmp_path, lambda episode: episode != 1) as env:
        for _ in range(2):
            env.reset(seed=1)
            while not env.step(np.float32([1, 0.5, 0.5]))[2]:
                pass
        died = env.unwrapped.engine.hash()
        env.reset()
        env.step(np.float32([0, 0.5, 0.5]))
    assert sorted(each.name for each in tmp_path.iterdir()) == [
        "episode-0.fgcrec",
        "episode-2.fgcrec",
    ]
    assert died in fgc("verify", tmp_path / "episode-0.fgcrec")
    assert read_recording(tmp_path / "episode-2.fgcrec").actions[1:].tolist() == [[-1, 0, 0]] * 6
