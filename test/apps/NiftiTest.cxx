// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "FormatTest.h"

#include "detail/itkOclScalarTypes.h"
#include "io/formats/CreateImageIO.h"
#include "io/formats/GzipWriter.h"

#include "itkMetaDataObject.h"

#include <cmath>

namespace itk::ocl::apps_test
{
namespace
{
using Numbers = std::vector<double>;
using Sizes = std::vector<std::size_t>;

void
SaveGzip(const std::string & file, const std::string & bytes)
{
  io::GzipWriter zipped(file, true);
  zipped.Write(bytes.data(), bytes.size());
  zipped.Close();
}

/** A file that is laid out by the standard's tables, and by no library. */
struct NiftiFile
{
  int         Version{ 1 };
  bool        IsBigEndian{};
  Numbers     Dim{ 3, 4, 3, 2 };
  Numbers     Pixdim{ 1, 2, 2, 3, 1 };
  double      Datatype{ 16 };
  double      Units{ 10 };
  Numbers     Scale{ 0, 0 };
  Numbers     Codes{ 0, 1 };
  Numbers     Qform{ 0, 0, 0, -20, 14, 5 };
  Numbers     Sform{ 2, 0, 0, -20, 0, 2, 0, 14, 0, 0, 3, 5 };
  double      Intent{};
  double      IntentP1{};
  std::string IntentName;
  Numbers     Values{ Count(24) };

  std::string
  GetHeader(bool isOneFile = true) const
  {
    const bool  isFirst = Version == 1;
    std::string header(isFirst ? 352 : 544, '\0');
    const auto  put = [&](std::size_t first, std::size_t second, const std::string & bytes) {
      header.replace(isFirst ? first : second, bytes.size(), bytes);
    };
    const auto reals = [&](const Numbers & x) {
      return isFirst ? Pack<float>(x, IsBigEndian) : Pack<double>(x, IsBigEndian);
    };
    const auto codes = [&](const Numbers & x) {
      return isFirst ? Pack<std::int16_t>(x, IsBigEndian) : Pack<std::int32_t>(x, IsBigEndian);
    };
    const double offset = isOneFile ? header.size() : 0;
    put(0, 0, Pack<std::int32_t>({ header.size() - 4.0 }, IsBigEndian));
    put(344, 4, (isOneFile ? "n+" : "ni") + std::to_string(Version));
    put(40, 16, isFirst ? codes(Dim) : Pack<std::int64_t>(Dim, IsBigEndian));
    put(70, 12, Pack<std::int16_t>({ Datatype }, IsBigEndian));
    put(76, 104, reals(Pixdim));
    put(108, 168, isFirst ? reals({ offset }) : Pack<std::int64_t>({ offset }, IsBigEndian));
    put(112, 176, reals(Scale));
    put(123, 500, isFirst ? Pack<char>({ Units }) : codes({ Units }));
    put(252, 344, codes(Codes));
    put(256, 352, reals(Qform));
    put(280, 400, reals(Sform));
    put(68, 504, codes({ Intent }));
    put(56, 80, reals({ IntentP1 }));
    put(328, 508, IntentName);
    return header;
  }

  std::string
  GetPixels() const
  {
    return Datatype == 4 ? Pack<std::int16_t>(Values, IsBigEndian) : Pack<float>(Values, IsBigEndian);
  }

