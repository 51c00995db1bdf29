// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/WriteDicomSeries.h"

#include "io/DicomSeries.h"
#include "io/ElastixImages.h"
#include "io/ForkServer.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include "gdcmUIDGenerator.h"
#include "gdcmWriter.h"
#include "vnl/vnl_cross.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <limits>

// Not through ITK's writer, which makes up the study, takes no floats, and gives a slice no position.
namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;
using gdcm::VR;

constexpr const char * ownName = "OclImaging";

/** The tags that all slices share, and then those of one slice. */
class Elements
{
public:
  void
  SetBytes(DicomTag tag, VR::VRType representation, const void * bytes, std::size_t count)
  {
    gdcm::DataElement element{ gdcm::Tag(tag), 0, representation };
    element.SetByteValue(static_cast<const char *>(bytes), static_cast<std::uint32_t>(count));
    m_Set.Replace(element);
  }

  void
  SetText(DicomTag tag, VR::VRType representation, std::string text)
  {
    text.append(text.size() % 2, representation == VR::UI ? '\0' : ' ');
    SetBytes(tag, representation, text.data(), text.size());
  }

  void
  SetCount(DicomTag tag, std::size_t count)
  {
    const auto value = static_cast<std::uint16_t>(count);
    SetBytes(tag, VR::US, &value, sizeof(value));
  }

  void
  SetDecimals(DicomTag tag, const std::vector<double> & values);

  void
  Write(const fs::path & path) const
  {
    gdcm::Writer writer;
    writer.GetFile().GetHeader().SetDataSetTransferSyntax(gdcm::TransferSyntax::ExplicitVRLittleEndian);
    writer.GetFile().SetDataSet(m_Set);
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    writer.SetStream(stream);
    const bool isWritten = writer.Write();
    stream.close();
    if (!isWritten || !stream)
    {
      throw StorageError(errno == 0 ? EIO : errno, std::generic_category());
    }
  }

private:
  gdcm::DataSet m_Set;
};

/** A decimal string has at most 16 characters. */
std::string
FormatDecimal(double value)
{
  std::string text;
  for (int digits = 15; text.empty() || text.size() > 16; --digits)
  {
    text = fmt::format("{:.{}g}", value + 0.0, digits);
  }
  return text;
}

void
Elements::SetDecimals(DicomTag tag, const std::vector<double> & values)
{
  std::vector<std::string> texts(values.size());
  std::transform(values.begin(), values.end(), texts.begin(), FormatDecimal);
  SetText(tag, VR::DS, Join(texts, "\\"));
}

std::string
NewUid()
{
  return gdcm::UIDGenerator().Generate();
}

std::optional<DicomFile>
ReadSource(const fs::path & source)
{
  std::error_code missing;
  if (fs::is_directory(source, missing))
  {
    return FindDicomImage(source, [](const DicomFile &) { return true; });
  }
  return fs::is_regular_file(source, missing) && DicomFile::HasMark(source) ? DicomFile::Read(source) : std::nullopt;
}

