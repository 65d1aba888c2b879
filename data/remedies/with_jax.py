"""Each cause of slow copies in JAX: the slow loop, and then the remedied one.

A report shows the marked lines, and tests/benchmarks/remedies.py runs them. `x` or `parts` is what
gets copied, and `y` its copy. The program's own code is host_work(), and use(), which gives an
array to a jitted function or reads a result. JAX itself chooses the pinned memory and the streams.
"""

from collections.abc import Callable, Iterable

import jax
import numpy

Batches = Iterable[numpy.ndarray | jax.Array]
Groups = Iterable[list[numpy.ndarray | jax.Array]]
Code = Callable[..., None]


def slow_small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([jax.device_put(part) for part in parts])


def small_h2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_h2d each]
        y = jax.device_put(numpy.stack(parts))
        # [end]
        use(y)


def slow_small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        use([jax.device_get(part) for part in parts])


def small_d2h(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2h each]
        y = jax.device_get(jax.numpy.stack(parts))
        # [end]
        use(y)


def slow_small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        y = jax.numpy.empty((len(parts), len(parts[0])), parts[0].dtype)
        for i, part in enumerate(parts):
            y = y.at[i].set(part)
        use(y.ravel())


def small_d2d(groups: Groups, use: Code) -> None:
    for parts in groups:
        # [small_d2d each]
        y = jax.numpy.concatenate(parts)
        # [end]
        use(y)


def slow_waiting_h2d(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = jax.device_put(x).block_until_ready()
        host_work()
        use(y)


def waiting_h2d(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        # [waiting_h2d each]
        y = jax.device_put(x.copy())
        # [end]
        host_work()
        use(y)


def slow_waiting_d2h(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        y = numpy.asarray(x)
        host_work()
        use(y)


def waiting_d2h(batches: Batches, host_work: Code, use: Code) -> None:
    for x in batches:
        # [waiting_d2h each]
        sent = x
        sent.copy_to_host_async()
        # [end]
        host_work()
        # [waiting_d2h later]
        y = numpy.asarray(sent)
        # [end]
        use(y)


def slow_repeated(x: numpy.ndarray, steps: Iterable[int], use: Code) -> None:
    for _ in steps:
        use(x)


def repeated(x: numpy.ndarray, steps: Iterable[int], use: Code) -> None:
    # [repeated before]
    # Give y to your functions in place of x, and do not donate it.
    y = jax.device_put(x).block_until_ready()
    # [end]
    for _ in steps:
        use(y)


def slow_round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        use(jax.device_put(numpy.clip(numpy.asarray(x), 0, 500)))


def round_trip(batches: Batches, use: Code) -> None:
    for x in batches:
        # [round_trip step]
        # In place of both copies and the host's work, here numpy.clip().
        y = jax.numpy.clip(x, 0, 500)
        # [end]
        use(y)


def slow_staging(batches: Batches, use: Code) -> None:
    for x in batches:
        use(x)


def staging(batches: Batches, use: Code) -> None:
    # [staging before]
    ahead = []
    # [end]
    for x in batches:
        # [staging step]
        # use() is your step. JAX reads x later, on its own threads,
        # so each batch must be a new array.
        ahead.append(jax.device_put(x))
        if len(ahead) > 3:
            use(ahead.pop(0))
        # [end]
    # [staging after]
    for y in ahead:
        use(y)
    # [end]
