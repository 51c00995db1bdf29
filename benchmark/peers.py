#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Times CuPy and PyTorch on the work of W1 and W2, and prints a Markdown table."""

import importlib
import math
import statistics
import time
from collections.abc import Callable
from typing import Any

SHAPE = (400, 512, 512)
REPEATS = 5


def milliseconds(work: Callable[[], object], wait: Callable[[], object]) -> float:
    """The median, after one run to warm up."""
    times = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        result = work()
        wait()
        times.append(1000 * (time.perf_counter() - start))
        del result
    return statistics.median(times[1:])


def report(name: str, work: Callable[[Any], Any], up: Callable[[], Any], down: Callable[[Any], Any], wait: Any) -> None:
    resident = up()
    times = milliseconds(lambda: work(resident), wait), milliseconds(lambda: down(work(up())), wait)
    print(f"| {name} | {times[0]:.2f} | {times[1]:.0f} |", flush=True)


def main() -> None:
    # Imported by name, because only a machine with an NVIDIA card has them.
    numpy, cupy, ndimage, torch = map(importlib.import_module, ("numpy", "cupy", "cupyx.scipy.ndimage", "torch"))
    volume = numpy.random.default_rng(1).random(SHAPE, dtype=numpy.float32)
    cos, sin = math.cos(math.radians(10)), math.sin(math.radians(10))

    print("| Peer | Resident, ms | Host to host, ms |\n|---|--:|--:|")
    turn = numpy.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    centre = numpy.array(SHAPE) / 2
    matrix, offset = cupy.asarray(turn), list(centre - turn @ centre + 0.25)
    by_cupy = (lambda: cupy.asarray(volume)), cupy.asnumpy, cupy.cuda.Device().synchronize
    report("CuPy gaussian_filter (W1)", lambda image: ndimage.gaussian_filter(image, 2), *by_cupy)
    report(
        "CuPy affine_transform (W2)", lambda image: ndimage.affine_transform(image, matrix, offset, order=1), *by_cupy
    )

    # The grid is made beforehand, and not timed.
    functional = torch.nn.functional
    theta = torch.tensor([[[cos, -sin, 0, 0.001], [sin, cos, 0, 0.001], [0, 0, 1, 0.001]]], device="cuda")
    grid = functional.affine_grid(theta, (1, 1, *SHAPE), align_corners=False)
    report(
        "PyTorch grid_sample (W2)",
        lambda image: functional.grid_sample(image, grid, align_corners=False),
        lambda: torch.from_numpy(volume)[None, None].cuda(),
        lambda image: image.cpu(),
        torch.cuda.synchronize,
    )


if __name__ == "__main__":
    main()
