"""Python against the WebAssembly build: the same hashes, and each other's files."""

import json

import numpy as np
import pytest

from fgc_lab import ControlEngine, FgcError, presets, read_recording
from support import fgc, hashes, javascript, random_actions


def test_stepping_gives_the_hashes_and_the_snapshot_of_webassembly():
    with ControlEngine("harvest", worlds=5, threads=2, seed=3) as engine:
        steps = [random_actions(engine, seed) for seed in range(12)]
        for actions in steps:
            engine.step_batch(actions, 25)
        theirs = javascript(
            """
            const engine = await fgc.createEngine(given.scene, { worlds: 5, seed: 3 });
            for (const actions of given.steps) engine.step(Float32Array.from(actions), 25);
            const hashes = [0, 1, 2, 3, 4].map((world) => engine.hash(world));
            return { hashes, snapshot: [...engine.snapshot()], bodies: engine.world(4).bodies };
            """,
            scene=engine.scene.text,
            steps=[actions.ravel().tolist() for actions in steps],
        )
        assert theirs["hashes"] == hashes(engine)
        assert bytes(theirs["snapshot"]) == engine.serialize_states()
        assert theirs["bodies"] == engine.get_states().kinematics[4].tolist()


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    """What `fgc run` printed and recorded for 300 frames of FMC."""
    path = tmp_path_factory.mktemp("run") / "run.fgcrec"
    options = ["--controller", "fmc", "--set", "walkers=16", "--set", "frames=6", "--seed", 5]
    return json.loads(
        fgc("run", "racing", *options, "--frames", 300, "--record", path, "--json")
    ), path


def test_a_planned_run_gives_the_hash_of_the_command(planned):
    with ControlEngine(presets()["racing"], seed=5) as engine:
        for _ in range(50):
            engine.step_batch(engine.plan(walkers=16, frames=6)[0], 6)
        assert engine.hash() == planned[0]["hash"]


def test_every_controller_gives_the_hash_of_webassembly_and_again_after_a_reset():
    settings = {"walkers": 12, "horizon": 5, "frames": 4}
    theirs = javascript(
        """
        const options = { ...given, seed: 5, maxFrames: 60 };
        const play = async ({ id }) => [id, await fgc.runEpisode({ ...options, algorithm: id })];
        const controllers = fgc.listControllers().filter(({ id }) => id !== "policy");
        const runs = await Promise.all(controllers.map(play));
        return Object.fromEntries(runs.map(([id, { hash }]) => [id, hash]));
        """,
        scene=presets()["racing"].read_text(),
        settings=settings,
    )
    assert len(theirs) >= 9
    with ControlEngine("racing", seed=5) as engine:
        for algorithm in sorted([*theirs, *theirs]):
            engine.reset()
            for _ in range(15):
                engine.step_batch(engine.plan(algorithm=algorithm, **settings)[0], 4)
            assert engine.hash() == theirs[algorithm], algorithm


def test_a_recording_opens_as_arrays_that_replay(planned):
    report, path = planned
    run = read_recording(path)
    assert (len(run), run.info["controller"], run.info["seed"]) == (301, "fmc", 5)
    assert np.flatnonzero(run.cuts).tolist() == [0]
    assert run.decisions[[0, 1, 300]].tolist() == [-1, 0, 49]
    assert run.rewards.sum() == pytest.approx(report["reward"], abs=1e-2)
    with ControlEngine(run.scene, worlds=300) as engine:
        engine.set_states(run.states[:-1])
        engine.step_batch(run.actions[1:])
        assert np.array_equal(engine.get_states().data, run.states.data[1:])
        assert engine.hash(299) == report["hash"]
        assert run.weights.tolist() == [[0, *engine.weights.values()]]


def test_a_cut_recording_is_refused(planned, tmp_path):
    (tmp_path / "cut.fgcrec").write_bytes(planned[1].read_bytes()[:-100])
    with pytest.raises(FgcError):
        read_recording(tmp_path / "cut.fgcrec")


def test_checkpoints_cross_both_ways():
    with ControlEngine("harvest", seed=2) as engine:
        engine.begin_plan(walkers=16, horizon=6)
        engine.advance_plan()
        theirs = javascript(
            """
            const module = await fgc.loadModule();
            const files = await import("./web/recording/checkpoint.js");
            const saved = files.decodeCheckpoint(module, Uint8Array.from(given.checkpoint));
            const episode = fgc.Episode.resume(module, saved);
            episode.advance();
            const later = files.encodeCheckpoint(module, { ...saved, ...episode.checkpoint() });
            while (episode.actions.length === 0) episode.advance();
            return { later: [...later], action: [...episode.actions[0].action] };
            """,
            checkpoint=list(engine.checkpoint()),
        )
        engine.restore_checkpoint(bytes(theirs["later"]))
        assert engine.plan_metrics()["iterations"] == 2
        while not engine.advance_plan():
            pass
        assert engine.selected_action().tolist() == theirs["action"]
