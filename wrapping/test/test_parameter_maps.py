# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import pickle

import itk
import numpy as np
import pytest


@pytest.mark.parametrize("name", ["stage.txt", "stage.toml"])
def test_python_values_come_back_as_elastix_spells_them(name, tmp_path):
    entries = {"Metric": "AdvancedMeanSquares", "Flags": [True, np.False_], "Levels": np.array([4, 2]), "Step": 0.1}
    itk.OclParameterMap(entries).Write(tmp_path / name)
    assert itk.OclParameterMap.Read(tmp_path / name) == {
        "Metric": ("AdvancedMeanSquares",),
        "Flags": ("true", "false"),
        "Levels": ("4", "2"),
        "Step": ("0.1",),
    }


def test_default_map_is_a_dictionary():
    stage = itk.OclDefaultParameterMap("rigid", 2)
    assert (stage["Transform"], stage["NumberOfResolutions"]) == (("EulerTransform",), ("2",))
    assert pickle.loads(pickle.dumps(stage)) == stage
    with pytest.raises(RuntimeError, match="bspline"):
        itk.OclDefaultParameterMap("elastic")


def test_error_names_the_file_and_the_line(tmp_path):
    (tmp_path / "bad.txt").write_text('(Metric "AdvancedMeanSquares")\n(Transform "Euler\n')
    with pytest.raises(RuntimeError, match=r"bad\.txt', line 2"):
        itk.OclParameterMap.Read(tmp_path / "bad.txt")


@pytest.mark.parametrize("value", [None, [[1, 2]], b"1", {"a": 1}])
def test_value_of_another_type_is_refused(value, tmp_path):
    with pytest.raises(TypeError, match="Step has the value .* Use a string"):
        itk.OclParameterMap(Step=value).Write(tmp_path / "stage.txt")