  std::string
  Write() const
  {
    Save("a.nii", GetHeader() + GetPixels());
    return "a.nii";
  }
};

/** The rows of the sform that puts the voxels where they were read to be. */
Numbers
SformOf(const Decoded & image)
{
  Numbers rows;
  for (std::size_t row = 0; row < 3; ++row)
  {
    const double sign = row < 2 ? -1 : 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      rows.push_back(sign * image.Direction[axis * image.Size.size() + row] * image.Spacing[axis]);
    }
    rows.push_back(sign * image.Origin[row]);
  }
  return rows;
}

void
ExpectAsInItk(const std::string & file)
{
  const Decoded ours = Decode(file);
  const Decoded stock = DecodeWithItk(file);
  EXPECT_EQ(ours.Size, stock.Size);
  EXPECT_EQ(ours.Spacing, stock.Spacing);
  EXPECT_EQ(ours.Origin, stock.Origin);
  EXPECT_TRUE(AreNear(ours.Direction, stock.Direction, 1e-15));
  EXPECT_EQ(ours.Format.Type, stock.Format.Type);
  EXPECT_EQ(ours.Format.Kind, stock.Format.Kind);
  EXPECT_EQ(ours.Bytes, stock.Bytes);
}

const Numbers RoundedRotation{ 0.925, -0.326, 0.194, -20, 0.337, 0.941, -0.026, 14, -0.174, 0.089, 0.981, 5 };
const Numbers Shear{ 2, 0.4, 0, -20, 0, 2, 0.3, 14, 0, 0, 3, 5 };

using Nifti = ProgramTest;
} // namespace

TEST_F(Nifti, EachVersionByteOrderAndContainer)
{
  for (int variant = 0; variant < 4; ++variant)
  {
    NiftiFile file;
    file.Version = 1 + variant / 2;
    file.IsBigEndian = variant % 2 != 0;
    file.Write();
    SaveGzip("b.nii.gz", file.GetHeader() + file.GetPixels());
    Save("c.hdr", file.GetHeader(false));
    Save("c.img", file.GetPixels());
    Save("D.HDR", file.GetHeader(false));
    SaveGzip("D.IMG.GZ", file.GetPixels());
    for (const char * name : { "a.nii", "b.nii.gz", "c.hdr", "c.img", "D.HDR", "D.IMG.GZ" })
    {
      SCOPED_TRACE(name + std::to_string(variant));
      const Decoded image = Decode(name);
      EXPECT_EQ(image.Size, Sizes({ 4, 3, 2 }));
      EXPECT_EQ(image.Values, file.Values);
      EXPECT_EQ(SformOf(image), file.Sform);
      EXPECT_EQ(image.Warnings, "");
    }
  }
}

// Both libraries work in this one process, so it also shows that their symbols do not clash.
TEST_F(Nifti, TakesTheFormThatItkTakes)
{
  NiftiFile file;
  file.Datatype = 4;
  file.Scale = { 0.1, -3 };
  file.Pixdim[0] = -1;
  file.Qform = { 0.1, -0.3, 0.2, 1.5, 2.5, -3.5 };
  file.Sform = { 1.6, -1.2, 0, -20.1, 1.2, 1.6, 0, 14, 0, 0, 3, 5 };
  for (const Numbers & codes : std::vector<Numbers>{ { 0, 0 }, { 1, 0 }, { 0, 2 }, { 1, 1 }, { 1, 2 }, { 2, 4 } })
  {
    for (const Numbers & dim :
         std::vector<Numbers>{ { 3, 4, 3, 2 }, { 2, 6, 4 }, { 4, 4, 3, 1, 2 }, { 4, 6, 4, 1, 1 } })
    {
      SCOPED_TRACE(::testing::PrintToString(std::pair(codes, dim)));
      file.Codes = codes;
      file.Dim = dim;
      ExpectAsInItk(file.Write());
    }
  }
}

TEST_F(Nifti, ExchangesEachKindOfPixelWithItk)
{
  std::vector<io::PixelFormat> formats{ { ScalarType::UInt8, 3, IOPixelEnum::RGB },
                                        { ScalarType::UInt8, 4, IOPixelEnum::RGBA },
                                        { ScalarType::Float32, 2, IOPixelEnum::COMPLEX },
                                        { ScalarType::Float64, 3, IOPixelEnum::VECTOR },
                                        { ScalarType::Float32, 6, IOPixelEnum::SYMMETRICSECONDRANKTENSOR } };
  for (const ScalarType type : GetNumericTypes())
  {
    formats.push_back({ type });
  }
  for (const io::PixelFormat & format : formats)
  {
    for (const Sizes & size : { Sizes{ 5, 4 }, Sizes{ 5, 4, 3 }, Sizes{ 5, 4, 3, 2 } })
    {
      for (const char * name : { "a.nii", "b.nii.gz", "c.hdr", "d.img.gz" })
      {
        SCOPED_TRACE(name + (' ' + std::to_string(format.Components) + InfoOf(format.Type).name));
        const io::AnyImage image = MakeRamp(size, format);
        EncodeWithItk(image, name);
        ExpectAsInItk(name);
        Encode(image, name);
        ExpectAsInItk(name);
        EXPECT_TRUE(Holds(Decode(name), image));
      }
    }
  }
}

