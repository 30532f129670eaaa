import copy
import gc
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from fgc_lab import ControlEngine, ControlEnv, ControlVectorEnv
from support import DEADLY_FIELD, FIELD, hashes

PUSH = np.float32([1, 0.5, 0])
TUNABLE = {**FIELD, "problem": {"parameters": {"mark": {"value": 8}}}}
HEAVY = {**FIELD, "bodies": [{**FIELD["bodies"][0], "mass": 3}, FIELD["bodies"][1]]}


@pytest.mark.parametrize("scene", ["racing", "harvest", "ants"])
def test_check_env_passes(scene):
    with gymnasium.make("fgc_lab/Control-v0", scene=scene, render_mode="rgb_array") as env:
        check_env(env.unwrapped)


def test_a_seed_means_what_it_does_to_the_engine():
    with ControlEnv(FIELD) as env, ControlEngine(FIELD, seed=21) as engine:
        env.reset(seed=21)
        observation, reward, *_ = env.step(np.float32([1, 0, 0]))
        assert reward == engine.step_batch([1, 0, 0], 6).rewards[0]
        assert observation.tolist() == engine.observe()[0].tolist()
        assert env.engine.hash() == engine.hash()


def test_the_last_step_is_cut_at_the_frame_limit():
    with ControlEnv(FIELD, max_frames=8, record_frames=True) as env:
        env.reset()
        assert env.step(np.float32([1, 0, 0]))[2:4] == (False, False)
        _, _, terminated, truncated, info = env.step(np.float32([1, 0, 0]))
        assert (terminated, truncated, info["tick"], len(info["frames"])) == (False, True, 8, 6)
        last = env.engine.get_states().kinematics[0].tolist()
        assert [frame.tolist() == last for frame in info["frames"]] == [False] + [True] * 5
        assert env.reset()[1]["frames"].shape == info["frames"].shape


def test_the_vector_environment_equals_separate_ones_across_restarts():
    options = {"scene": DEADLY_FIELD, "frames": 20, "max_frames": 130, "record_frames": True}
    together = ControlVectorEnv(num_envs=5, threads=2, **options)
    apart = gymnasium.vector.SyncVectorEnv([lambda: ControlEnv(**options)] * 5)
    np.testing.assert_equal(together.reset(seed=3), apart.reset(seed=3))
    together.action_space.seed(0)
    endings = np.zeros(2, int)
    for _ in range(40):
        actions = together.action_space.sample()
        outcome = together.step(actions)
        np.testing.assert_equal(outcome, apart.step(actions))
        endings += np.sum(outcome[2:4], axis=1)
    assert endings.min() > 0


def test_worlds_are_seeded_and_reset_separately():
    envs = ControlVectorEnv(FIELD, num_envs=3)
    envs.reset(seed=[5, 9, 5])
    fresh = [envs.engine.hash(world) for world in range(3)]
    assert fresh[0] == fresh[2] != fresh[1]
    envs.step(np.ones((3, 3), np.float32))
    _, info = envs.reset(seed=[0, 5, 0], options={"reset_mask": np.array([False, True, False])})
    assert info["tick"].tolist() == [6, 0, 6]
    assert envs.engine.hash(1) == fresh[0]
    with pytest.raises(ValueError, match="2 seeds for 3 worlds"):
        envs.reset(seed=[1, 2])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_copy_goes_on_as_the_original_does_and_apart_from_it(make, clone):
    scene = {**FIELD, "problem": {**TUNABLE["problem"], "terms": {"m": {"reward": "mark"}}}}
    env = make("fgc_lab/Control-v0", scene=scene, weights={"m": 2}, render_mode="rgb_array")
    env.reset(seed=4, options={"parameters": {"mark": 3}})
    action = PUSH.reshape(env.action_space.shape)
    env.step(action)
    assert env.unwrapped.engine.weights["m"] == 2
    twin = clone(env)

    def play(each):
        return [each.step(action), each.render(), each.reset(), hashes(each.unwrapped.engine)]

    expected = play(env)
    env.close()
    np.testing.assert_equal(play(twin), expected)


