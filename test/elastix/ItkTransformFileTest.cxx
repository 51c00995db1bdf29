// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Cases.h"
#include "TransformixProgram.h"

#include "itkOclTransformChain.h"

#include "itkHDF5TransformIO.h"
#include "itkMatlabTransformIO.h"
#include "itkTransform.h"
#include "itkTransformFileReader.h"
#include "itk_H5Cpp.h"

namespace itk::ocl::elastix_test
{
namespace
{
using ItkTransformFile = Transformix;
using Position = Point<double, 3>;

Position
MovedBy(const OclAnyTransform & transform, const Position & point = Position(std::array{ 107.0, -40.0, 45.0 }))
{
  return dynamic_cast<const Transform<double, 3, 3> &>(transform).TransformPoint(point);
}

OclAnyTransform::Pointer
ReadWithItk(const fs::path & file)
{
  const auto reader = TransformFileReaderTemplate<double>::New();
  file.extension() == ".h5" ? reader->SetTransformIO(HDF5TransformIOTemplate<double>::New())
                            : reader->SetTransformIO(MatlabTransformIOTemplate<double>::New());
  reader->SetFileName(file.string());
  reader->Update();
  return reader->GetTransformList()->front();
}

TEST_F(ItkTransformFile, AnExportIsTheSameInEachFormatAndToItk)
{
  Save("first.txt",
       "(Transform EulerTransform)(TransformParameters 0.1 0.2 0.3 4 5 6)(CenterOfRotationPoint 90 -30 20)");
  Save("second.txt",
       "(Transform AffineTransform)(TransformParameters 1 0.1 0 0 2 0 0.3 0 1 7 8 9)(CenterOfRotationPoint 1 2 3)"
       "(InitialTransformParameterFileName first.txt)");
  for (const std::string chain : { "first.txt", "second.txt" })
  {
    const Position expected = MovedBy(*OclTransformChain(chain).GetAnyTransform());
    for (const std::string name : { "t.h5", "t.mat" })
    {
      ASSERT_TRUE(Works(("-out . -tp " + chain + " -export ").append(name)));
      EXPECT_LT(MovedBy(*OclReadTransformFile(name)).EuclideanDistanceTo(expected), 1e-12) << chain << ' ' << name;
      EXPECT_LT(MovedBy(*ReadWithItk(name)).EuclideanDistanceTo(expected), 1e-12) << chain << ' ' << name;
    }
  }
  ExpectError("-tp t.h5 -def p.txt -out out", "-tp needs a file of elastix");
}

TEST_F(ItkTransformFile, AChainWithADeformationBecomesAFieldInMatlabsFormat)
{
  const fs::path chain = WriteCase("Compose", 3, "case");
  ExpectWarning(Call("-out . -export t.mat -tp " + chain.string()), "in the .mat format");
  const OclTransformChain read(chain);
  const Position          pixel = read.GetOutputGrid<3>()->TransformIndexToPhysicalPoint<double>({ 5, 6, 7 });
  EXPECT_LT(MovedBy(*ReadWithItk("t.mat"), pixel).EuclideanDistanceTo(MovedBy(*read.GetAnyTransform(), pixel)), 1e-4);
}

TEST_F(ItkTransformFile, TextIsKnownUnderAnyName)
{
  Save("t.xfm", "#Insight Transform File V1.0\nTransform: TranslationTransform_double_2_2\nParameters: 1 0\n");
  Save("t.txt", "(Transform File)(TransformFileName t.xfm)");
  ASSERT_TRUE(Works("-tp t.txt -def p.txt -out ."));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ 1.25, 0 }));
}

TEST_F(ItkTransformFile, AClaimOfManyValuesTakesNoMemory)
{
  const auto expectRefusal = [this](const std::string & file, const std::string & cause) {
    ExpectRefusal("resample in.mha out.mha --transform " + file, cause, 1, "ulimit -v 1000000;");
  };
  const std::int32_t header[] = { 0, 500'000'000, 1, 0, 2 };
  Save("t.mat", std::string(reinterpret_cast<const char *>(header), sizeof(header)) + "A" + '\0');
  expectRefusal("t.mat", "it ends early");

  OclWriteTransformFile(*OclMakeTransform("TranslationTransform_double_2_2", {}, { 1, 0 }), "t.h5");
  for (const auto & [count, cause] :
       { std::pair<hsize_t, std::string>{ 500'000'000, "does not hold the 500000000 values" },
         { 5'000'000'000, "limit of 4294967296 values" } })
  {
    {
      const H5::H5File   file("t.h5", H5F_ACC_RDWR);
      const char * const name = "/TransformGroup/0/TransformParameters";
      file.unlink(name);
      file.createDataSet(name, H5::PredType::NATIVE_DOUBLE, H5::DataSpace(1, &count));
    }
    expectRefusal("t.h5", cause);
  }

  std::string chain = "Transform: CompositeTransform_double_2_2\n";
  for (int i = 0; i < 1001; ++i)
  {
    chain += "Transform: TranslationTransform_double_2_2\nParameters: 0 0\n";
  }
  Save("t.tfm", chain);
  expectRefusal("t.tfm", "limit of 1000 transforms");
}
} // namespace
} // namespace itk::ocl::elastix_test
