// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/DicomSeries.h"

#include "elastix/files/TextFile.h"
#include "io/Completeness.h"
#include "io/ForkServer.h"
#include "io/HeaderAllowance.h"
#include "io/ImageFiles.h"
#include "io/ImageLimits.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include "vnl/vnl_cross.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

constexpr unsigned int sliceAxis = 2;

/** Returns read(), and names the slice in an error or a crash. */
template <typename TRead>
auto
ReadSlice(const fs::path & file, const TRead & read)
{
  const std::string  slice = "slice " + Quote(file.filename()) + ": ";
  const CrashMessage blame(slice + DamagedFileError("ITK's reader crashed on it").what());
  try
  {
    return read();
  }
  catch (const std::exception & error)
  {
    if (IsMemoryError(error))
    {
      throw;
    }
    throw std::runtime_error(slice + DescribeError(error));
  }
}

std::optional<DicomFile>
ReadTags(const fs::path & file)
{
  const HeaderAllowance allowance(file);
  return DicomFile::Read(file);
}

/** All but subfolders and devices, in the order of their names. */
PathList
ListFiles(const fs::path & folder)
{
  PathList files;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    if (std::error_code unknown; entry.is_regular_file(unknown) || !entry.exists(unknown))
    {
      files.push_back(entry);
    }
    if (files.size() > ImageLimits::Files)
    {
      throw std::runtime_error("the folder holds more than " + std::to_string(ImageLimits::Files) +
                               " files, which is the limit; give each series a folder of its own");
    }
  }
  std::sort(files.begin(), files.end(), [](const fs::path & a, const fs::path & b) { return a.native() < b.native(); });
  return files;
}

std::optional<DicomFile>
FindImage(const PathList & files, const std::function<bool(const DicomFile &)> & isWanted)
{
  for (const fs::path & path : files)
  {
    const CrashMessage blame(Quote(path) + ": " + DamagedFileError("ITK's reader crashed on it").what());
    try
    {
      if (auto file = ReadTags(path); file && file->HasPixels && isWanted(*file))
      {
        return file;
      }
    }
    catch (const DamagedFileError &)
    {
      // It is no image.
    }
  }
  return {};
}

/** Tells a slice that has lost its contents from the other files that such folders hold. */
class SliceNames
{
public:
  explicit SliceNames(const std::vector<DicomFile> & slices)
  {
    for (const DicomFile & slice : slices)
    {
      m_Kinds.insert(KindOf(slice.Path));
      m_Patterns.insert(PatternOf(slice.Path));
      m_Sizes.insert(fs::file_size(slice.Path));
    }
  }

  bool
  Include(const fs::path & file) const
  {
    const std::string extension = elx::ExtensionOf(file);
    if (file.filename().string().front() == '.')
    {
      return false;
    }
    if (extension == ".dcm" || extension == ".dicom" || extension == ".ima" || m_Patterns.count(PatternOf(file)) != 0)
    {
      return true;
    }
    // Names such as 7FA3C2 have no pattern, so the contents must speak for it too.
    std::ifstream stream(file, std::ios::binary);
    std::string   start(128, '\0');
    stream.read(start.data(), static_cast<std::streamsize>(start.size()));
    std::error_code missing;
    return m_Kinds.count(KindOf(file)) != 0 &&
           (start.find_first_not_of('\0') == std::string::npos || m_Sizes.count(fs::file_size(file, missing)) != 0);
  }

private:
  /** The extension, unless it is a number, and whether the name has a digit. */
  using Kind = std::pair<std::string, bool>;

  static Kind
  KindOf(const fs::path & file)
  {
    const auto hasDigit = [](const std::string & text) {
      return text.find_first_of("0123456789") != std::string::npos;
    };
    const std::string extension = elx::ExtensionOf(file);
    return { hasDigit(extension) ? "" : extension, hasDigit(file.filename()) };
  }

