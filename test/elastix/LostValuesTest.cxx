// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

#include "io/LabelDetector.h"
#include "io/ReadImage.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace itk::ocl::elastix_test
{
namespace
{
using Labels = Transformix;
using LostValues = Transformix;

const AnyGrid square{ { 24, 1, 0, { 1, 0 } }, { 24, 1, 0, { 0, 1 } } };

void
SaveSquare(const fs::path & file, ScalarType type, const std::function<double(int x, int y)> & valueAt)
{
  Numbers values;
  for (int i = 0; i < 24 * 24; ++i)
  {
    values.push_back(valueAt(i % 24, i / 24));
  }
  SaveImage(file, square, { type }, values);
}

/** Too large for float, and for the default ResultImagePixelType. */
double
Atlas(int x, int y)
{
  const auto label = 600000001 + 7 * (x / 6) + 100 * (y / 8);
  return label;
}

std::set<double>
LevelsOf(const fs::path & file)
{
  const Numbers values = ValuesOf(file);
  return { values.begin(), values.end() };
}

const std::string fractionalShift =
  "(Transform TranslationTransform)(TransformParameters 0.3 0.4)(Size 24 24)(ResultImageFormat mha)";

TEST_F(Labels, AreKeptByOneOptionAndWarnedOfWithoutIt)
{
  SaveSquare("atlas.mha", ScalarType::UInt32, Atlas);
  Save("t.txt", fractionalShift);
  ASSERT_TRUE(Works("-tp t.txt -labels atlas.mha -out ."));
  EXPECT_TRUE(Match("resultLabels.mha", "atlas.mha", 0));
  ASSERT_TRUE(Succeeds("resample atlas.mha out.mha --transform t.txt --labels"));
  EXPECT_TRUE(Match("out.mha", "atlas.mha", 0));

  Save("t.txt", fractionalShift + "(ResultImagePixelType double)");
  ExpectWarning(Call("-tp t.txt -in atlas.mha -out ."), "give it with -labels");
  ExpectWarning(Itkocl("resample atlas.mha out.mha --transform t.txt"), "give --labels");
  EXPECT_GT(LevelsOf("out.mha").size(), LevelsOf("atlas.mha").size()) << "the default is still linear";
  ExpectRefusal("resample atlas.mha new.mha --labels --interpolator linear", "would mix them", 2);
}

TEST_F(Labels, ThatDoNotFitTheAskedTypeAreNotLostQuietly)
{
  SaveSquare("atlas.mha", ScalarType::UInt32, Atlas);
  for (const std::string type : { "short", "float" })
  {
    Save("t.txt",
         (fractionalShift + "(FinalBSplineInterpolationOrder 0)(ResultImagePixelType ").append(type).append(")"));
    ExpectWarning(Call("-tp t.txt -in atlas.mha -out ."), "ResultImagePixelType, so the result keeps the type uint32");
    EXPECT_TRUE(Match("result.mha", "atlas.mha", 0));
    ExpectRefusal("resample atlas.mha new.mha --labels --pixel-type " + type, "drop --pixel-type");
    ExpectWarning(Itkocl("resample atlas.mha out.mha --interpolator nearest --pixel-type " + type), "do not fit");
  }
  SaveSquare("small.mha", ScalarType::UInt32, [](int x, int) { return x / 6; });
  ASSERT_TRUE(Works("-tp t.txt -in small.mha -out ."));
  EXPECT_EQ(io::ReadImage("result.mha").GetPixelFormat().Type, ScalarType::Float32);
}

TEST_F(Labels, AreToldFromIntensities)
{
  const auto looksLikeLabels = [](ScalarType type, const std::function<double(int, int)> & valueAt) {
    SaveSquare("a.mha", type, valueAt);
    return io::LooksLikeLabels(io::ReadImage("a.mha"));
  };
  const auto radius = [](int x, int y) { return std::hypot(x - 12, y - 12); };
  EXPECT_TRUE(looksLikeLabels(ScalarType::Float64, Atlas));
  EXPECT_TRUE(looksLikeLabels(ScalarType::UInt8, [&](int x, int y) { return radius(x, y) < 7; }));
  EXPECT_TRUE(looksLikeLabels(ScalarType::UInt8, [](int x, int y) { return (x + y) / 8 + ((x + y) % 8 == 4); }));
  EXPECT_FALSE(looksLikeLabels(ScalarType::UInt8, [](int, int) { return 5; }));
  EXPECT_FALSE(looksLikeLabels(ScalarType::Float32, [](int x, int) { return x < 12 ? 0.25 : 0.5; }));
  EXPECT_FALSE(looksLikeLabels(ScalarType::UInt8, [&](int x, int y) { return 100 * std::exp(-radius(x, y) / 3); }));
  EXPECT_FALSE(io::LooksLikeLabels(io::ReadImage(::test::BrainFile())));
}

TEST_F(LostValues, OneNanStaysWhereItIs)
{
  SaveSquare("nan.mha", ScalarType::Float32, [](int x, int y) { return x == 9 && y == 5 ? NAN : 7.5; });
  const auto expectOnly = [](const fs::path & file, std::ptrdiff_t nans) {
    const Numbers values = ValuesOf(file);
    EXPECT_EQ(std::count_if(values.begin(), values.end(), [](double x) { return std::isnan(x); }), nans) << file;
    EXPECT_TRUE(std::none_of(values.begin(), values.end(), [](double x) { return std::abs(x - 7.5) > 1e-4; })) << file;
  };
  ExpectWarning(Itkocl("smooth nan.mha smooth.mha --sigma 2"), "NaN");
  expectOnly("smooth.mha", 1);
  EXPECT_TRUE(std::isnan(ValuesOf("smooth.mha")[5 * 24 + 9]));

  ExpectWarning(Itkocl("pyramid nan.mha . --levels 2 --kind generic"), "NaN");
  expectOnly("level0.mha", 0);
  expectOnly("level1.mha", 1);

  Save("t.txt", Replace(fractionalShift, "0.3 0.4", "0.1 0.1") + "(ResultImagePixelType float)");
  ExpectWarning(Itkocl("resample nan.mha cubic.mha --transform t.txt --interpolator cubic"), "NaN");
  expectOnly("cubic.mha", 1);
  ExpectWarning(Call("-tp t.txt -in nan.mha -out ."), "NaN");
  expectOnly("result.mha", 1);
}

TEST_F(LostValues, NoOverlapGivesBothExtents)
{
  Save("t.txt", Replace(onePixelShift, "1 0", "1000 0"));
  const std::string extents = "map to x 1000 to 1003, y 0 to 0, outside that image, which covers x 0 to 3";
  ExpectWarning(Call("-tp t.txt -in in.mha -out ."), extents);
  ExpectWarning(Itkocl("resample in.mha out.mha --transform t.txt"), extents);

  SaveImage("blank.mha", FourPixels, { ScalarType::UInt8 }, { 0, 0, 0, 0 });
  EXPECT_TRUE(Succeeds("resample blank.mha out.mha"));
}

TEST_F(LostValues, ATypeThatIsTooNarrowIsNamed)
{
  ExpectWarning(Itkocl("resample in.mha out.mha --default-value -1000"), "--default-value is -1000");
  ExpectWarning(Itkocl("smooth in.mha out.mha --sigma 1 --pixel-type int8"), "0 to 255, which do not fit int8");
  SaveImage("chance.mha", FourPixels, { ScalarType::Float32 }, { 0, 0.25, 0.5, 0.75 });
  ExpectWarning(Call("-tp t.txt -in chance.mha -out ."), "choose float with ResultImagePixelType");
}
} // namespace
} // namespace itk::ocl::elastix_test
