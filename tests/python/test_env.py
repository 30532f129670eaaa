import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from fgc_lab import ControlEngine, ControlEnv, ControlVectorEnv
from support import DEADLY_FIELD, FIELD


@pytest.mark.parametrize("scene", ["racing", "harvest", "ants"])
def test_check_env_passes(scene):
    with gymnasium.make("fgc_lab/Control-v0", scene=scene) as env:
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
        assert (terminated, truncated, info["tick"], len(info["frames"])) == (False, True, 8, 2)
        assert info["frames"][-1].tolist() == env.engine.get_states().kinematics[0].tolist()


def test_the_vector_environment_equals_separate_ones_across_restarts():
    options = {"scene": DEADLY_FIELD, "frames": 20, "max_frames": 130}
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
