#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs an unmodified antsRegistrationSyN.sh without and with the plug-in, and prints a Markdown table.

It needs NumPy and NiBabel, and ANTs on the PATH.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import nibabel
import numpy as np
from dense_accuracy import dice_of


def run(*words: str | Path, plugin: str = "") -> str:
    environment = os.environ | {"ITK_AUTOLOAD_PATH": plugin, "ITK_OCL_FALLBACK": "forbid", "ITK_OCL_LOG": "1"}
    return subprocess.run(
        words, check=True, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ).stdout


def measure_dice(fixed_labels: Path, moving_labels: Path, prefix: Path) -> float:
    moved = f"{prefix}Labels.nii"
    transforms = ["-n", "NearestNeighbor", "-t", f"{prefix}1Warp.nii.gz", "-t", f"{prefix}0GenericAffine.mat"]
    run("antsApplyTransforms", "-i", moving_labels, "-r", fixed_labels, "-o", moved, *transforms)
    return dice_of(*(np.asarray(nibabel.load(file).dataobj, np.uint8).ravel() for file in (fixed_labels, moved)))


def measure_least_jacobian(prefix: Path) -> float:
    """From central differences. ITK's vectors are in LPS, and the file's affine is in RAS."""
    field = nibabel.load(f"{prefix}1Warp.nii.gz")
    to_index = np.linalg.inv(np.diag([-1, -1, 1]) @ field.affine[:3, :3])
    in_voxels = np.asarray(field.dataobj, np.float32).squeeze() @ to_index.T.astype(np.float32)
    columns = [
        slopes + np.eye(3, dtype=np.float32)[axis] for axis, slopes in enumerate(np.gradient(in_voxels, axis=(0, 1, 2)))
    ]
    return float(np.min(np.sum(columns[0] * np.cross(columns[1], columns[2]), axis=-1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("fixed", "moving", "fixed_labels", "moving_labels"):
        parser.add_argument(name, type=Path, help="a 3D NIfTI file")
    parser.add_argument("--plugin", required=True, help="the folder for ITK_AUTOLOAD_PATH")
    parser.add_argument("--runs", type=int, default=3, help="with the plug-in")
    parser.add_argument("--stock-runs", type=int, default=1)
    parser.add_argument("--threads", default=str(os.cpu_count()))
    parser.add_argument("--log", type=Path, help="a file for the log of the last run")
    options = parser.parse_args()

    print("| Plug-in | Rigid (s) | Affine (s) | SyN (s) | The rest (s) | Whole (s) | Dice | Least Jacobian |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for plugin in [""] * options.stock_runs + [options.plugin] * options.runs:
        with tempfile.TemporaryDirectory() as folder:
            prefix = Path(folder) / "to"
            images = ["-d", "3", "-f", options.fixed, "-m", options.moving, "-o", prefix]
            start = time.monotonic()
            log = run("antsRegistrationSyN.sh", *images, "-n", options.threads, "-e", "1", plugin=plugin)
            whole = time.monotonic() - start
            if options.log:
                options.log.write_text(log)
            if plugin and not re.search(r"OclSyNImageRegistrationMethod on (?!the host)", log):
                raise SystemExit(f"error: SyN did not run on a device.\n{log}")
            stages = [float(seconds) for seconds in re.findall(r"Elapsed time \(stage \d\): (\S+)", log)]
            times = " | ".join(f"{seconds:.2f}" for seconds in (*stages, whole - sum(stages), whole))
            dice = measure_dice(options.fixed_labels, options.moving_labels, prefix)
            jacobian = measure_least_jacobian(prefix)
            print(f"| {'On' if plugin else 'Off'} | {times} | {dice:.4f} | {jacobian:.3f} |", flush=True)


if __name__ == "__main__":
    main()
