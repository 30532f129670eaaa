"""Small scenes, and the JavaScript side of the comparisons."""

import json
import subprocess
from pathlib import Path

import numpy as np

PROJECT = Path(__file__).resolve().parents[2]

# A drone that tows a box among pickups, whose places depend on the world's seed.
FIELD = {
    "size": [10, 10],
    "respawn_seconds": 0,
    "pickups": [{"position": [5, 5], "radius": 2}],
    "bodies": [
        {"position": [5, 4], "controlled": True, "actuator": {"kind": "holonomic"}},
        {"position": [2, 4], "vertices": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]},
    ],
    "tethers": [{"a": 0, "b": 1, "rest_length": 2}],
}
DEADLY_FIELD = {**FIELD, "physics": {"lethal_walls": True}, "tethers": []}


def random_actions(engine, seed=0):
    shape = (engine.worlds, engine.action_dim)
    values = np.random.default_rng(seed).uniform(engine.action_low, engine.action_high, shape)
    return values.astype(np.float32)


def hashes(engine):
    return [engine.hash(world) for world in range(engine.worlds)]


def node(*arguments, given=None):
    command = ["node", *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, text=True, cwd=PROJECT)
    assert done.returncode == 0, done.stderr
    return done.stdout


def fgc(*arguments):
    return node("tools/cli/main.js", *arguments)


def javascript(body, **given):
    """Runs a function body that sees the package as `fgc` and the keyword arguments as `given`."""
    program = f"""
        import {{ text }} from "node:stream/consumers";
        import * as fgc from "fgc-lab";
        const given = JSON.parse(await text(process.stdin));
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
    """
    return json.loads(node("--input-type=module", "--eval", program, given=json.dumps(given)))
