// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Images.h"

#include "itkOclTransformFile.h"

#include "itkTransform.h"

namespace itk::ocl::elastix_test
{
namespace
{
using FieldFile = apps_test::ProgramTest;
const io::PixelFormat planeVectors{ ScalarType::Float32, 2, IOPixelEnum::VECTOR };

TEST_F(FieldFile, ASingleSliceKeepsItsDirection)
{
  // The first axis points along y, and the second against x.
  const AnyGrid slice{ { 2, 1, 0, { 0, 1, 0 } }, { 2, 1, 0, { -1, 0, 0 } }, { 1, 1, 0, { 0, 0, 1 } } };
  SaveImage("field.mha", slice, planeVectors, { 1, 2, 3, 4, 5, 6, 7, 8 });
  const auto field = OclMakeFieldTransform(*OclReadDisplacementField("field.mha"));
  const auto moved =
    dynamic_cast<Transform<double, 2, 2> &>(*field).TransformPoint(Point<double, 2>(std::array{ -1.0, 0.0 }));
  EXPECT_EQ(Numbers(moved.begin(), moved.end()), (Numbers{ 4, 6 }));
}

TEST_F(FieldFile, IsRefusedIfItIsCutShort)
{
  SaveNoise("in.mha", FourPixels, { ScalarType::UInt8 }, 9);
  for (const std::string name : { "f.mha", "f.nii", "f.nii.gz", "f.nrrd", "f.vtk" })
  {
    SaveNoise(name, { { 40, 1, 0, { 1, 0 } }, { 30, 1, 0, { 0, 1 } } }, planeVectors, 2);
    fs::resize_file(name, fs::file_size(name) - 100);
    ExpectRefusal("resample in.mha out.mha --transform " + name, "truncated or damaged");
  }
}
} // namespace
} // namespace itk::ocl::elastix_test
