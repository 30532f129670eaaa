"""What a policy sees, policies made from arrays, and the engine's trainer."""

import json
import pickle
import runpy
import sys

import numpy as np
import pytest

from fgc_lab import ControlEngine, ControlEnv, ControlVectorEnv, FgcError, Policy, Training
from support import PROJECT, fgc, hashes, javascript

QUICK = {"total_frames": 20_000, "population": 32, "episode_frames": 60}


def random_layers(*sizes):
    generator = np.random.default_rng(1)
    shapes = zip(sizes[1:], sizes, strict=False)
    return [
        (generator.normal(0, 0.3, shape), generator.normal(0, 0.3, shape[0]), activation)
        for shape, activation in zip(shapes, ("tanh", "relu", "linear"), strict=True)
    ]


@pytest.fixture
def karts():
    with ControlEngine("racing", worlds=5) as engine:
        for world in range(engine.worlds):
            engine.reset(world, world, varied=True)
        yield engine


@pytest.fixture
def driver(karts):
    return Policy.from_layers("racing", random_layers(len(karts.input_names), 8, 5, 3), frames=4)


def test_the_inputs_are_those_of_javascript():
    engine = ControlEngine("racing")
    engine.step_batch([1, 0.2, 0], 40)
    names, values = javascript(
        """const engine = await fgc.createEngine(given.scene, { seed: 7 });
        engine.step(Float32Array.of(1, 0.2, 0), 40);
        return [engine.inputNames, [...engine.inputs()]];""",
        scene=engine.scene.text,
    )
    assert (names, values) == (list(engine.input_names), engine.inputs()[0].tolist())


def test_the_environments_observe_inputs_and_vary_starts_only_on_request(karts):
    assert len(set(hashes(karts))) == 5
    options = {"observation": "inputs", "varied_starts": True}
    assert ControlEnv("racing", **options).reset(seed=3)[0].tolist() == karts.inputs()[3].tolist()
    observations, _ = ControlVectorEnv("racing", 5, **options).reset(seed=0)
    assert observations.tolist() == karts.inputs().tolist()
    karts.reset(3)
    assert ControlEnv("racing").reset(seed=3)[0].tolist() == karts.observe()[0].tolist()
    assert (
        ControlEnv(["racing", "oxbow"], **options).observation_space.shape == observations[0].shape
    )


def test_a_policy_computes_what_numpy_does(karts):
    inputs = karts.inputs()
    layers = random_layers(inputs.shape[1], 8, 5, 3)
    mean, deviation = inputs.mean(0), inputs.std(0) + 0.1
    policy = Policy.from_layers("racing", layers, mean=mean, deviation=deviation, clip=1)
    values = np.clip((inputs - mean) / deviation, -1, 1)
    functions = {"tanh": np.tanh, "relu": lambda x: np.maximum(x, 0), "linear": lambda x: x}
    for weights, biases, activation in layers:
        values = functions[activation](values @ weights.T + biases)
    expected = np.clip(values, karts.action_low, karts.action_high)
    np.testing.assert_allclose(policy.act(karts), expected, atol=1e-5)
    assert np.float32(json.loads(policy.text)["mean"]).tolist() == mean.tolist()


def test_play_is_act_and_step_in_turns(karts, driver):
    twin = pickle.loads(pickle.dumps(karts))
    rewards = sum(twin.step_batch(driver.act(twin), 4).rewards for _ in range(10))
    karts.get_states(copy=False)
    result = pickle.loads(pickle.dumps(driver)).play(karts, 10)
    assert hashes(karts) == hashes(twin)
    assert karts.get_states(copy=False).ticks.tolist() == result.frames.tolist() == [40] * 5
    np.testing.assert_allclose(result.rewards, rewards, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(
    ("spoil", "kind", "message"),
    [
        (lambda w, b: (w.T, b, "tanh"), FgcError, r"layers\[0\]"),
        (lambda w, b: (w, b, "sigmoid"), FgcError, "sigmoid"),
        (lambda w, b: (w * np.nan, b, "tanh"), ValueError, r"layers\[0\].weights must be finite"),
        (lambda w, b: (b, b, "tanh"), ValueError, "2 dimensions"),
        (lambda w, b: (w, b), TypeError, "activation"),
    ],
)
def test_a_wrong_layer_is_named(karts, spoil, kind, message):
    (weights, biases, _), *rest = random_layers(len(karts.input_names), 8, 5, 3)
    with pytest.raises(kind, match=message):
        Policy.from_layers("racing", [spoil(weights, biases), *rest])


def test_a_policy_refuses_another_scene(driver):
    with pytest.raises(FgcError, match=r"throttle.*rail") as refusal:
        driver.act(ControlEngine("cartpole"))
    assert refusal.value.code == "policy_mismatch"


@pytest.mark.parametrize("preset", ["racing", "runner"])
def test_training_gives_the_bits_of_webassembly(preset):
    engine = ControlEngine(preset)
    text = javascript(
        """const training = new fgc.Training(await fgc.loadModule(), [given.scene], given);
        training.advance(Infinity);
        return training.policy();""",
        scene=engine.scene.text,
        settings=QUICK,
        seed=3,
    )
    assert json.loads(Training(engine, seed=3, **QUICK).run().text) == json.loads(text)


def test_training_repeats_and_resumes_from_a_file(tmp_path):
    whole = Training("cartpole", seed=3, **QUICK).run()
    with Training(ControlEngine("cartpole"), seed=3, threads=2, **QUICK) as training:
        while training.progress()["generation"] < 2:
            assert not training.advance()
        training.policy(resumable=True).save(tmp_path / "half.json")
    assert Policy(tmp_path / "half.json").text != whole.text
    assert Training("cartpole", saved=tmp_path / "half.json").run().text == whole.text
    with pytest.raises(FgcError, match="populaton"):
        Training("cartpole", populaton=16)


def test_the_example_collects_demonstrations_that_verify(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["demonstrations.py", "racing", "2", "3"])
    runpy.run_path(str(PROJECT / "tools/python/examples/demonstrations.py"))
    data = np.load("demonstrations.npz")
    assert data["episodes"].tolist() == [0, 0, 0, 1, 1, 1]
    assert (data["inputs"].shape, data["actions"].shape) == ((6, len(data["names"])), (6, 3))
    fgc("verify", tmp_path / "demonstrations.fgcrec")


def test_a_policy_is_a_controller_here_as_in_the_command(driver, tmp_path):
    path = tmp_path / "driver.json"
    driver.save(path)
    run = json.loads(fgc("run", "racing", "--policy", path, "--frames", 12, "--json"))
    engine = ControlEngine("racing")
    for policy in (driver, path, str(path)):
        action, metrics = engine.plan(algorithm="policy", policy=policy)
        engine.step_batch(action, metrics["frames"])
    assert engine.hash() == run["hash"]
