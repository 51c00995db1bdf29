// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

#include <algorithm>

namespace itk::ocl::elastix_test
{
namespace
{
class TransformixInPieces : public Transformix
{
protected:
  /** A B-spline on a grid that is turned, and that reaches beyond the moving image. */
  static void
  SaveSpline(const std::string & settings)
  {
    std::string text =
      "(Transform BSplineTransform)\n(Size 310 290)\n(Spacing 0.9 1.2)\n(Origin -20 -30)\n"
      "(Direction 0.96 0.28 -0.28 0.96)\n(GridSize 8 8)\n(GridSpacing 90 90)\n(GridOrigin -220 -150)\n" +
      settings + "\n(TransformParameters";
    for (const double value : Noise(128, 6))
    {
      text += ' ' + std::to_string(value);
    }
    Save("t.txt", text + ")\n");
  }

  void
  ExpectResultOfOnePiece(const std::string & flags, const std::vector<std::string> & files, double tolerance) const
  {
    const auto whole = Call("-tp t.txt -out whole " + flags, "ITK_OCL_LOG=1");
    const auto pieces = Call("-tp t.txt -out parts --host-memory 500K " + flags, "ITK_OCL_LOG=1");
    ASSERT_EQ(pieces.Status, 0) << pieces.Errors;
    EXPECT_GT(pieces.Errors.size(), 2 * whole.Errors.size());
    for (const std::string & file : files)
    {
      EXPECT_TRUE(Match("parts/" + file, "whole/" + file, tolerance)) << file;
    }
  }

  const AnyGrid m_Moving{ { 330, 0.8, -40, { 0.8, 0.6 } }, { 280, 1.1, -50, { -0.6, 0.8 } } };
};

TEST_F(TransformixInPieces, GivesTheImagesOfOnePiece)
{
  SaveNoise("in.nii.gz", m_Moving, { ScalarType::Float32 }, 100);
  SaveNoise("labels.nrrd", m_Moving, { ScalarType::Int16 }, 9);
  for (const std::string settings : { "(UseDirectionCosines true)", "(UseDirectionCosines false)" })
  {
    SCOPED_TRACE(settings);
    SaveSpline(settings + "\n(ResultImageFormat nrrd)\n(CompressResultImage true)\n(ResultImagePixelType float)");
    ExpectResultOfOnePiece("-in in.nii.gz", { "result.nrrd" }, 1e-4 * 200);
    ExpectResultOfOnePiece("-labels labels.nrrd", { "resultLabels.nrrd" }, 0);
    ExpectResultOfOnePiece("-def all -jac all -jacmat all",
                           { "deformationField.nrrd", "spatialJacobian.nrrd", "fullSpatialJacobian.nrrd" },
                           1e-4);
    EXPECT_TRUE(Mentions(Load("parts/result.nrrd").substr(0, 600), { "encoding: gzip" }));
  }
}

TEST_F(TransformixInPieces, KeepsTheTypeThatTheWholeImageNeeds)
{
  Numbers values(330 * 280);
  values.back() = 1000;
  SaveImage("in.nii", m_Moving, { ScalarType::Int16 }, values);
  SaveSpline("(ResultImageFormat nii)\n(FinalBSplineInterpolationOrder 0)\n(ResultImagePixelType \"unsigned char\")");
  ExpectWarning(Call("-tp t.txt -in in.nii -out out -host-memory 300K"), "keeps the type int16");
}

TEST_F(TransformixInPieces, RefusesWhatCannotFit)
{
  SaveNoise("in.mha", m_Moving, { ScalarType::Float32 }, 100);
  SaveSpline("(ResultImageFormat mha)\n(CompressResultImage true)");
  ExpectError("-tp t.txt -in in.mha -out out --host-memory 100K", "does not stream");
  ExpectError("-tp t.txt -in in.mha -out out --host-memory lots", "such as 512M", 2);
}
} // namespace
} // namespace itk::ocl::elastix_test