  /** The name with one 0 for each number. */
  static std::string
  PatternOf(const fs::path & file)
  {
    std::string name = file.filename();
    std::replace_if(
      name.begin(), name.end(), [](char c) { return c >= '0' && c <= '9'; }, '0');
    name.erase(std::unique(name.begin(), name.end(), [](char a, char b) { return a == '0' && b == '0'; }), name.end());
    return name;
  }

  std::set<Kind>           m_Kinds;
  std::set<std::string>    m_Patterns;
  std::set<std::uintmax_t> m_Sizes;
};

[[noreturn]] void
RefuseSlice(const fs::path & file, const char * evidence)
{
  const std::string cause =
    access(file.c_str(), R_OK) != 0 ? std::generic_category().message(errno) + "; check the file and its permissions"
    : fs::is_empty(file)            ? "the file is empty; copy or export it again, or remove it if it is no slice"
                         : DamagedFileError(evidence).what() + std::string(", or remove it if it is no slice");
  throw std::runtime_error("slice " + Quote(file.filename()) + ": " + cause);
}

void
RequireOneSeries(const std::vector<DicomFile> & images)
{
  std::map<std::string, std::vector<const DicomFile *>> series;
  for (const DicomFile & image : images)
  {
    series[image.GetText(tags::Series)].push_back(&image);
  }
  if (series.size() > 1)
  {
    const auto describe = [](const auto & files) {
      return fmt::format("{} is in one of {} {}",
                         Quote(files.front()->Path.filename()),
                         files.size(),
                         files.size() == 1 ? "file" : "files");
    };
    throw std::runtime_error(fmt::format("the folder holds {} DICOM series ({}, and {}); give each a folder of its own",
                                         series.size(),
                                         describe(series.begin()->second),
                                         describe(series.rbegin()->second)));
  }
}

std::vector<DicomFile>
ListSlices(const fs::path & folder)
{
  std::vector<DicomFile> slices;
  std::vector<DicomFile> withoutPixels;
  PathList               others;
  for (const fs::path & path : ListFiles(folder))
  {
    if (auto file = ReadSlice(path, [&] { return ReadTags(path); }))
    {
      (file->HasPixels ? slices : withoutPixels).push_back(std::move(*file));
    }
    else
    {
      others.push_back(path);
    }
  }

  // A report, a plan or a DICOMDIR is of another class than the slices. The class itself may have been cut short.
  for (const DicomFile & file : withoutPixels)
  {
    if (slices.empty() ? !file.GetText(tags::Rows).empty()
                       : slices.front().GetText(tags::SopClass).rfind(file.GetText(tags::SopClass), 0) == 0)
    {
      RefuseSlice(file.Path, "it ends before its pixels");
    }
  }
  const SliceNames names(slices);
  for (const fs::path & file : others)
  {
    if (names.Include(file))
    {
      RefuseSlice(file, "it does not start as DICOM does");
    }
  }
  if (slices.empty())
  {
    throw std::runtime_error(
      "it is a folder that holds no DICOM series; name an image file, or the folder that holds the slices themselves");
  }
  RequireOneSeries(slices);
  return slices;
}

struct Slice
{
  std::string Name; ///< In quotes.
  AnyGrid     Grid;
  AnyImage    Pixels;

  DicomPoint
  GetPosition() const
  {
    return { Grid.at(0).Origin, Grid.at(1).Origin, Grid.at(2).Origin };
  }

  DicomPoint
  GetStep(unsigned int axis) const
  {
    return DicomPoint(Grid[axis].Direction.data()) * Grid[axis].Spacing;
  }
};

