"""A Flax MLP is fed the same NumPy batch, and float(loss) reads each loss.

resident: the batch stays on the GPU. nofloat: the losses do. fixed: both do.
"""

import os

import flax.linen as nn
import jax
import numpy as np
import optax
from harness import DRY, loop, read_mode, report

mode = read_mode("slow", "resident", "nofloat", "fixed")
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
BATCH, WIDTH = (2, 16) if DRY else (2048, 2048)
model = nn.Sequential([m for _ in range(4) for m in (nn.Dense(WIDTH), nn.relu)] + [nn.Dense(10)])
optimizer = optax.adam(1e-3)


@jax.jit
def start(x):
    params = model.init(jax.random.key(0), x)
    return params, optimizer.init(params)


@jax.jit
def train(params, moments, x, y):
    def loss_of(params):
        return optax.softmax_cross_entropy_with_integer_labels(model.apply(params, x), y).mean()

    loss, grads = jax.value_and_grad(loss_of)(params)
    updates, moments = optimizer.update(grads, moments)
    return (optax.apply_updates(params, updates), moments), loss


random = np.random.default_rng(0)
x, y = random.random((BATCH, WIDTH), np.float32), random.integers(0, 10, BATCH, np.int32)
state, losses = start(x), []
if mode in ("resident", "fixed"):
    x, y = jax.device_put((x, y))


def sync():
    jax.block_until_ready(state)


for _ in loop(70, sync=sync):
    state, loss = train(*state, x, y)
    losses.append(float(loss) if mode in ("slow", "resident") else loss)
report(losses[3])  # Later ones magnify differences in rounding.
