# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

import os
import pickle
import signal
import threading
import time

import itk
import numpy as np
import pytest
from support import (
    INTERPOLATION,
    assert_same_image,
    each_wrapped,
    make_affine,
    make_pair,
    make_spline,
    run_python,
    shift_of,
)

SHIFT = [3.0, -2.0, 1.5]


def translation(**changes):
    return itk.OclDefaultParameterMap("translation", 2) | {"Metric": "AdvancedNormalizedCorrelation"} | changes


def resample_with_stock(moving, transform, grid):
    # Python's B-spline interpolator keeps its coefficients in the pixel type.
    exact = moving.astype(itk.D)
    interpolator = itk.BSplineInterpolateImageFunction.New(exact)
    result = itk.resample_image_filter(
        exact, transform=transform, interpolator=interpolator, reference_image=grid, use_reference_image=True
    )
    if moving.dtype.kind == "u":
        np.asarray(result).clip(0, out=np.asarray(result))
    return result.astype(moving.dtype)


def make_method(pair, stages):
    fixed, moving = pair
    method = itk.OclRegistrationMethod[type(fixed), type(moving)]
    return method.New(fixed_image=fixed, moving_image=moving, parameter_maps=stages)


@pytest.fixture
def pair():
    return make_pair(SHIFT[:2])


@each_wrapped(itk.OclRegistrationMethod)
def test_finds_a_shift_and_resamples_as_stock_itk(arguments):
    shift = SHIFT[: arguments[0].GetImageDimension()]
    fixed, moving = (make_pair(shift, itk.template(arguments[side])[1][0].dtype)[side] for side in (0, 1))
    result, transform = itk.ocl_registration_method(fixed, moving, translation(MaximumNumberOfIterations=100))
    assert type(transform) is itk.CompositeTransform[itk.D, len(shift)]
    np.testing.assert_allclose(shift_of(transform), shift, atol=0.1)
    assert_same_image(result, resample_with_stock(moving, transform, fixed), INTERPOLATION, truncations=1)


def test_lung_pair(data, tmp_path):
    lung = data / "images/lung3d"
    fixed, moving, mask = (
        itk.imread(lung / f"3DCT_lung_{name}.mha") for name in ("baseline", "followup", "baseline_mask")
    )
    files = [data / f"params/elastix-testing/parameters.3D.{name}.ASGD.001.txt" for name in ("NC.affine", "MI.bspline")]
    result, transform = itk.ocl_registration_method(fixed, moving, files, fixed_mask=mask, output_directory=tmp_path)

    starts, ends = (
        np.loadtxt(lung / f"CT_3D_lung_{side}_point_set_corrected.txt", skiprows=2) for side in ("fixed", "moving")
    )
    mapped = np.array([transform.TransformPoint(point) for point in starts])
    error = np.linalg.norm(mapped - ends, axis=1).mean()
    print(f"Mean error of {len(ends)} landmarks: {error:.2f} mm")
    # elastix 5.0.1 reaches 1.71 mm, from 35.27 mm.
    assert error < 1.1 * 1.71
    assert type(result) is type(moving)
    assert result.shape == fixed.shape
    assert np.corrcoef(*(np.asarray(image)[np.asarray(mask) != 0] for image in (fixed, result)))[0, 1] > 0.8

    itk.transformwrite([transform], tmp_path / "lung.h5")
    for copy in (
        itk.transformread(tmp_path / "lung.h5")[0],
        itk.OclTransformChain(tmp_path / "TransformParameters.1.txt").GetTransform(),
    ):
        np.testing.assert_allclose([copy.TransformPoint(point) for point in starts], mapped, atol=1e-9)


def test_without_maps_runs_three_stages(pair):
    _, transform = itk.ocl_registration_method(*pair)
    last_first = [transform.GetNthTransform(index) for index in range(transform.GetNumberOfTransforms())]
    assert [step.GetNameOfClass() for step in last_first] == [
        "BSplineTransform",
        "AffineTransform",
        "TranslationTransform",
    ]
    np.testing.assert_allclose(shift_of(last_first[-1]), SHIFT[:2], atol=0.1)