TEST_F(Nifti, WritesWhatItksWriterCannot)
{
  const io::AnyImage wide = MakeRamp({ 40000, 2 }, { ScalarType::Int16, 2, IOPixelEnum::VECTOR });
  for (const char * name : { "a.nii", "b.nii.gz", "c.hdr" })
  {
    Encode(wide, name);
    EXPECT_TRUE(Holds(Decode(name), wide, 1e-15));
  }
  EXPECT_EQ(Load("a.nii").substr(4, 8), std::string("n+2\0\r\n\032\n", 8));

  const io::AnyImage colour = MakeRamp({ 5, 4 }, { ScalarType::UInt16, 3, IOPixelEnum::RGB });
  Encode(colour, "a.nii");
  EXPECT_TRUE(Holds(Decode("a.nii"), colour));
}

TEST_F(Nifti, RoundedAndShearedSformsAreKeptExactly)
{
  for (const Numbers & sform : { RoundedRotation, Shear, Numbers{ 0.01, 0, 0, 1, 0, 0.01, 0, 2, 0, 0, 0.02, 3 } })
  {
    NiftiFile file;
    file.Codes = { 0, 2 };
    file.Sform = sform;
    ASSERT_TRUE(Succeeds("smooth " + file.Write() + " out.nii --sigma 0"));
    for (const char * name : { "a.nii", "out.nii" })
    {
      EXPECT_TRUE(AreNear(SformOf(Decode(name)), sform));
      EXPECT_EQ(Decode(name).Warnings, "");
    }
    // ITK opens the result through its qform, unless that would be wrong.
    EXPECT_EQ(Load("out.nii")[252], sform == Shear ? 0 : 1);
  }
}

TEST_F(Nifti, OnlyFormsThatDisagreeGetAWarning)
{
  NiftiFile     file;
  const Numbers asQform = file.Sform;
  for (const double code : { 1, 2 })
  {
    file.Codes = { 1, code };
    file.Sform = asQform;
    file.Sform[1] = 0.001;
    file.Sform[3] += 0.01;
    EXPECT_EQ(Decode(file.Write()).Warnings, "");

    file.Sform = asQform;
    file.Sform[11] += 1.5;
    const std::string used = code == 1 ? "sform" : "qform";
    EXPECT_TRUE(Mentions(Decode(file.Write()).Warnings, { "disagree by up to 1.5 mm; the " + used + " is used" }));

    for (const Numbers & sform : { Shear, Numbers(12, 0.0) })
    {
      file.Sform = sform;
      EXPECT_TRUE(Mentions(Decode(file.Write()).Warnings, { "the qform is used" }));
      EXPECT_EQ(SformOf(Decode("a.nii")), asQform);
    }
  }
  file.Sform = Shear;
  EXPECT_TRUE(
    Mentions(Itkocl("smooth " + file.Write() + " out.nii --sigma 0").Errors, { "'a.nii': its qform and its sform" }));
}

TEST_F(Nifti, AnUprightSliceKeepsItsPlace)
{
  NiftiFile file;
  file.Dim = { 2, 6, 4 };
  file.Sform = { 2, 0, 0, -20, 0, 0, -3, 14, 0, 2, 0, 5 };
  EXPECT_EQ(Decode(file.Write()).Size, Sizes({ 6, 4, 1 }));
  EXPECT_EQ(SformOf(Decode("a.nii")), file.Sform);
}

TEST_F(Nifti, UnitsBecomeMillimetresAndSeconds)
{
  NiftiFile file;
  file.Dim = { 4, 3, 2, 2, 2 };
  file.Pixdim[4] = 2500;
  file.Units = 3 + 16;
  const Decoded image = Decode(file.Write());
  EXPECT_TRUE(AreNear(image.Spacing, { 0.002, 0.002, 0.003, 2.5 }));
  EXPECT_TRUE(AreNear(image.Origin, { 0.02, -0.014, 0.005, 0 }));
}

