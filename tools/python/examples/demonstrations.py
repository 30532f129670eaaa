"""Collects what a planner sees and does from varied starts, as data to imitate."""

import argparse

import numpy as np

from fgc_lab import ControlEngine, Recorder

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("scene", nargs="?", default="racing")
parser.add_argument("episodes", nargs="?", default=8, type=int)
parser.add_argument("decisions", nargs="?", default=100, type=int)
given = parser.parse_args()

steps = []
with ControlEngine(given.scene) as engine:
    recorder = Recorder(engine)
    for episode in range(given.episodes):
        engine.reset(seed=episode, varied=True)
        for _ in range(given.decisions):
            inputs = engine.inputs()[0]
            action, metrics = engine.plan(algorithm="icem")
            result = recorder.step(action, metrics["frames"])
            steps.append((episode, inputs, action, result.rewards[0]))
            if result.dead[0]:
                break

columns = zip(("episodes", "inputs", "actions", "rewards"), zip(*steps, strict=True), strict=True)
np.savez("demonstrations.npz", **dict(columns), names=engine.input_names, frames=metrics["frames"])
recorder.save("demonstrations.fgcrec")
print(f"Saved {len(steps)} decisions in demonstrations.npz. The lab plays demonstrations.fgcrec.")
