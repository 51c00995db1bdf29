"""Runs unmodified ANTs with and without the plug-in."""

import collections
import dataclasses
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

BRAIN = "/usr/share/mricron/templates/ch2bet.nii.gz"


@dataclasses.dataclass
class Run:
    """A command that has ended."""

    folder: Path
    status: int
    log: str

    @property
    def on_device(self):
        """How often each class ran on the device."""
        return collections.Counter(re.findall(r"\[ocl\] (\w+) on (?!the host:)", self.log))

    @property
    def warnings(self):
        return re.findall(r"WARNING: (.*)", self.log)

    def pixels(self, name):
        return sitk.GetArrayFromImage(sitk.ReadImage(self.folder / name)).astype(float)

    def difference(self, stock, name):
        """The largest between two runs' images, as a share of the range of values."""
        return np.abs(self.pixels(name) - stock.pixels(name)).max() / np.ptp(stock.pixels(name))


@dataclasses.dataclass
class Ants:
    """Runs each line of shell in a new folder. Keyword arguments are environment variables."""

    folders: pytest.TempPathFactory
    autoload: str

    def stock(self, command, check=True, **variables):
        folder = self.folders.mktemp("ants")
        # ANTs repeats its own result only on one thread and with one seed.
        environment = os.environ | {
            "ITK_AUTOLOAD_PATH": "",
            "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": "1",
            "ANTS_RANDOM_SEED": "1",
            **variables,
        }
        ended = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert ended.returncode == 0 or not check, ended.stdout
        return Run(folder, ended.returncode, ended.stdout)

    def with_plugin(self, command, check=True, **variables):
        """All work that has an override must run on the device, however small it is."""
        settings = {
            "ITK_AUTOLOAD_PATH": self.autoload,
            "ITK_OCL_DEVICE": os.environ.get("ITK_OCL_DEVICE") or "0",
            "ITK_OCL_FALLBACK": "forbid",
            "ITK_OCL_LOG": "1",
            "ITK_OCL_MIN_PIXELS": "0",
        }
        return self.stock(command, check, **settings | variables)

    def both(self, command):
        return self.stock(command), self.with_plugin(command)


@pytest.fixture(scope="session")
def ants(tmp_path_factory):
    if not (autoload := os.environ.get("ITK_OCL_TEST_ANTS_PLUGIN")):
        pytest.skip("ITK_OCL_TEST_ANTS_PLUGIN does not name the folder of a plug-in for ANTs")
    return Ants(tmp_path_factory, autoload)


@dataclasses.dataclass
class Pair:
    fixed: Path
    moving: Path
    mask: Path


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """A brain of 45 x 54 x 36 voxels with its mask, and a bent and shifted copy, on an oblique and anisotropic grid."""
    brain = sitk.Shrink(sitk.SmoothingRecursiveGaussian(sitk.ReadImage(BRAIN, sitk.sitkFloat32), 2), [4, 4, 5])
    fixed = sitk.TransformGeometry(sitk.Abs(brain), sitk.Euler3DTransform([0, 0, 0], 0.2, -0.1, 0.3))
    bend = sitk.BSplineTransformInitializer(fixed, [3] * 3)
    bend.SetParameters(np.random.default_rng(1).normal(0, 4, bend.GetNumberOfParameters()))
    moving = sitk.TransformGeometry(sitk.Resample(fixed, bend), sitk.TranslationTransform(3, [6.5, -4.25, 3.5]))
    folder = tmp_path_factory.mktemp("pair")
    files = [folder / f"{name}.mha" for name in ("fixed", "moving", "mask")]
    for image, file in zip((fixed, moving, fixed > 20), files, strict=True):
        sitk.WriteImage(image, file)
    return Pair(*files)