TEST_F(Nifti, ValuesThatAreNotFiniteAreKept)
{
  NiftiFile file;
  file.Values[1] = NAN;
  file.Values[2] = -INFINITY;
  EXPECT_EQ(Decode(file.Write()).Bytes, file.GetPixels());
}

TEST_F(Nifti, AFieldOfAnyIntentIsReadAsStored)
{
  for (const double intent : { 0, 1006, 1007 })
  {
    NiftiFile file;
    file.Version = 2;
    file.Dim = { 5, 2, 2, 1, 1, 2 };
    file.Datatype = 4;
    file.Scale = { 0.5, 1 };
    file.Intent = intent;
    file.IntentName = "NREG_TRANS";
    file.IntentP1 = 1;
    const Decoded image = Decode(file.Write());
    EXPECT_EQ(image.Size, Sizes({ 2, 2 }));
    EXPECT_EQ(image.Values, Numbers({ 1, 3, 1.5, 3.5, 2, 4, 2.5, 4.5 }));

    const auto reader = io::CreateImageIO("a.nii", IOFileModeEnum::ReadMode);
    reader->SetFileName("a.nii");
    reader->ReadImageInformation();
    std::string fields;
    for (const char * key : { "intent_code", "intent_name", "intent_p1", "qform_code", "sform_code" })
    {
      std::string value;
      ExposeMetaData(reader->GetMetaDataDictionary(), key, value);
      fields += ' ' + value;
    }
    EXPECT_EQ(fields, ' ' + std::to_string(static_cast<int>(intent)) + " NREG_TRANS 1 0 1");
  }
}

TEST_F(Nifti, AnOffsetOfZeroMeansAfterTheHeader)
{
  const NiftiFile file;
  for (const std::size_t length : { 348, 352 })
  {
    Save("a.nii", file.GetHeader().replace(108, 4, 4, '\0').substr(0, length) + file.GetPixels());
    EXPECT_EQ(Decode("a.nii").Values, file.Values);
  }
}

TEST_F(Nifti, FalseClaimsFailInTheHeader)
{
  NiftiFile file;
  file.Version = 2;
  for (const Numbers & dim : { Numbers{ 3, 900, 900, 900 }, Numbers{ 3, 0x1p32, 0x1p32, 1 } })
  {
    file.Dim = dim;
    EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "truncated" }));
    SaveGzip("b.nii.gz", Load("a.nii"));
    EXPECT_TRUE(Mentions(RefusalOf("b.nii.gz"), { "truncated" }));
  }
  for (const int version : { 1, 2 })
  {
    for (const Numbers & dim : { Numbers{ 100, 4, 3, 2 }, Numbers{ 3, 4, -3, 2 } })
    {
      file.Version = version;
      file.Dim = dim;
      EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "no valid dim" }));
    }
  }
  file.Dim = { 6, 2, 2, 2, 1, 1, 3 };
  EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "6 dimensions" }));
  file.Intent = 3006;
  EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "CIFTI" }));
  Save("a.nii", file.GetHeader().substr(0, 400));
  EXPECT_TRUE(Mentions(RefusalOf("a.nii"), { "the header ends early" }));
  Save("c.hdr", file.GetHeader(false));
  EXPECT_TRUE(Mentions(RefusalOf("c.hdr"), { "its data file 'c.img' is missing" }));
}

TEST_F(Nifti, GzipsChecksumIsTested)
{
  Encode(MakeRamp({ 50, 40, 30 }, { ScalarType::Float32 }), "a.nii.gz");
  const std::string whole = Load("a.nii.gz");
  std::string       changed = whole;
  changed[whole.size() - 6] ^= 1;
  for (const std::string & bytes : { changed, whole.substr(0, whole.size() - 6) })
  {
    Save("a.nii.gz", bytes);
    ExpectRefusal("smooth a.nii.gz out.mha --sigma 0", "the gzip stream");
  }
}
} // namespace itk::ocl::apps_test