/** ITK ignores the geometry of a secondary capture, which is what many converters write. */
AnyGrid
PlaceSecondaryCapture(const DicomFile & file, AnyGrid grid)
{
  const auto position = file.GetNumbers(tags::Position, 3);
  const auto orientation = file.GetNumbers(tags::Orientation, 6);
  const auto spacing = file.GetNumbers(tags::PixelSpacing, 2);
  if (file.GetText(tags::SopClass) != "1.2.840.10008.5.1.4.1.1.7" || position.empty() || orientation.empty() ||
      spacing.empty() || spacing[0] <= 0 || spacing[1] <= 0)
  {
    return grid;
  }
  for (std::size_t axis = 0; axis < sliceAxis; ++axis)
  {
    const DicomPoint direction = DicomPoint(&orientation[3 * axis]).normalize();
    grid[axis] = { grid[axis].Size, spacing[1 - axis], position[axis], { direction.begin(), direction.end() } };
  }
  grid[sliceAxis].Origin = position[sliceAxis];
  return grid;
}

void
RequireAlike(const Slice & slice, const Slice & first)
{
  const std::string both = "its DICOM files " + first.Name + " and " + slice.Name;
  if (slice.Grid[sliceAxis].Size != 1 || FormatSize(slice.Grid) != FormatSize(first.Grid) ||
      slice.Pixels.GetPixelFormat().Components != first.Pixels.GetPixelFormat().Components)
  {
    throw std::runtime_error(both + " are not single slices of one size; name one file");
  }
  for (unsigned int axis = 0; axis < sliceAxis; ++axis)
  {
    if (constexpr double tolerance = 2e-3;
        (slice.GetStep(axis) - first.GetStep(axis)).magnitude() > tolerance * first.Grid[axis].Spacing)
    {
      throw std::runtime_error(both + " differ in orientation or pixel spacing; give each stack a folder of its own");
    }
  }
}

/** The slices are in the order of their positions. */
void
DropCopies(std::vector<Slice> & slices)
{
  const auto isCopy = [](const Slice & a, const Slice & b) {
    if (a.GetPosition() != b.GetPosition())
    {
      return false;
    }
    const std::byte * const pixels = a.Pixels.GetBuffer();
    if (a.Pixels.GetSizeInBytes() != b.Pixels.GetSizeInBytes() ||
        !std::equal(pixels, pixels + a.Pixels.GetSizeInBytes(), b.Pixels.GetBuffer()))
    {
      throw std::runtime_error("its DICOM slices are not evenly spaced: " + a.Name + " and " + b.Name +
                               " are at one position, or have none; give each time, echo or phase a folder of its own");
    }
    return true;
  };
  if (const auto copy = std::adjacent_find(slices.begin(), slices.end(), isCopy); copy != slices.end())
  {
    const std::string warning = copy[0].Name + " and " + copy[1].Name + " are the same slice; each slice is used once";
    slices.erase(std::unique(slices.begin(), slices.end(), isCopy), slices.end());
    Warn(warning);
  }
}

Axis
RequireEvenSpacing(const std::vector<Slice> & slices)
{
  std::vector<DicomPoint> positions;
  std::vector<double>     gaps;
  for (const Slice & slice : slices)
  {
    if (!positions.empty())
    {
      gaps.push_back((slice.GetPosition() - positions.back()).magnitude());
    }
    positions.push_back(slice.GetPosition());
  }
  if (const auto axis = FindSliceAxis(positions))
  {
    return *axis;
  }
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  const auto before = slices.begin() + (most - gaps.begin());
  throw std::runtime_error(fmt::format("its DICOM slices are not evenly spaced: {} and {} are {:.4g} mm apart, and "
                                       "others {:.4g} mm; look for a missing or repeated slice",
                                       before[0].Name,
                                       before[1].Name,
                                       *most,
                                       *least));
}

/** Where every second slice is missing, the rest are still evenly spaced. Neither sign of it is reliable alone. */
void
WarnOfSkippedSlices(const std::vector<DicomFile> & files, const Axis & axis)
{
  std::set<double> numbers;
  for (const DicomFile & file : files)
  {
    const auto number = file.GetNumbers(tags::Instance, 1);
    numbers.insert(number.begin(), number.end());
  }
  auto stated = files.front().GetNumbers(tags::SliceSpacing, 1);
  if (stated.empty())
  {
    stated = files.front().GetNumbers(tags::Thickness, 1);
  }
  if (numbers.size() > 1 && *numbers.rbegin() - *numbers.begin() >= static_cast<double>(axis.Size) && !stated.empty() &&
      stated.front() != 0 && axis.Spacing > 1.9 * std::abs(stated.front()))
  {
    Warn(fmt::format("slices seem to be missing: their numbers have gaps, and they are {:.4g} mm apart where their "
                     "tags say {:.4g} mm",
                     axis.Spacing,
                     std::abs(stated.front())));
  }
}

