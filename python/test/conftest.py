# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import os

import numpy as np
import pytest
import SimpleITK as sitk

os.environ["ITK_OCL_FALLBACK"] = "forbid"
os.environ["ITK_OCL_SEPARATE_MEMORY"] = "1"

from subjects import deform, draw_subject, oblique_image


@pytest.fixture(scope="session")
def volume():
    """Noise on an oblique, anisotropic grid."""
    return oblique_image(np.random.default_rng(1).uniform(0, 100, (13, 17, 22)).astype(np.float32))


@pytest.fixture(scope="session")
def pair():
    """A fixed image, a moving image, and the labels of each."""
    fixed = oblique_image(draw_subject((36, 44, 52)))
    labels = sitk.Cast(fixed > 30, sitk.sitkUInt8) + sitk.Cast(fixed > 90, sitk.sitkUInt8)
    return fixed, deform(fixed, sitk.sitkLinear), labels, deform(labels, sitk.sitkNearestNeighbor)


@pytest.fixture(scope="session")
def result(pair):
    import oclimaging

    return oclimaging.register(pair[0], pair[1], labels=pair[3])