def test_file_and_dictionary_give_the_same_result(pair, tmp_path):
    itk.OclParameterMap(translation()).Write(tmp_path / "stage.txt")
    expected = shift_of(itk.ocl_registration_method(*pair, [translation()])[1])
    for stages in tmp_path / "stage.txt", str(tmp_path / "stage.txt"), [tmp_path / "stage.txt"]:
        np.testing.assert_array_equal(shift_of(itk.ocl_registration_method(*pair, parameter_maps=stages)[1]), expected)


def test_arrays_give_an_array(pair):
    expected, _ = itk.ocl_registration_method(*pair, translation())
    result, transform = itk.ocl_registration_method(np.asarray(pair[0]), np.asfortranarray(pair[1]), translation())
    assert isinstance(result, np.ndarray)
    np.testing.assert_array_equal(result, expected)
    np.testing.assert_array_equal(shift_of(pickle.loads(pickle.dumps(transform))), shift_of(transform))


def test_resident_images(pair, separate_memory):
    residents = [itk.ocl_cast_image_filter(image, resident_output=True) for image in pair]
    result, _ = itk.ocl_registration_method(*residents, translation())
    assert_same_image(result, itk.ocl_registration_method(*pair, translation())[0])


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("convert", [np.asfortranarray, lambda mask: itk.image_from_array(mask * np.int16(256))])
def test_mask_leaves_out_a_flaw(pair, side, convert):
    mask = np.ones(pair[side].shape, dtype=bool)
    mask[:, :16] = False
    # Such as a couch, which does not move with the subject.
    for image in pair:
        np.asarray(image)[20:40, 2:7] = 1000
    stage = translation(NumberOfResolutions=1, MaximumStepLength=1)
    masks = {["fixed_mask", "moving_mask"][side]: convert(mask)}
    np.testing.assert_allclose(shift_of(itk.ocl_registration_method(*pair, stage, **masks)[1]), SHIFT[:2], atol=0.1)
    assert np.abs(shift_of(itk.ocl_registration_method(*pair, stage)[1]) - SHIFT[:2]).max() > 0.5


def test_starts_from_a_transform_or_an_earlier_result(pair, tmp_path):
    idle = translation(MaximumNumberOfIterations=0, AutomaticTransformInitialization=False)
    _, first = itk.ocl_registration_method(
        *pair, idle, initial_transform=make_affine(2), output_directory=tmp_path / "a"
    )
    np.testing.assert_allclose(shift_of(first), shift_of(make_affine(2)), atol=1e-6)

    file = tmp_path / "a/TransformParameters.1.txt"
    for chain in file, itk.OclTransformChain(file), itk.OclTransformChain(file).GetMaps():
        _, second = itk.ocl_registration_method(*pair, idle, initial_transform_chain=chain)
        np.testing.assert_allclose(shift_of(second), shift_of(first), atol=1e-6)


def test_corresponding_points_outweigh_the_images(pair):
    points = np.array([[10.0, 12.0], [40.0, 20.0], [30.0, 50.0]])
    stage = translation(
        Registration="MultiMetricMultiResolutionRegistration",
        Metric=["AdvancedNormalizedCorrelation", "CorrespondingPointsEuclideanDistanceMetric"],
        Metric0Weight=0.001,
        Metric1Weight=1,
    )
    _, transform = itk.ocl_registration_method(*pair, stage, corresponding_points=(points, points + [-4, 5]))
    np.testing.assert_allclose(shift_of(transform), [-4, 5], atol=0.1)


