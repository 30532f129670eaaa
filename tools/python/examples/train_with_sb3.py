"""Trains a driver with Stable-Baselines3's PPO, and saves it as a policy that the lab plays."""

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from fgc_lab import ControlEnv, Policy

SCENE, FRAMES, STEPS = "racing", 6, 120_000

torch.set_num_threads(1)  # More only slow so small a network down.
options = {
    "scene": SCENE,
    "frames": FRAMES,
    "max_frames": 600,
    "observation": "inputs",
    "varied_starts": True,
    # At the scene's own price for a wall, 100 a frame, PPO learns to stand still.
    "weights": {"wall_collision": 1},
}
envs = VecNormalize(make_vec_env(ControlEnv, n_envs=8, seed=7, env_kwargs=options))
model = PPO("MlpPolicy", envs, n_steps=256, batch_size=256, seed=7, device="cpu").learn(STEPS)

# MlpPolicy's actor is linear layers with tanh between them, on inputs that VecNormalize has scaled.
*hidden, last = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
layers = [
    (layer.weight.numpy(force=True), layer.bias.numpy(force=True), activation)
    for layer, activation in [*((layer, "tanh") for layer in hidden), (last, "linear")]
]
mean, deviation = envs.obs_rms.mean, np.sqrt(envs.obs_rms.var + envs.epsilon)
policy = Policy.from_layers(
    SCENE, layers, FRAMES, mean=mean, deviation=deviation, clip=envs.clip_obs, name="PPO"
)
policy.save("ppo.json")
print(f"Try `fgc run {SCENE} --policy ppo.json`, or open {SCENE} in the lab and drop it there.")
