"""No fault of the plug-in, its settings or its surroundings may end ANTs."""

import shutil
from pathlib import Path

import pytest

MALFORMED = ["ITK_OCL_DEVICE", "ITK_OCL_LOG", "ITK_OCL_MEMORY_LIMIT", "ITK_OCL_MIN_PIXELS", "ITK_OCL_SEPARATE_MEMORY"]


@pytest.fixture(scope="module")
def command(pair):
    return f"antsApplyTransforms -d 3 -i {pair.moving} -r {pair.fixed} -o applied.mha"


@pytest.fixture(scope="module")
def survives(ants, command):
    """Runs the command with fall-back allowed, and expects the stock result."""
    stock = ants.stock(command)

    def run(**variables):
        ours = ants.with_plugin(command, **{"ITK_OCL_FALLBACK": "warn"} | variables)
        assert ours.difference(stock, "applied.mha") <= 1e-5
        return ours

    return run


def assert_warns_once_for_each_class(run, *words):
    assert len(set(run.warnings)) == len(run.warnings) > 0
    assert all(word in warning for warning in run.warnings for word in words)


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_variable_gives_a_warning(survives, name):
    assert_warns_once_for_each_class(survives(**{name: "plenty"}), name, "plenty")


def test_a_malformed_setting_for_fallback_allows_it(survives):
    assert 'ITK_OCL_FALLBACK is "never"' in survives(ITK_OCL_FALLBACK="never", ITK_OCL_DEVICE="abacus").warnings[0]


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_variable_is_an_error_if_fallback_is_forbidden(ants, command, name):
    ours = ants.with_plugin(command, check=False, **{name: "plenty"})
    assert ours.status != 0
    assert name in ours.log


def test_no_platform(survives, tmp_path):
    ours = survives(OCL_ICD_VENDORS=str(tmp_path), OCL_ICD_FILENAMES="")
    assert_warns_once_for_each_class(ours, "No OpenCL platform")
    assert not ours.on_device


def test_a_cache_folder_that_cannot_be_made(survives, pair):
    assert survives(ITK_OCL_CACHE_DIR=f"{pair.fixed}/cache").on_device


def test_a_driver_whose_cache_folder_cannot_be_made(survives, pair):
    ours = survives(POCL_CACHE_DIR=f"{pair.fixed}/cache")
    assert ours.on_device or ours.warnings


def test_a_missing_library(ants, survives, tmp_path):
    alone = shutil.copytree(ants.autoload, tmp_path / "lib/OclImaging/autoload")
    (warning,) = survives(ITK_AUTOLOAD_PATH=str(alone), ITK_OCL_LOG="0").warnings
    assert "libOclImagingFactories" in warning


def test_a_library_that_lacks_a_function(ants, survives, tmp_path):
    libraries = shutil.copytree(Path(ants.autoload).parents[1], tmp_path / "lib", symlinks=True)
    core = (libraries / "libOclImaging.so").resolve()
    core.write_bytes(core.read_bytes().replace(b"ShouldUseDevice", b"ShouldUseDevicf"))
    (warning,) = survives(ITK_AUTOLOAD_PATH=str(libraries / "OclImaging/autoload")).warnings
    assert "ShouldUseDevice" in warning


def test_an_error_of_itk_arrives(ants, pair):
    command = f"ResampleImage 3 {pair.fixed} thin.mha 8x8x3 1 && antsRegistration -v 1 -d 3 -o to -t Rigid[0.1] "
    command += "-m MeanSquares[thin.mha,thin.mha,1,0] -c 1 -f 1 -s 1"
    stock, ours = ants.stock(command, check=False), ants.with_plugin(command, check=False, ITK_OCL_FALLBACK="warn")
    assert ours.status == stock.status
    assert "less than 4" in stock.log and "less than 4" in ours.log