def test_a_chain_resamples_as_its_last_map_says():
    moving = itk.image_from_array(np.array([[1.75, 4.75, 8.75, -3.75]], np.float32))
    stage = {
        "Transform": "TranslationTransform",
        "TransformParameters": [0.5, 0],
        "Size": [4, 1],
        "DefaultPixelValue": 7.5,
        "ResampleInterpolator": "FinalLinearInterpolator",
    }
    for internal, expected in ("float", [3.25, 6.75, 2.5, 7.5]), ("short", [2, 6, 2, 7]):
        chain = itk.OclTransformChain([stage | {"MovingInternalImagePixelType": internal}])
        np.testing.assert_array_equal(chain.ResampleImage(moving), [expected])


def test_has_a_getter_for_each_setter(pair):
    method = make_method(pair, [translation()])
    assert method.GetFixedImage() == pair[0]
    assert method.GetMovingImage() == pair[1]
    assert method.GetFixedMask() is None
    assert method.GetMovingMask(1) is None
    assert method.GetInitialTransformChain() is None

    points = np.array([[10.0, 12.0], [40.0, 20.0]])
    method.SetCorrespondingPoints(points, points + 1)
    np.testing.assert_array_equal(method.GetCorrespondingPoints(), [points, points + 1])
    chain = itk.OclTransformChain([{"Transform": "TranslationTransform", "TransformParameters": [5, 6]}])
    method.SetInitialTransformChain(chain)
    assert method.GetInitialTransformChain().GetMaps() == chain.GetMaps()


def test_class_reports_each_iteration(pair):
    stage = translation(MaximumNumberOfIterations=30)
    method = make_method(pair, [stage])
    statuses = []
    method.AddObserver(itk.IterationEvent(), lambda: statuses.append(method.GetStatus()))
    method.Update()
    # The event that starts a level is an IterationEvent too.
    expected = [(level, iteration) for level in range(2) for iteration in [0, *range(30)]]
    assert [(status.level, status.iteration) for status in statuses] == expected
    assert statuses[-1].metricValues == (statuses[-1].metricValue,)
    assert statuses[-1].metricValue < statuses[1].metricValue
    assert method.GetParameterMaps()[0]["MaximumNumberOfIterations"] == ("30",)
    assert method.GetTransformParameterMaps()[0]["Transform"] == ("TranslationTransform",)


def test_input_from_a_filter_written_in_python(pair):
    def copy_input(source):
        source.GetOutput().Graft(source.GetInput())

    source = itk.PyImageFilter.New(pair[1])
    source.SetPyGenerateData(copy_input)
    source.UpdateOutputInformation()
    _, transform = itk.ocl_registration_method(pair[0], source, translation())
    np.testing.assert_allclose(shift_of(transform), SHIFT[:2], atol=0.1)


def test_transform_file_may_name_a_displacement_field(tmp_path):
    field = np.broadcast_to(np.float32([1.5, -2]), (40, 40, 2))
    itk.imwrite(itk.image_from_array(field.copy(), is_vector=True), tmp_path / "field.mha")
    entries = itk.OclParameterMap(Transform="DeformationFieldTransform", DeformationFieldFileName="field.mha")
    entries |= {"FixedImageDimension": 2, "MovingImageDimension": 2, "NumberOfParameters": 0}
    entries.Write(tmp_path / "field.txt")
    # In a new process, where nothing else has loaded ITK's file formats.
    script = "import itk, sys; print(*itk.OclTransformChain(sys.argv[1]).GetTransform().TransformPoint([5, 5]))"
    result = run_python("-c", script, tmp_path / "field.txt")
    assert (result.stdout, result.stderr) == ("6.5 3.0\n", "")


def test_other_threads_run_meanwhile(pair):
    method = make_method(pair, translation(MaximumNumberOfIterations=1000))
    worker = threading.Thread(target=method.Update)
    worker.start()
    seen = set()
    while worker.is_alive():
        seen.add(method.GetProgress())
        time.sleep(0.001)
    assert any(0 < progress < 0.9 for progress in seen)