def test_the_vector_environment_seeds_its_own_generator():
    envs = ControlVectorEnv(FIELD, num_envs=2)
    draws = []
    for seed in (3, 3, 4, [3, 9]):
        envs.reset(seed=seed)
        draws.append(envs.np_random.random())
    assert draws[0] == draws[1] == draws[3] != draws[2]
    assert envs.np_random_seed == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [ControlEnv, ControlVectorEnv])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scene": "harvets"}, "harvest"),
        ({"scene": []}, "empty"),
        ({"scene": FIELD, "frames": 0}, "frames is 0"),
        ({"scene": FIELD, "render_mode": "ansi"}, "'ansi'; the choices are None, 'rgb_array'"),
    ],
)
def test_a_failed_constructor_raises_once(kind, options, message):
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        kind(**options)
    gc.collect()


@pytest.mark.filterwarnings("error")
def test_a_disabled_channel_can_be_rescaled_and_still_does_nothing():
    actuator = {"kind": "holonomic", "action_multipliers": {"torque": 0}}
    scene = {"bodies": [{"position": [5, 5], "controlled": True, "actuator": actuator}]}
    env = gymnasium.wrappers.RescaleAction(ControlEnv(scene), np.float32(0), np.float32(1))
    env.reset()
    env.step(np.ones(3, np.float32))
    _, _, speed, _, _, spin = env.unwrapped.engine.get_states().kinematics[0, 0]
    assert (speed > 0, spin) == (True, 0)


@pytest.mark.parametrize("kind", [ControlEnv, ControlVectorEnv])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paramters": {}}, "'paramters'; the choices are 'parameters'"),
        ({"parameters": {"mark": 1, "marc": 1}}, "'marc'; the choices are 'mark'"),
        ({"parameters": {"mark": np.nan}}, "finite"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused_and_changes_nothing(kind, options, message):
    env = kind(TUNABLE)
    env.reset(seed=1)
    before = env.engine.hash()
    with pytest.raises(ValueError, match=message):
        env.reset(seed=2, options=options)
    assert (env.engine.hash(), env.engine.parameters) == (before, {"mark": 8})


def test_each_episode_draws_one_of_several_scenes():
    env = ControlEnv([FIELD, HEAVY])
    drawn = [env.reset(seed=seed)[1]["scene"] for seed in [*range(8)] * 2]
    assert (set(drawn), drawn[:8]) == ({0, 1}, drawn[8:])
    env.reset(options={"scene": 1})
    assert env.engine.scene.resolved["bodies"][0]["mass"] == 3
    with pytest.raises(ValueError, match=r"Scenes 0 and 1 .* different actions"):
        ControlEnv([FIELD, "racing"])


def test_the_worlds_of_a_vector_take_turns_at_several_scenes():
    scenes = [FIELD, HEAVY, TUNABLE]
    together = ControlVectorEnv(scenes, num_envs=4, max_frames=15)
    makers = [lambda scene=scene: ControlEnv(scene, max_frames=15) for scene in [*scenes, FIELD]]
    apart = gymnasium.vector.SyncVectorEnv(makers)
    together.reset(seed=3)
    apart.reset(seed=3)
    for _ in range(6):
        actions = together.action_space.sample()
        outcome = together.step(actions)
        assert (outcome[-1].pop("scene").tolist(), all(outcome[-1].pop("_scene"))) == (
            [0, 1, 2, 0],
            True,
        )
        np.testing.assert_equal(outcome, apart.step(actions))


def test_only_a_reset_opens_a_closed_environment():
    env = ControlEnv(TUNABLE)
    env.reset(options={"parameters": {"mark": 3}})
    env.close()
    env.close()
    with pytest.raises(RuntimeError, match="closed"):
        env.step(PUSH)
    env.reset()
    assert (env.step(PUSH)[-1]["tick"], env.engine.parameters) == (6, {"mark": 3})
