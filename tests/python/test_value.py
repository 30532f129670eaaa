"""The value that training fits has the same bits natively as in WebAssembly."""

import json

from fgc_lab import Training
from support import javascript


def test_the_value_is_that_of_webassembly():
    scene = {
        "bodies": [{"controlled": True, "position": [8, 15], "actuator": {"kind": "holonomic"}}],
        "gates": [{"position": [16, 15], "radius": 2.5}, {"position": [24, 20], "radius": 2.5}],
    }
    settings = {"total_frames": 400_000, "value_share": 0.6, "population": 32, "hidden": 4}
    theirs = javascript(
        """
        const training = new fgc.Training(await fgc.loadModule(), [given.scene], given);
        training.advance(Infinity);
        return JSON.parse(training.policy()).value;
        """,
        scene=scene,
        settings=settings,
        seed=3,
    )
    ours = json.loads(Training(scene, seed=3, **settings).run().text)["value"]
    assert any(ours["layers"][-1]["weights"][0])
    assert ours == theirs
