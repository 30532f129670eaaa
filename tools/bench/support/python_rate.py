"""Usage: python_rate.py SCENE ROLLOUTS. Does the work of `fgc-native rate`, through fgc_lab."""

import json
import sys
import time

import numpy as np

from fgc_lab import ControlEngine

WORLDS, FRAMES, ROLLOUT_STEPS = 256, 6, 32


def uniforms(count):
    """The sequence of tools/native/rate.c."""
    x = np.arange(1, count + 1, dtype=np.uint32) * np.uint32(0x9E3779B9)
    x = (x ^ (x >> 16)) * np.uint32(0x7FEB352D)
    x = (x ^ (x >> 15)) * np.uint32(0x846CA68B)
    return (x ^ (x >> 16)) / 2**32


def measure(engine, rollouts):
    shape = (ROLLOUT_STEPS, WORLDS, engine.action_dim)
    low, high = np.array([(channel["low"], channel["high"]) for channel in engine.channels]).T
    steps = (low + uniforms(np.prod(shape)).reshape(shape) * (high - low)).astype(np.float32)
    start = engine.get_states()
    started = time.perf_counter()
    for _ in range(rollouts):
        engine.set_states(start)
        for actions in steps:
            engine.step_batch(actions, FRAMES)
    seconds = time.perf_counter() - started
    rate = engine.profile()["world_frames"] / seconds
    return {"worldFramesPerSecond": rate, "hash": engine.hash(WORLDS - 1)}


with ControlEngine(sys.argv[1], worlds=WORLDS) as batch:
    print(json.dumps(measure(batch, int(sys.argv[2]))))
