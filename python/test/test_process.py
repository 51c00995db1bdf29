# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""What needs a process of its own."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import oclimaging
import pytest
from subjects import draw_subject


def run_python(code, **environment):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)


def test_the_import_is_light():
    code = "import sys, time; t = time.thread_time(); import oclimaging; print(time.thread_time() - t, *sys.modules)"
    seconds, *modules = run_python(code).stdout.split()
    assert float(seconds) < 0.5
    assert not {"dask", "itk", "nibabel", "SimpleITK", "tqdm"} & {*modules}


@pytest.mark.parametrize("order", [("itk", "SimpleITK", "oclimaging"), ("oclimaging", "SimpleITK", "itk")])
def test_it_lives_beside_other_builds_of_itk(order, tmp_path):
    uses = {
        "itk": "itk.imwrite(itk.image_from_array(pixels), path)",
        "SimpleITK": "SimpleITK.WriteImage(SimpleITK.GetImageFromArray(pixels), path)",
        "oclimaging": "oclimaging.write(path, oclimaging.median(pixels, 0))",
    }
    code = f"import numpy; pixels = numpy.eye(5, dtype='f4'); path = {str(tmp_path / 'a.nii.gz')!r}\n"
    code += "".join(f"import {name}; {uses[name]}\n" for name in order)
    code += "print(oclimaging.read(path)[...].sum(), numpy.sum(itk.imread(path)[:]), sum(SimpleITK.ReadImage(path)))"
    done = run_python(code)
    assert (done.returncode, done.stdout) == (0, "5.0 5.0 5.0\n"), done.stderr


def test_without_a_driver_the_error_says_what_to_install(tmp_path):
    code = "import numpy, oclimaging; oclimaging.smooth(numpy.eye(5), 1)"
    done = run_python(code, OCL_ICD_VENDORS=str(tmp_path), OCL_ICD_FILENAMES="")
    assert done.returncode == 1
    assert "pip install 'oclimaging[cpu]'" in done.stderr


@pytest.mark.parametrize("name", ["itkocl", "elastix-ocl", "transformix-ocl"])
def test_the_commands_are_installed(name):
    printed = subprocess.check_output([Path(sys.executable).with_name(name), "--version"], text=True)
    assert oclimaging.__version__ in printed


def test_other_threads_run_and_ctrl_c_stops_a_registration(pair, result, capfd):
    # A shell starts a job in the background with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1, signal.raise_signal, [signal.SIGINT])
    started = time.monotonic()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        # A GPU can finish one within the second.
        while time.monotonic() - started < 10:
            oclimaging.register(pair[0], pair[1], effort=100, progress=True)
    assert time.monotonic() - started < 10
    assert "register:" in capfd.readouterr().err
    assert oclimaging.smooth(np.ones((5, 5)), 1) == pytest.approx(1)


def test_threads_get_the_results_of_one():
    from concurrent.futures import ThreadPoolExecutor

    image = oclimaging.to_device(draw_subject((30, 40, 50)))
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda sigma: np.asarray(oclimaging.smooth(image, sigma)), range(1, 9)))
    np.testing.assert_array_equal(found, [oclimaging.smooth(image, sigma) for sigma in range(1, 9)])


def test_a_daemon_thread_does_not_abort_the_exit():
    code = """
import itertools, threading, numpy, oclimaging
results = (oclimaging.smooth(numpy.ones((300, 300)), 1) for _ in itertools.count())
next(results)
threading.Thread(target=lambda: [None for _ in results], daemon=True).start()
threading.Event().wait(0.2)
"""
    done = run_python(code)
    assert (done.returncode, done.stderr) == (0, "")