def test_ctrl_c_stops_it(pair):
    method = make_method(pair, translation(MaximumNumberOfIterations=200_000))

    def interrupt():
        while method.GetProgress() == 0:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts a job in the background with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        method.Update()
    assert method.GetStatus().level == 0
    method.SetParameterMaps(translation())
    method.Update()
    np.testing.assert_allclose(shift_of(method.GetTransform()), SHIFT[:2], atol=0.1)


def test_arrays_of_bools_and_of_the_other_byte_order(pair):
    fixed, moving = (np.asarray(image) > 30 for image in pair)
    _, transform = itk.ocl_registration_method(fixed, moving.astype(">f4"), translation())
    np.testing.assert_allclose(shift_of(transform), SHIFT[:2], atol=0.2)


def test_files_that_cannot_be_written_lose_no_result(pair, tmp_path):
    with pytest.raises(ValueError, match="initial_transform_chain"):
        itk.ocl_registration_method(*pair, initial_transform=make_spline(pair[0]), output_directory=tmp_path)
    (tmp_path / "TransformParameters.0.txt").mkdir()
    with pytest.raises(RuntimeError) as failure:
        itk.ocl_registration_method(*pair, translation(), output_directory=tmp_path)
    chain = pickle.loads(pickle.dumps(itk.OclTransformChain(failure.value.transform_maps)))
    np.testing.assert_allclose(shift_of(chain.GetTransform()), SHIFT[:2], atol=0.1)


def test_file_of_an_earlier_longer_result_gets_a_warning(pair, tmp_path):
    itk.ocl_registration_method(*pair, [translation()] * 2, output_directory=tmp_path)
    with pytest.warns(UserWarning, match="TransformParameters.1.txt is left"):
        itk.ocl_registration_method(*pair, translation(), output_directory=tmp_path)


def test_sum_of_stages_is_not_stored_in_part(pair, tmp_path):
    _, transform = itk.ocl_registration_method(*pair, [translation(), translation(HowToCombineTransforms="Add")])
    for store in pickle.dumps, lambda whole: itk.transformwrite([whole], tmp_path / "sum.tfm"):
        with pytest.raises(RuntimeError, match="cannot hold a sum"):
            store(transform)


def test_map_unpickles_in_a_new_process(tmp_path):
    stage = translation(RandomSeed=7).copy()
    assert type(stage) is itk.OclParameterMap
    (tmp_path / "stage").write_bytes(pickle.dumps(stage))
    script = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))['RandomSeed'])"
    assert run_python("-c", script, tmp_path / "stage").stdout == "7\n"


@pytest.mark.parametrize(
    ("changes", "error", "text"),
    [
        ({"parameter_maps": {"Transform": "WobblyTransform"}}, RuntimeError, "WobblyTransform"),
        ({"parameter_maps": "absent.txt"}, RuntimeError, "absent.txt"),
        ({"parameter_maps": [3]}, TypeError, "Give the name of a parameter file, or a dictionary"),
        ({"moving_image": "moving.mha"}, TypeError, "moving_image is a str. Give an image"),
        ({"moving_image": np.zeros((8, 8, 8), np.float32)}, ValueError, "Give two 2D images or two 3D images"),
        ({"fixed_mask": np.ones((3, 4))}, ValueError, r"fixed_mask has the shape \(3, 4\). Give .* \(64, 72\)"),
        ({"fixed_mask": "mask.mha"}, TypeError, "fixed_mask is a file's name"),
        ({"initial_transform": "start.tfm"}, TypeError, "Give one 2D ITK transform in double"),
        ({"corresponding_points": np.zeros((5, 2))}, ValueError, "must be a pair"),
        ({"corresponding_points": ([1, 2], [3, 4])}, ValueError, "Give a row of 2 numbers for each"),
    ],
)
def test_bad_input_is_refused(pair, changes, error, text):
    with pytest.raises(error, match=text):
        itk.ocl_registration_method(**{"fixed_image": pair[0], "moving_image": pair[1], **changes})