AnyImage
StackSlices(std::vector<Slice> slices)
{
  AnyGrid     grid = slices.front().Grid;
  PixelFormat format = slices.front().Pixels.GetPixelFormat();
  if (slices.size() > 1)
  {
    grid[sliceAxis] = RequireEvenSpacing(slices);
  }
  // Each slice has its own rescaling, and ITK chooses the type from that.
  if (std::any_of(
        slices.begin(), slices.end(), [&](const Slice & s) { return s.Pixels.GetPixelFormat().Type != format.Type; }))
  {
    format.Type = ScalarType::Float64;
  }

  AnyImage    volume(grid, format);
  std::byte * target = volume.GetBuffer();
  for (Slice & slice : slices)
  {
    const AnyImage    pixels = std::move(slice.Pixels);
    const std::size_t values = pixels.GetNumberOfPixels() * format.Components;
    ConvertValues(pixels.GetBuffer(), { pixels.GetPixelFormat().Type }, target, { format.Type }, values);
    target += values * SizeOf(format.Type);
  }
  return volume;
}
} // namespace

AnyImage
ReadDicomSeries(const fs::path & folder, const std::function<AnyImage(const fs::path &)> & readFile)
{
  const std::vector<DicomFile> files = ListSlices(folder);
  RequireHostMemory(files.front().PixelBytes * static_cast<double>(files.size()),
                    std::to_string(files.size()) + " slices");
  std::vector<Slice> slices;
  for (const DicomFile & file : files)
  {
    AnyImage pixels = ReadSlice(file.Path, [&] { return readFile(file.Path); });
    if (files.size() == 1)
    {
      return pixels;
    }
    slices.push_back({ Quote(file.Path.filename()), PlaceSecondaryCapture(file, pixels.GetGrid()), pixels });
    RequireAlike(slices.back(), slices.front());
  }
  const DicomPoint normal = vnl_cross_3d(slices.front().GetStep(0), slices.front().GetStep(1));
  std::stable_sort(slices.begin(), slices.end(), [&](const Slice & a, const Slice & b) {
    return dot_product(a.GetPosition(), normal) < dot_product(b.GetPosition(), normal);
  });
  DropCopies(slices);
  AnyImage volume = StackSlices(std::move(slices));
  WarnOfSkippedSlices(files, volume.GetGrid()[sliceAxis]);
  return volume;
}

std::optional<DicomFile>
FindDicomImage(const fs::path & folder, const std::function<bool(const DicomFile &)> & isWanted)
{
  return FindImage(ListFiles(folder), isWanted);
}

bool
IsSliceOfSeries(const fs::path & file)
{
  const auto slice = ReadTags(file);
  if (!slice || slice->GetText(tags::Position).empty())
  {
    return false;
  }
  // Only its neighbours by name, or a batch over a folder of unrelated images would read every file for each.
  constexpr std::ptrdiff_t reach = 100;
  const PathList           files = ListFiles(fs::absolute(file).parent_path());
  const auto               own = std::find(files.begin(), files.end(), fs::absolute(file));
  const PathList neighbours(own - std::min(reach, own - files.begin()), own + std::min(reach, files.end() - own));
  const auto     isOtherSlice = [&](const DicomFile & other) {
    return other.GetText(tags::Series) == slice->GetText(tags::Series) &&
           other.GetText(tags::Position) != slice->GetText(tags::Position);
  };
  return FindImage(neighbours, isOtherSlice).has_value();
}
} // namespace itk::ocl::io
