// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Support.h"

#include "itkOclTransformChain.h"

namespace itk::ocl::elastix_test
{
namespace
{
using Numbers = std::vector<double>;

Numbers
Move(const OclAnyTransform & transform)
{
  if (const auto * const planar = dynamic_cast<const Transform<double, 2, 2> *>(&transform))
  {
    const auto point = planar->TransformPoint(Point<double, 2>(std::array{ 3.0, 4.0 }));
    return { point.begin(), point.end() };
  }
  const auto point =
    dynamic_cast<const Transform<double, 3, 3> &>(transform).TransformPoint(Point<double, 3>(std::array{ 3., 4., 5. }));
  return { point.begin(), point.end() };
}

Numbers
Wave(std::size_t count)
{
  Numbers numbers(count);
  for (std::size_t i = 0; i < count; ++i)
  {
    numbers[i] = std::sin(static_cast<double>(i));
  }
  return numbers;
}

TEST(ItkParameters, GiveItksTransformOfEveryType)
{
  const Numbers plane{ 5, 6, -1, -8, 5, 4, 0.8, -0.6, 0.6, 0.8 };
  const Numbers space{ 4, 4, 4, -9, -8, -7, 10, 10, 10, 1, 0, 0, 0, 1, 0, 0, 0, 1 };
  const struct
  {
    const char * Name;
    const char * Type;
    Numbers      Fixed;
    Numbers      Parameters;
    bool         NeedsType{};
  } cases[] = { { "TranslationTransform", "TranslationTransform_double_2_2", {}, { 1, 2 } },
                { "TranslationTransform", "TranslationTransform_double_3_3", {}, { 1, 2, 3 } },
                { "EulerTransform", "Euler2DTransform_double_2_2", { 7, 8 }, { 0.3, 1, 2 } },
                { "EulerTransform", "Euler3DTransform_double_3_3", { 7, 8, 9 }, { 0.1, 0.2, 0.3, 1, 2, 3 } },
                { "EulerTransform", "Euler3DTransform_double_3_3", { 7, 8, 9, 1 }, { 0.1, 0.2, 0.3, 1, 2, 3 } },
                { "SimilarityTransform", "Similarity2DTransform_double_2_2", { 7, 8 }, { 2, 0.3, 1, 2 } },
                { "SimilarityTransform", "Similarity3DTransform_double_3_3", { 7, 8, 9 }, { 0.1, 0, 0, 1, 2, 3, 2 } },
                { "AffineTransform", "AffineTransform_double_2_2", { 7, 8 }, Wave(6) },
                { "AffineTransform", "AffineTransform_double_3_3", { 7, 8, 9 }, Wave(12) },
                { "RecursiveBSplineTransform", "BSplineTransform_double_2_2", plane, Wave(60) },
                { "BSplineTransform", "BSplineTransform_double_3_3", space, Wave(192) },
                { "RecursiveBSplineTransform", "BSplineTransform_double_2_2_2", plane, Wave(60), true },
                { "ScaleTransform", "ScaleTransform_double_2_2", { 7, 8 }, { 2, 3 }, true } };
  for (const auto & [name, type, fixed, parameters, needsType] : cases)
  {
    OclParameterMap map;
    map.Set("Transform", { name });
    map.SetNumbers("ITKTransformParameters", parameters);
    map.SetNumbers("ITKTransformFixedParameters", fixed);
    const Numbers expected = Move(*OclMakeTransform(type, fixed, parameters));
    EXPECT_NE(expected[0], 3) << type;
    if (!needsType)
    {
      EXPECT_EQ(Move(*OclTransformChain(std::vector{ map }).GetAnyTransform()), expected) << type;
    }
    map.Set("ITKTransformType", { Replace(type, "double", "float") });
    map.Set("TransformParameters", { "9" });
    const OclTransformChain chain(std::vector{ map });
    EXPECT_EQ(Move(*chain.GetAnyTransform()), expected) << type;
    EXPECT_TRUE(chain.GetWarnings().empty());
  }
}

TEST(ItkParameters, TakeTheCentreThatElastixTakes)
{
  const auto read = [](const std::string & entries) {
    return OclTransformChain(std::vector{ OclParameterMap::Parse("(CenterOfRotationPoint 1 1)" + entries) });
  };
  const std::string affine = "(Transform AffineTransform)(ITKTransformParameters 2 0 0 2 0 0)";
  EXPECT_EQ(Move(*read(affine).GetAnyTransform()), (Numbers{ 5, 7 }));
  EXPECT_EQ(Move(*read(affine + "(ITKTransformFixedParameters 2 2)").GetAnyTransform()), (Numbers{ 4, 6 }));

  const OclTransformChain similar = read("(Transform SimilarityTransform)(ITKTransformParameters 2 0 0 0)");
  EXPECT_EQ(Move(*similar.GetAnyTransform()), (Numbers{ 6, 8 }));
  EXPECT_TRUE(Mentions(similar.GetWarnings().at(0), { "CenterOfRotationPoint", "ignored" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { read("(Transform AffineTransform)(ITKTransformParameters 2)"); }),
                       { "ITKTransformParameters", "needs 6" }));
}
} // namespace
} // namespace itk::ocl::elastix_test
