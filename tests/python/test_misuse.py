"""A mistake raises a clear exception, and leaves the worlds as they were."""

import os
import threading

import numpy as np
import pytest

from fgc_lab import ControlEngine, FgcError, SceneWarning, read_recording
from support import FIELD, hashes, random_actions


def rows(engine):
    return engine.get_states().data


def flipped(data):
    return data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]


def states_of_another_scene():
    return ControlEngine({**FIELD, "size": [11, 10]}, worlds=4).get_states()


ZEROS = np.zeros((4, 3))
MISTAKES = [
    (lambda e: e.step_batch(np.zeros((3, 4))), ValueError, r"shape \(3, 4\); it must be \(4, 3\)"),
    (lambda e: e.step_batch(np.zeros(3)), ValueError, "shape"),
    (lambda e: e.step_batch(None), TypeError, "real numbers"),
    (lambda e: e.step_batch(ZEROS.astype(complex)), TypeError, "real numbers"),
    (lambda e: e.step_batch(ZEROS + np.nan), FgcError, "finite"),
    (lambda e: e.step_batch(ZEROS, 1 / 60), TypeError, "dt must be an integer"),
    (lambda e: e.step_batch(ZEROS, -1), ValueError, "dt is -1"),
    (lambda e: e.step_batch(ZEROS, 2**32 + 1), ValueError, "dt is"),
    (lambda e: e.step_batch(ZEROS, [1, 2]), ValueError, "shape"),
    (lambda e: e.gather_states([0, 1, 2, 4]), IndexError, "holds 4"),
    (lambda e: e.gather_states([0, 1, 2, -1]), IndexError, "holds -1"),
    (lambda e: e.gather_states([0, 1, 2, 2**32]), IndexError, "from 0 to 3"),
    (lambda e: e.gather_states([0.0, 1, 2, 3]), TypeError, "integers"),
    (lambda e: e.set_states(rows(e)[:2]), ValueError, "shape"),
    (lambda e: e.set_states(rows(e).astype(np.float32)), TypeError, "uint32"),
    (lambda e: e.set_states(np.full_like(rows(e), 0x7FC00000)), FgcError, "."),
    (lambda e: e.set_states(states_of_another_scene()), ValueError, "another scene"),
    (lambda e: e.get_states(out=rows(e)[:, 1:]), ValueError, "shape"),
    (lambda e: e.get_states(out=np.asfortranarray(rows(e))), ValueError, "contiguous"),
    (lambda e: e.get_states(out=e.get_states(copy=False).data), ValueError, "writable"),
    (lambda e: e.deserialize_states("state.fgcs"), TypeError, "bytes"),
    (lambda e: e.deserialize_states(b""), FgcError, "."),
    (lambda e: e.deserialize_states(flipped(e.serialize_states())), FgcError, "damaged|checksum"),
    (lambda e: e.deserialize_states(e.serialize_states(0)), FgcError, "world"),
    (lambda e: e.hash(4), IndexError, "world is 4"),
    (lambda e: e.reset(seed=-1), ValueError, "seed"),
    (lambda e: e.inspect(np.zeros(2)), ValueError, "shape"),
    (lambda e: e.set_weights({"gates": 1}), ValueError, "'gates'"),
    (lambda e: e.plan(), ValueError, "one world"),
    (lambda e: e.advance_plan(), RuntimeError, "begin_plan"),
    (lambda e: setattr(e, "worlds", 1), AttributeError, "."),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES)
def test_a_mistake_changes_nothing(batch, mistake, kind, message):
    batch.step_batch(random_actions(batch), 6)
    before = hashes(batch)
    with pytest.raises(kind, match=message):
        mistake(batch)
    assert hashes(batch) == before


@pytest.mark.parametrize(
    ("scene", "options", "kind", "message"),
    [
        ({"bodies": [{"position": [5, 5], "mass": 0}]}, {}, FgcError, r"bodies\[0\].mass is 0"),
        ('{"bodies": [', {}, FgcError, "line 1"),
        ("harvets", {}, FileNotFoundError, "harvest"),
        (3, {}, TypeError, "A scene is"),
        (FIELD, {"worlds": 0}, ValueError, "worlds is 0"),
        (FIELD, {"threads": 65}, ValueError, "threads is 65"),
        (FIELD, {"seed": 1.5}, TypeError, "seed"),
    ],
)
def test_a_bad_engine_is_refused(scene, options, kind, message):
    with pytest.raises(kind, match=message):
        ControlEngine(scene, **options)


def test_a_file_that_is_no_recording_is_refused(tmp_path, single):
    path = tmp_path / "state.fgcrec"
    for content in (b"", b"{}", single.serialize_states()):
        path.write_bytes(content)
        with pytest.raises(FgcError):
            read_recording(path)


def test_everything_that_needs_the_engine_refuses_after_close(single):
    action, _ = single.plan(walkers=4, horizon=2)
    arguments = {
        "step_batch": [action],
        "set_states": [single.get_states(copy=False)],
        "gather_states": [[0]],
        "deserialize_states": [single.serialize_states()],
        "restore_checkpoint": [single.checkpoint()],
        "replay_node": [0],
        "set_weights": [{}],
        "set_parameters": [{}],
        "set_hint_weights": [{}],
        "set_joints": [{}],
        "evaluate": ["t"],
    }
    single.close()
    single.close()
    methods = {name for name in dir(ControlEngine) if callable(getattr(ControlEngine, name))}
    public = {name for name in methods if not name.startswith("_")} - {"close", "neutral_action"}
    assert len(public) > 15
    for name in public:
        with pytest.raises(RuntimeError, match="closed"):
            getattr(single, name)(*arguments.get(name, []))


def test_closing_while_another_thread_steps_is_safe(batch):
    stepping, errors = threading.Event(), []

    def step_until_closed():
        try:
            while True:
                batch.step_batch(batch.neutral_action(), 50)
                stepping.set()
        except RuntimeError as error:
            errors.append(str(error))

    thread = threading.Thread(target=step_until_closed)
    thread.start()
    stepping.wait()
    batch.close()
    thread.join()
    assert errors == ["The engine is closed."]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_engine_with_threads_refuses_to_run_in_a_forked_child(batch):
    child = os.fork()
    if child == 0:
        status = 1
        try:
            batch.hash()
        except RuntimeError:
            batch.close()
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


def test_a_misspelt_task_is_warned_of():
    with pytest.warns(SceneWarning, match='did you mean "harvest"'):
        ControlEngine({**FIELD, "task": "Harvest"})
