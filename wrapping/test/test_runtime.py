# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The device settings, and what happens when the device cannot do the work."""

import json

import itk
import numpy as np
import pytest
from support import SMOOTHING, assert_same_image, make_image, run_python


def test_device_is_chosen_from_the_list():
    for device in itk.OclRuntime.GetDevices():
        itk.OclRuntime.SetDeviceSelector(str(device.Index))
        assert repr(itk.OclRuntime.GetDevice()) == repr(device)
        assert f"Name={device.Name!r}" in repr(device)
    assert itk.OclRuntime.GetDevice().GlobalMemoryBytes > 2**20


def test_memory_limit_is_kept(separate_memory):
    array = np.random.default_rng(5).uniform(0, 200, (100, 128, 160)).astype(np.float32)
    itk.OclRuntime.SetMemoryLimit(array.nbytes // 2)
    itk.OclRuntime.ReleaseIdleMemory()
    itk.OclRuntime.ResetStatistics()
    ours = itk.ocl_smoothing_recursive_gaussian_image_filter(array, sigma=1)
    assert 0 < itk.OclRuntime.GetStatistics().PeakBytes <= array.nbytes // 2
    stock = itk.smoothing_recursive_gaussian_image_filter(array, sigma=1)
    np.testing.assert_allclose(ours, stock, rtol=0, atol=SMOOTHING * 200)


def test_logging(capfd):
    itk.OclRuntime.SetLogging(True)
    itk.ocl_shrink_image_filter(make_image(), shrink_factors=2)
    assert f"[ocl] OclShrinkImageFilter on {itk.OclRuntime.GetDevice().Name}" in capfd.readouterr().err


def test_settings_start_from_the_environment(tmp_path):
    script = "import itk; r = itk.OclRuntime; print(r.GetMemoryLimit(), r.GetFallback().name, r.GetCacheDirectory())"
    result = run_python("-c", script, ITK_OCL_MEMORY_LIMIT="5G", ITK_OCL_CACHE_DIR=str(tmp_path))
    assert (result.stdout, result.stderr) == (f"{5 * 2**30} Forbid {tmp_path}\n", "")


def test_unknown_fallback_is_refused():
    with pytest.raises(ValueError, match="Use itk.OclFallback.Warn"):
        itk.OclRuntime.SetFallback(7)


def test_unknown_device_is_an_exception_and_the_filter_recovers():
    image = make_image()
    shrink = itk.OclShrinkImageFilter.New(image, shrink_factors=2)
    selector = itk.OclRuntime.GetDeviceSelector()
    itk.OclRuntime.SetDeviceSelector("abacus")
    with pytest.raises(RuntimeError, match="abacus"):
        shrink.Update()
    itk.OclRuntime.SetDeviceSelector(selector)
    shrink.Update()
    assert_same_image(shrink.GetOutput(), itk.shrink_image_filter(image, shrink_factors=2))


def test_work_with_no_device_form_raises_or_falls_back(capfd):
    image = make_image()
    image.SetPixel([3, 3, 3], np.nan)
    spline = itk.OclBSplineDecompositionImageFilter.New(image)
    with pytest.raises(RuntimeError, match=r"NaN.*Fall-back to the CPU is forbidden \(ITK_OCL_FALLBACK\)"):
        spline.Update()
    itk.OclRuntime.SetFallback(itk.OclFallback.Warn)
    spline.Update()
    assert spline.GetLastExecutionSite() is itk.OclExecutionSite.Host
    assert "Running on the CPU instead" in capfd.readouterr().err
    np.testing.assert_array_equal(spline.GetOutput(), itk.b_spline_decomposition_image_filter(image))


WITHOUT_A_DEVICE = """
import json, itk, numpy

def error_of(function, *arguments):
    try:
        function(*arguments)
    except RuntimeError as error:
        return str(error)

array = numpy.random.default_rng(6).random((40, 50), dtype=numpy.float32)
smooth = itk.ocl_smoothing_recursive_gaussian_image_filter
report = {"devices": len(itk.OclRuntime.GetDevices())}
report["errors"] = [error_of(itk.OclRuntime.GetDevice), error_of(smooth, array)]
itk.OclRuntime.SetFallback(itk.OclFallback.Warn)
report["errors"].append(error_of(itk.ocl_registration_method, array, array))
report["difference"] = float(abs(smooth(array) - itk.smoothing_recursive_gaussian_image_filter(array)).max())
print(json.dumps(report))
"""


def test_without_a_device(tmp_path):
    result = run_python("-c", WITHOUT_A_DEVICE, OCL_ICD_VENDORS=str(tmp_path), OCL_ICD_FILENAMES="", ITK_OCL_DEVICE="")
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["devices"] == 0
    for error in report["errors"]:
        assert "No OpenCL platform is installed" in error
        assert "pocl-opencl-icd" in error
    assert report["difference"] <= SMOOTHING
    assert result.stderr.count("Running on the CPU instead") == 1


def test_setters_take_a_path_and_an_index(tmp_path):
    itk.OclRuntime.SetCacheDirectory(tmp_path)
    itk.OclRuntime.SetDeviceSelector(0)
    assert (itk.OclRuntime.GetCacheDirectory(), itk.OclRuntime.GetDeviceSelector()) == (str(tmp_path), "0")
