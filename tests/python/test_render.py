import numpy as np
import pytest

from fgc_lab import ControlEngine, ControlEnv, ControlVectorEnv, Renderer, presets


def red_dot(**more):
    body = {"position": [15, 8], "velocity": [-6, 0], "drag": 0, "visual": {"color": "red"}}
    return {
        "size": [20, 10],
        "bodies": [{"name": "dot", "controlled": True, "shapes": [{}], **body}],
        **more,
    }


def middle_of_red(picture):
    rows, columns = np.nonzero((picture == (255, 0, 0)).all(axis=2))
    return [columns.mean() + 0.5, rows.mean() + 0.5]


@pytest.mark.parametrize(
    ("camera", "places"),
    [
        ({"center": [10, 5], "size": [20, 10]}, [[300, 40], [180, 40]]),
        ({"follow": "dot", "center": [14, 8], "size": [10, 5]}, [[240, 100], [240, 100]]),
        # The compiler only warns of a name that no body has.
        ({"follow": "gone", "center": [10, 5], "size": [20, 10]}, [[300, 40], [180, 40]]),
    ],
)
def test_a_body_is_drawn_where_the_camera_sees_it(camera, places):
    engine = ControlEngine(red_dot(presentation={"camera": camera}))
    renderer = Renderer(engine.scene, 400, 200)
    for place in places:
        assert middle_of_red(renderer.draw(engine.get_states())) == pytest.approx(place, abs=0.6)
        engine.step_batch(engine.neutral_action(), 60)


def test_every_preset_shows_its_motion():
    for name in presets():
        with ControlEnv(name, frames=20, render_mode="rgb_array", width=320, height=240) as env:
            env.reset(seed=1)
            before = env.render()
            env.step(np.eye(env.engine.action_dim, dtype=np.float32)[0])
            assert (before.shape, before.dtype) == ((240, 320, 3), np.uint8)
            # Below the caption, which always changes.
            assert (env.render() != before)[24:].any(), name


def test_the_vector_environment_draws_each_world_and_nothing_is_drawn_unasked():
    envs = ControlVectorEnv("cartpole", num_envs=3, render_mode="rgb_array", width=64, height=48)
    envs.reset(seed=[1, 2, 1])
    first, second, third = envs.render()
    assert ((first == third).all(), (first == second).all()) == (True, False)
    assert envs.metadata["render_fps"] == 10
    assert ControlEnv("cartpole", render_mode=None).render() is None
