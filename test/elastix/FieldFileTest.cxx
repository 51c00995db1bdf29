// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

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

TEST_F(Transformix, AFieldOfOneSliceHasTheDirectionThatTransformixGivesIt)
{
  const AnyGrid slice{ { 2, 1, 0, { 0, 1, 0 } }, { 2, 1, 0, { -1, 0, 0 } }, { 1, 1, 0, { 0, 0, 1 } } };
  SaveImage("slice.mha", slice, planeVectors, { 1, 2, 3, 4, 5, 6, 7, 8 });
  SaveImage("plane.nii", io::DropFlatAxes(slice, 2), planeVectors, { 1, 2, 3, 4, 5, 6, 7, 8 });
  Save("p.txt", "point\n1\n0 1\n");
  const std::string keys = "(Transform DeformationFieldTransform)\n(Size 2 2)\n(DeformationFieldFileName ";
  Save("t.txt", keys + "slice.mha)\n");
  ExpectWarning(Call("-tp t.txt -def p.txt -out ."), "slice.mha' is a volume of one slice");
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ 5, 7 }));
  Save("t.txt", keys + "plane.nii)\n");
  ASSERT_TRUE(Works("-tp t.txt -def p.txt -out ."));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ 3, 5 }));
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
