// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Images.h"

#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/WriteImage.h"

#include "itkBSplineInterpolateImageFunction.h"
#include "itkLabelImageGaussianInterpolateImageFunction.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOclTransformFile.h"
#include "itkResampleImageFilter.h"
#include "itkWindowedSincInterpolateImageFunction.h"

#include <cstring>

namespace itk::ocl::elastix_test
{
namespace
{
using ResampleCommand = apps_test::ProgramTest;
using Plane = Image<double, 2>;
using Interpolator = InterpolateImageFunction<Plane>::Pointer;


void
SaveTransform(const fs::path &    file,
              const std::string & type,
              const std::string & parameters,
              const std::string & fixed = "")
{
  Save(file,
       "#Insight Transform File V1.0\nTransform: " + type + "\nParameters: " + parameters +
         "\nFixedParameters: " + fixed);
}

void
SaveShift(const fs::path & file, const std::string & parameters)
{
  SaveTransform(file, "TranslationTransform_double_2_2", parameters);
}

template <typename TWindow>
Interpolator
Sinc()
{
  return WindowedSincInterpolateImageFunction<Plane, 3, TWindow>::New().GetPointer();
}

Interpolator
Spline(unsigned int order)
{
  const auto function = BSplineInterpolateImageFunction<Plane>::New();
  function->SetSplineOrder(order);
  return function.GetPointer();
}

template <typename TFunction>
Interpolator
Gaussian(const Plane & input, double sigma, double alpha)
{
  const auto function = TFunction::New();
  function->SetSigma(input.GetSpacing() * sigma);
  function->SetAlpha(alpha);
  return function.GetPointer();
}

TEST_F(ResampleCommand, EqualsItkWithEachInterpolator)
{
  SaveNoise("in.mha", ObliqueGrid(2, 0.4), { ScalarType::Int16 }, 4);
  SaveNoise("reference.mha", ObliqueGrid(2, 0.2), { ScalarType::UInt8 }, 1);
  SaveTransform("t.tfm", "Similarity2DTransform_double_2_2", "0.93 0.11 1.37 -2.21", "110 -30");
  const auto input = io::ToItkImage<Plane>(io::ReadImage("in.mha"));
  const auto stock = ResampleImageFilter<Plane, Plane>::New();
  stock->SetInput(input);
  stock->SetOutputParametersFromImage(io::ToItkImage<Plane>(io::ReadImage("reference.mha")));
  stock->SetTransform(dynamic_cast<Transform<double, 2, 2> *>(OclReadTransformFile("t.tfm").GetPointer()));
  stock->SetDefaultPixelValue(-9);

  const std::map<std::string, Interpolator> interpolators{
    { "nearest", NearestNeighborInterpolateImageFunction<Plane>::New().GetPointer() },
    { "linear", stock->GetInterpolator() },
    { "bspline", Spline(3) },
    { "bspline0", Spline(0) },
    { "bspline1", Spline(1) },
    { "bspline2", Spline(2) },
    { "bspline4", Spline(4) },
    { "bspline5", Spline(5) },
    { "blackman", Sinc<Function::BlackmanWindowFunction<3>>() },
    { "cosine", Sinc<Function::CosineWindowFunction<3>>() },
    { "hamming", Sinc<Function::HammingWindowFunction<3>>() },
    { "lanczos", Sinc<Function::LanczosWindowFunction<3>>() },
    { "welch", Sinc<Function::WelchWindowFunction<3>>() },
    { "gaussian", Gaussian<GaussianInterpolateImageFunction<Plane>>(*input, 0.8, 4) },
    { "label", Gaussian<LabelImageGaussianInterpolateImageFunction<Plane>>(*input, 1, 1) }
  };
  for (const auto & [name, interpolator] : interpolators)
  {
    stock->SetInterpolator(interpolator);
    stock->Update();
    const Plane & output = *stock->GetOutput();
    SaveImage("stock.mha",
              io::AnyGridOf(output),
              { ScalarType::Float32 },
              { output.GetBufferPointer(), output.GetBufferPointer() + output.GetPixelContainer()->Size() });
    ASSERT_TRUE(Succeeds("resample in.mha out.mha --reference reference.mha --transform t.tfm --default-value -9 "
                         "--pixel-type float32 --interpolator " +
                         name));
    EXPECT_TRUE(Match("out.mha", "stock.mha", 1e-4 * RangeOf(ValuesOf("in.mha")))) << name;
  }
}

TEST_F(ResampleCommand, AppliesEachKindOfTransformInTheOrderGiven)
{
  SaveImage("in.mha", FourPixels, { ScalarType::UInt8 }, { 10, 20, 30, 40 });
  SaveShift("shift.txt", "1 0");
  // Two rows, because ITK reads a NIfTI field of one row as 1D.
  AnyGrid rows = FourPixels;
  rows[1].Size = 2;
  SaveImage("shift.nii.gz",
            rows,
            { ScalarType::Float32, 2, IOPixelEnum::VECTOR },
            { 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0 });
  Save("shift.toml", "Transform = 'TranslationTransform'\nTransformParameters = [1, 0]");
  OclWriteTransformFile(*OclReadTransformFile("shift.txt"), "shift.h5");
  // A MATLAB 4 file, as ANTs writes it: two float columns, each after a header and a name.
  const auto column = [](const std::string & name, const std::vector<float> & values) {
    const std::int32_t header[] = { 10, static_cast<int>(values.size()), 1, 0, static_cast<int>(name.size()) + 1 };
    return std::string(reinterpret_cast<const char *>(header), sizeof(header)) + name + '\0' +
           std::string(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(float));
  };
  Save("double.mat", column("AffineTransform_float_2_2", { 2, 0, 0, 1, 0, 0 }) + column("fixed", { 0, 0 }));

  for (const std::string shift : { "shift.txt", "shift.h5", "shift.nii.gz", "shift.toml" })
  {
    ASSERT_TRUE(Succeeds("resample --transform " + shift + " --transform double.mat in.mha out.mha"));
    EXPECT_EQ(ValuesOf("out.mha"), (Numbers{ 30, 0, 0, 0 })) << shift;
    ASSERT_TRUE(Succeeds("resample in.mha out.mha --transform double.mat --transform " + shift));
    EXPECT_EQ(ValuesOf("out.mha"), (Numbers{ 20, 40, 0, 0 })) << shift;
  }
}

TEST_F(ResampleCommand, KeepsTheExtentForANewSpacingOrSize)
{
  const AnyGrid turned{ { 4, 1, 5, { 0, 1 } }, { 2, 3, 7, { -1, 0 } } };
  SaveImage("in.mha", turned, { ScalarType::Float32 }, { 0, 2, 4, 6, 10, 12, 14, 16 });
  SaveImage("half.mha", { { 2, 2, 3.5, { 0, 1 } }, { 1, 6, 7.5, { -1, 0 } } }, { ScalarType::Float32 }, { 6, 10 });
  for (const std::string options : { "--spacing 2,6", "--size 2,1", "--size 2,1 --spacing 2,6" })
  {
    ASSERT_TRUE(Succeeds("resample in.mha out.mha " + options));
    EXPECT_TRUE(Match("out.mha", "half.mha", 1e-4 * 16)) << options;
  }
  ASSERT_TRUE(Succeeds("resample in.mha out.mha --spacing 0.5"));
  EXPECT_EQ(io::FormatSize(io::ReadImage("out.mha").GetGrid()), "8x12");
}

TEST_F(ResampleCommand, KeepsColoursAndRoundsOnce)
{
  SaveImage(
    "in.png", FourPixels, { ScalarType::UInt8, 3, IOPixelEnum::RGB }, { 0, 4, 8, 1, 0, 0, 1, 100, 200, 1, 200, 0 });
  SaveShift("t.tfm", "0.75 0");
  ASSERT_TRUE(Succeeds("resample in.png out.png --transform t.tfm --default-value 3"));
  EXPECT_EQ(ValuesOf("out.png"), (Numbers{ 1, 1, 2, 1, 75, 150, 1, 175, 50, 3, 3, 3 }));
}

TEST_F(ResampleCommand, KeepsWideLabelsExact)
{
  SaveShift("t.tfm", "1 0");
  const std::array<std::uint64_t, 4> labels{ 1, ~0ULL, (1ULL << 53) + 1, 1ULL << 53 };
  for (const ScalarType type : { ScalarType::UInt64, ScalarType::Int64 })
  {
    AnyImage image(FourPixels, { type });
    std::memcpy(image.GetBuffer(), labels.data(), sizeof(labels));
    io::WriteImage(image, "in.mha", {});
    for (const std::string method : { "nearest", "label" })
    {
      ASSERT_TRUE(Succeeds("resample in.mha out.mha --transform t.tfm --default-value 5 --interpolator " + method));
      std::array<std::uint64_t, 4> moved{};
      std::memcpy(moved.data(), io::ReadImage("out.mha").GetBuffer(), sizeof(moved));
      EXPECT_EQ(moved, (std::array<std::uint64_t, 4>{ labels[1], labels[2], labels[3], 5 })) << method;
    }
  }
}

TEST_F(ResampleCommand, RefusesWhatItCannotUse)
{
  SaveNoise("in.mha", FourPixels, { ScalarType::UInt8 }, 9);
  SaveNoise("volume.mha", ObliqueGrid(3, 0), { ScalarType::UInt8 }, 9);
  SaveNoise("line.mha", { { 4, 1, 0, { 1 } } }, { ScalarType::UInt8 }, 9);
  SaveImage("nan.mha", FourPixels, { ScalarType::Float32, 2, IOPixelEnum::VECTOR }, Numbers(8, NAN));
  SaveShift("2d.tfm", "1 0");
  SaveShift("short.tfm", "1");
  SaveTransform("3d.tfm", "TranslationTransform_double_3_3", "1 0 0");
  Save("old.txt", "(Transform TranslationTransform)(TransformParameters 1 0)(UseDirectionCosines false)");

  const std::string command = "resample in.mha out.mha ";
  ExpectRefusal(command + "--transform absent.h5", "'absent.h5': cannot read");
  ExpectRefusal(command + "--transform short.tfm", "'short.tfm', line 2: ");
  ExpectRefusal(command + "--transform 3d.tfm", "has 4x1 pixels, but the transform is 3D");
  ExpectRefusal(command + "--transform 2d.tfm --transform 3d.tfm", "differ in dimension");
  ExpectRefusal(command + "--transform volume.mha", "a displacement field needs vectors");
  ExpectRefusal(command + "--transform nan.mha", "not a finite number");
  ExpectRefusal(command + "--transform old.txt --transform 2d.tfm", "must be the last --transform");
  ExpectRefusal(command + "--reference volume.mha", "'volume.mha' has 23x19x13 pixels");
  ExpectRefusal(command + "--spacing 1e-9", "the limit of");
  ExpectRefusal(command + "--spacing 1,2,3", "one for each axis");
  ExpectRefusal(command + "--spacing 0", "above 0", 2);
  ExpectRefusal(command + "--size 2.5", "whole number", 2);
  ExpectRefusal(command + "--interpolator best", "nearest", 2);
  ExpectRefusal("resample line.mha out.mha", "only 2D and 3D");
  ExpectRefusal("resample in.mha in.mha", "in.mha");
}
} // namespace
} // namespace itk::ocl::elastix_test
