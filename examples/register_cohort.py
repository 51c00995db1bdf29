#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Registers many images to one on Dask's distributed scheduler, with a worker for each OpenCL device.

Without --scheduler it starts the workers on this machine. With it, start each worker yourself, on machines that see
the files under the same paths:

    ITK_OCL_DEVICE=0 dask worker ADDRESS --nworkers 1 --nthreads 1
"""

import argparse
import contextlib
import dataclasses
import logging
import os
import sys
import time
from pathlib import Path

import distributed


@dataclasses.dataclass
class Task:
    fixed: Path
    fixed_mask: Path | None
    moving: Path
    parameter_files: list[Path]
    folder: Path


def register(task: Task) -> str:
    """Runs on a worker, which reads and writes the files itself: no pixels pass through the scheduler."""
    import itk

    start = time.monotonic()
    result, _ = itk.ocl_registration_method(
        itk.imread(task.fixed, itk.F),
        itk.imread(task.moving, itk.F),
        task.parameter_files,
        fixed_mask=task.fixed_mask and itk.imread(task.fixed_mask),
        output_directory=task.folder,
    )
    itk.imwrite(result, task.folder / "result.mha")
    device = itk.OclRuntime.GetDevice()
    return f"{time.monotonic() - start:.1f} s on device {device.Index} ({device.Name})"


def start_local_cluster() -> distributed.SpecCluster:
    """A worker for each GPU or, if there is none, for each other device."""
    import itk

    itk.OclRuntime.GetDevice()  # Raises, with the cure, if there is none.
    devices = itk.OclRuntime.GetDevices()
    indices = [device.Index for device in devices if device.IsGpu] or [device.Index for device in devices]
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    # Dask's default memory limit is a core's share of the host, which is too little for large images.
    worker = {"nthreads": 1, "memory_limit": 0, "silence_logs": logging.WARNING, **loopback}
    return distributed.SpecCluster(
        scheduler={"cls": distributed.Scheduler, "options": {"port": 0, **loopback}},
        workers={
            index: {"cls": distributed.Nanny, "options": {"env": {"ITK_OCL_DEVICE": str(index)}, **worker}}
            for index in indices
        },
        silence_logs=logging.WARNING,
    )


def make_tasks(options: argparse.Namespace) -> list[Task]:
    # Subjects often differ only in their folders.
    root = os.path.commonpath([moving.parent for moving in options.moving])
    return [
        Task(options.fixed, options.fixed_mask, moving, options.parameters, options.out / moving.relative_to(root))
        for moving in dict.fromkeys(options.moving)
    ]


def parse_arguments() -> argparse.Namespace:
    def absolute(name: str) -> Path:
        return Path(os.path.abspath(name))

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fixed", type=absolute, help="the image to register to")
    parser.add_argument("moving", type=absolute, nargs="+", help="the cohort's images")
    parser.add_argument("--out", type=absolute, required=True, help="gets a folder for each moving image")
    parser.add_argument("--fixed-mask", type=absolute, help="where to compare the images")
    parser.add_argument(
        "-p", "--parameters", type=absolute, action="append", default=[], help="an elastix file, once for each stage"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a running scheduler, such as tcp://head:8786")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    failures = 0
    with contextlib.ExitStack() as stack:
        cluster = options.scheduler or stack.enter_context(start_local_cluster())
        client = stack.enter_context(distributed.Client(cluster))
        tasks = {client.submit(register, task, pure=False): task for task in make_tasks(options)}
        for future in distributed.as_completed(tasks):
            try:
                print(f"{tasks[future].moving}: {future.result()}", flush=True)
            except Exception as error:  # One bad subject does not stop the cohort.
                print(f"{tasks[future].moving}: failed: {error}", file=sys.stderr, flush=True)
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError) as error:
        sys.exit(f"error: {error}")