/** A result belongs to the patient and study whose grid it has, so that viewers show the two together. */
void
SetPatientAndStudy(const std::optional<DicomFile> & ofPixels,
                   const std::optional<DicomFile> & ofGrid,
                   Elements &                       elements)
{
  struct Copied
  {
    DicomTag   Tag;
    VR::VRType Representation;
    bool       IsRequired; ///< It must be there, if only empty.
  };
  const DicomFile source = ofGrid.value_or(ofPixels.value_or(DicomFile()));
  for (const Copied & copied : std::initializer_list<Copied>{ { 0x0008'0005, VR::CS, false },  // Character set
                                                              { 0x0008'0020, VR::DA, true },   // Study date
                                                              { 0x0008'0030, VR::TM, true },   // Study time
                                                              { 0x0008'0050, VR::SH, true },   // Accession number
                                                              { 0x0008'0090, VR::PN, true },   // Referring physician
                                                              { 0x0008'1030, VR::LO, false },  // Study description
                                                              { 0x0010'0010, VR::PN, true },   // Patient's name
                                                              { 0x0010'0020, VR::LO, true },   // Patient's ID
                                                              { 0x0010'0021, VR::LO, false },  // Issuer of that ID
                                                              { 0x0010'0030, VR::DA, true },   // Birth date
                                                              { 0x0010'0040, VR::CS, true },   // Sex
                                                              { 0x0010'1010, VR::AS, false },  // Age
                                                              { 0x0018'5100, VR::CS, true },   // Patient position
                                                              { 0x0020'0010, VR::SH, true },   // Study ID
                                                              { 0x0020'1040, VR::LO, true } }) // Position reference
  {
    if (const std::string text = source.GetText(copied.Tag); copied.IsRequired || !text.empty())
    {
      elements.SetText(copied.Tag, copied.Representation, text);
    }
  }
  constexpr DicomTag study = 0x0020'000D;
  constexpr DicomTag frameOfReference = 0x0020'0052;
  const std::string  frame = ofGrid ? ofGrid->GetText(frameOfReference) : "";
  elements.SetText(study, VR::UI, source.GetText(study).empty() ? NewUid() : source.GetText(study));
  elements.SetText(frameOfReference, VR::UI, frame.empty() ? NewUid() : frame);
}

void
SetSeries(const std::string & sourceModality, Elements & elements)
{
  // Readers take a position only from some classes, and not from a secondary capture.
  const bool isMr = sourceModality == "MR";
  elements.SetText(tags::SopClass, VR::UI, isMr ? "1.2.840.10008.5.1.4.1.1.4" : "1.2.840.10008.5.1.4.1.1.2");
  elements.SetText(tags::Modality, VR::CS, isMr || sourceModality == "CT" ? sourceModality : "OT");
  elements.SetText(0x0008'0008, VR::CS, isMr ? "DERIVED\\SECONDARY\\OTHER" : "DERIVED\\SECONDARY\\AXIAL"); // Image type
  elements.SetText(0x0008'0070, VR::LO, "");     // Manufacturer
  elements.SetText(0x0020'0011, VR::IS, "1000"); // Series number
  elements.SetText(tags::ModelName, VR::LO, ownName);
  elements.SetText(tags::SeriesDescription, VR::LO, ownName + std::string(" result"));
  elements.SetText(tags::Series, VR::UI, NewUid());
}

/** A value is Slope * stored + Intercept. */
struct Storage
{
  ScalarType Type{};
  double     Slope{ 1 };
  double     Intercept{};
};

std::vector<double>
ValuesOfSlice(const AnyImage & image, std::size_t slice)
{
  const PixelFormat & format = image.GetPixelFormat();
  std::vector<double> values(image.GetGrid()[0].Size * image.GetGrid()[1].Size * format.Components);
  ConvertValues(image.GetBuffer() + slice * values.size() * SizeOf(format.Type),
                { format.Type },
                values.data(),
                { ScalarType::Float64 },
                values.size());
  return values;
}

/** Most viewers show only 16 bits, so only whole numbers that need more get 32. */
Storage
ChooseStorage(const AnyImage & image, std::size_t slices)
{
  const PixelFormat & format = image.GetPixelFormat();
  double              least = std::numeric_limits<double>::infinity();
  double              most = -least;
  bool                isWhole = true;
  std::size_t         notFinite = 0;
  for (std::size_t slice = 0; slice < slices; ++slice)
  {
    for (const double value : ValuesOfSlice(image, slice))
    {
      if (!std::isfinite(value))
      {
        ++notFinite;
        continue;
      }
      least = std::min(least, value);
      most = std::max(most, value);
      isWhole = isWhole && value == std::floor(value);
    }
  }
  if (notFinite > 0)
  {
    Warn(fmt::format("DICOM holds no NaN or infinity, so {} such values become finite; .nii.gz and .mha keep them",
                     notFinite));
  }

  const auto fits = [&](double lowest, double highest) { return isWhole && least >= lowest && most <= highest; };
  if (format.Components > 1 && fits(0, 255) && format.Type != ScalarType::UInt16)
  {
    return { ScalarType::UInt8 };
  }
  if (fits(-0x1p15, 0x1p15 - 1) && format.Type != ScalarType::UInt16 && format.Components == 1)
  {
    return { ScalarType::Int16 };
  }
  if (fits(0, 0x1p16 - 1))
  {
    return { ScalarType::UInt16 };
  }
  if (format.Components > 1)
  {
    throw std::runtime_error(
      "colours in DICOM are whole numbers from 0 to 65535; choose the pixel type uint8 or uint16");
  }
  if (fits(-0x1p31, 0x1p31 - 1) || fits(0, 0x1p32 - 1))
  {
    return { least < 0 ? ScalarType::Int32 : ScalarType::UInt32 };
  }
  if (format.Type != ScalarType::Float32 && format.Type != ScalarType::Float64)
  {
    throw std::runtime_error("its values need more than DICOM's 32 bits; write .mha or .nrrd");
  }
  // GDCM overflows on a large slope that is a whole number.
  const double slope = most > least ? most / 65534.9 - least / 65534.9 : 1;
  if (most > least)
  {
    Warn(fmt::format("DICOM holds whole numbers, so the values are stored in 16 bits with a slope, and change by up to "
                     "{:.3g}; .nii.gz and .mha keep them",
                     slope / 2));
  }
  return { ScalarType::UInt16, std::stod(FormatDecimal(slope)), std::stod(FormatDecimal(least)) };
}

void
SetPixelFormat(const Storage & storage, unsigned int components, Elements & elements)
{
  const std::size_t bits = 8 * SizeOf(storage.Type);
  elements.SetCount(tags::Samples, components);
  elements.SetText(tags::Photometric, VR::CS, components == 1 ? "MONOCHROME2" : "RGB");
  elements.SetCount(tags::BitsAllocated, bits);
  elements.SetCount(0x0028'0101, bits);                                                                   // Bits stored
  elements.SetCount(0x0028'0102, bits - 1);                                                               // High bit
  elements.SetCount(0x0028'0103, storage.Type == ScalarType::Int16 || storage.Type == ScalarType::Int32); // Signed
  if (components == 1)
  {
    elements.SetDecimals(tags::Intercept, { storage.Intercept });
    elements.SetDecimals(tags::Slope, { storage.Slope });
  }
  else
  {
    elements.SetCount(0x0028'0006, 0); // Interleaved
  }
}

/** With a third axis and coordinate, if it has two. */
AnyGrid
ToVolumeGrid(const AnyGrid & anyGrid)
{
  AnyGrid grid = DropFlatAxes(anyGrid, 3);
  grid.resize(3, { 1, 1, 0, { 0, 0, 1 } });
  for (Axis & axis : grid)
  {
    axis.Direction.resize(3);
  }
  return grid;
}

bool
HasSliceName(const fs::path & file)
{
  const std::string stem = file.stem();
  return file.extension() == ".dcm" && stem.size() >= 9 && stem.rfind("slice", 0) == 0 &&
         stem.find_first_not_of("0123456789", 5) == std::string::npos;
}
} // namespace

void
RequireFitForDicomSeries(const AnyGrid & grid, const PixelFormat & format)
{
  const auto require = [&](bool isMet, const std::string & condition) {
    if (!isMet)
    {
      throw std::runtime_error("a DICOM series has " + condition + ", so it does not hold these " +
                               DescribePixels(grid, format) + "; write a file such as .mha or .nrrd");
    }
  };
  require(grid.size() >= 2 && DropFlatAxes(grid, 3).size() <= 3, "two or three axes");
  require(format.Components == 1 || (format.Components == 3 && IsColour(format)), "grey or RGB pixels");

  const AnyGrid volume = ToVolumeGrid(grid);
  require(std::max(volume[0].Size, volume[1].Size) <= 0xFFFF, "at most 65535 rows and columns");
  require(volume[0].Size * volume[1].Size <= 1 << 29, "at most 2^29 pixels in a slice");
  require(volume[2].Size <= ImageLimits::Files, "at most " + std::to_string(ImageLimits::Files) + " slices");
  require(std::abs(dot_product(DicomPoint(volume[0].Direction.data()), DicomPoint(volume[1].Direction.data()))) < 1e-3,
          "rows and columns at right angles");
}

PathList
FindOwnSlices(const fs::path & folder)
{
  PathList slices;
  if (fs::is_directory(folder))
  {
    const auto isOther = [](const DicomFile & file) {
      return !HasSliceName(file.Path) || file.GetText(tags::ModelName) != ownName;
    };
    if (const auto other = FindDicomImage(folder, isOther))
    {
      throw std::runtime_error("the folder holds other DICOM images, such as " + Quote(other->Path.filename()) +
                               "; give the series a folder of its own");
    }
    for (const auto & entry : fs::directory_iterator(folder))
    {
      if (HasSliceName(entry))
      {
        slices.push_back(entry.path().filename());
      }
    }
  }
  return slices;
}

void
WriteDicomSeries(const AnyImage & image, const fs::path & folder, const ImageSources & sources)
{
  const AnyGrid     grid = ToVolumeGrid(image.GetGrid());
  const std::size_t slices = grid[2].Size;
  const DicomPoint  alongRow(grid[0].Direction.data());
  const DicomPoint  alongColumn(grid[1].Direction.data());
  const DicomPoint  normal = vnl_cross_3d(alongRow, alongColumn).normalize();
  DicomPoint        origin(grid[0].Origin, grid[1].Origin, grid[2].Origin);
  DicomPoint        step = DicomPoint(grid[2].Direction.data()) * grid[2].Spacing;
  const bool        isReversed = dot_product(step, normal) < 0;
  if (isReversed)
  {
    origin += step * static_cast<double>(slices - 1);
    step = -step;
  }

  const Storage storage = ChooseStorage(image, slices);
  const auto    ofPixels = ReadSource(sources.Pixels);
  Elements      elements;
  SetPatientAndStudy(ofPixels, ReadSource(sources.Grid), elements);
  SetSeries(ofPixels ? ofPixels->GetText(tags::Modality) : "", elements);
  SetPixelFormat(storage, image.GetPixelFormat().Components, elements);
  elements.SetCount(tags::Columns, grid[0].Size);
  elements.SetCount(tags::Rows, grid[1].Size);
  elements.SetDecimals(tags::PixelSpacing, { grid[1].Spacing, grid[0].Spacing });
  elements.SetDecimals(tags::Orientation,
                       { alongRow[0], alongRow[1], alongRow[2], alongColumn[0], alongColumn[1], alongColumn[2] });
  elements.SetDecimals(tags::Thickness, { dot_product(step, normal) });
  elements.SetDecimals(tags::SliceSpacing, { dot_product(step, normal) });

  const std::size_t digits = std::max<std::size_t>(std::to_string(slices).size(), 4);
  for (std::size_t slice = 0; slice < slices; ++slice)
  {
    std::vector<double> values = ValuesOfSlice(image, isReversed ? slices - 1 - slice : slice);
    for (double & value : values)
    {
      value = ((std::isnan(value) ? 0 : value) - storage.Intercept) / storage.Slope;
    }
    const std::size_t      bytes = values.size() * SizeOf(storage.Type);
    std::vector<std::byte> stored(bytes + bytes % 2);
    ConvertValues(values.data(), { ScalarType::Float64 }, stored.data(), { storage.Type }, values.size());

    const DicomPoint position = origin + step * static_cast<double>(slice);
    elements.SetText(0x0008'0018, VR::UI, NewUid()); // This slice's own
    elements.SetText(tags::Instance, VR::IS, std::to_string(slice + 1));
    elements.SetDecimals(0x0020'1041, { dot_product(position, normal) }); // Slice location
    elements.SetDecimals(tags::Position, { position.begin(), position.end() });
    elements.SetBytes(0x7FE0'0010, SizeOf(storage.Type) == 1 ? VR::OB : VR::OW, stored.data(), stored.size());
    elements.Write(folder / fmt::format("slice{:0{}}.dcm", slice + 1, digits));
  }
}
} // namespace itk::ocl::io
