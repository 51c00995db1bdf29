// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "DicomSlice.h"

#include "FormatTest.h"

#include "itkGDCMImageIO.h"

#include <numeric>

namespace itk::ocl::apps_test
{
namespace
{
constexpr std::uint32_t pixelData = 0x7FE0'0010;
constexpr const char *  ctImage = "1.2.840.10008.5.1.4.1.1.2";

std::string
Word(std::size_t value)
{
  return Pack<std::uint16_t>(std::vector{ value });
}

std::string
Long(std::size_t value)
{
  return Pack<std::uint32_t>(std::vector{ value });
}

std::string
EncodeElement(std::uint32_t tag, const std::string & representation, std::string value)
{
  value.append(value.size() % 2, representation == "UI" ? '\0' : ' ');
  const bool isLong = representation == "OW" || representation == "OB" || representation == "SQ";
  return Word(tag >> 16) + Word(tag) + representation +
         (representation.empty() ? Long(value.size())
          : isLong               ? Word(0) + Long(value.size())
                                 : Word(value.size())) +
         value;
}

/** One literal run for the high bytes, and one for the low. */
std::string
EncodeRuns(const std::string & pixels)
{
  std::string runs;
  for (const std::size_t first : { 1, 0 })
  {
    runs += static_cast<char>(pixels.size() / 2 - 1);
    for (std::size_t i = first; i < pixels.size(); i += 2)
    {
      runs += pixels[i];
    }
    runs += '\0';
  }
  std::string offsets = Long(2) + Long(64) + Long(64 + runs.size() / 2);
  offsets.resize(64);
  return Word(pixelData >> 16) + Word(pixelData) + "OB" + Word(0) + Long(0xFFFF'FFFF) +
         EncodeElement(0xFFFE'E000, "", "") + EncodeElement(0xFFFE'E000, "", offsets + runs) +
         EncodeElement(0xFFFE'E0DD, "", "");
}
} // namespace

DicomSlice::DicomSlice(int number)
{
  std::vector<double> values(std::size_t{ Columns } * Rows);
  std::iota(values.begin(), values.end(), 1000 * number);
  Set(0x0008'0016, "UI", ctImage);
  Set(0x0008'0018, "UI", "1.2.3.4." + std::to_string(number + 1));
  Set(0x0008'0060, "CS", "CT");
  Set(0x0010'0010, "PN", "Test^Patient");
  Set(0x0018'0050, "DS", "2.5");
  Set(0x0020'000D, "UI", "1.2.3");
  Set(0x0020'000E, "UI", "1.2.3.4");
  Set(0x0020'0013, "IS", std::to_string(number + 1));
  Set(0x0020'0032, "DS", "-4\\7\\" + std::to_string(2.5 * number));
  Set(0x0020'0037, "DS", R"(1\0\0\0\1\0)");
  Set(0x0020'0052, "UI", "1.2.3.9");
  Set(0x0028'0002, "US", Word(1));
  Set(0x0028'0004, "CS", "MONOCHROME2");
  Set(0x0028'0010, "US", Word(Rows));
  Set(0x0028'0011, "US", Word(Columns));
  Set(0x0028'0030, "DS", "0.75\\0.5");
  Set(0x0028'0100, "US", Word(16));
  Set(0x0028'0101, "US", Word(16));
  Set(0x0028'0102, "US", Word(15));
  Set(0x0028'0103, "US", Word(1));
  Set(pixelData, "OW", Pack<std::int16_t>(values));
}

void
DicomSlice::Set(std::uint32_t tag, const std::string & representation, const std::string & value)
{
  Elements[tag] = { representation, value };
}

std::string
DicomSlice::Encode(Syntax syntax) const
{
  const std::string suffix = syntax == Syntax::Implicit ? "" : syntax == Syntax::Explicit ? ".1" : ".5";
  const std::string meta = EncodeElement(0x0002'0002, "UI", Elements.at(0x0008'0016).second) +
                           EncodeElement(0x0002'0010, "UI", "1.2.840.10008.1.2" + suffix);
  std::string bytes = std::string(128, '\0') + "DICM" + EncodeElement(0x0002'0000, "UL", Long(meta.size())) + meta;
  for (const auto & [tag, element] : Elements)
  {
    bytes += tag == pixelData && syntax == Syntax::RunLength
               ? EncodeRuns(element.second)
               : EncodeElement(tag, syntax == Syntax::Implicit ? "" : element.first, element.second);
  }
  return bytes;
}

void
SaveDicomSlices(const std::string & folder, int count, DicomSlice::Syntax syntax)
{
  std::filesystem::create_directories(folder);
  for (int number = 0; number < count; ++number)
  {
    Save(folder + "/IM" + std::to_string(number), DicomSlice(number).Encode(syntax));
  }
}

std::string
ReadDicomTag(const std::string & file, const std::string & tag)
{
  const auto reader = GDCMImageIO::New();
  reader->SetFileName(file);
  reader->ReadImageInformation();
  std::string value;
  reader->GetValueFromTag(tag, value);
  return value.erase(value.find_last_not_of(std::string(" \0", 2)) + 1);
}
} // namespace itk::ocl::apps_test
