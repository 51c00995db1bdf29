// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/Ome.h"

#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/formats/tiff/OmeXml.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace itk::ocl::io
{
namespace
{
/** A frame, a slice and a channel. In this order, positions sort as the planes of a TiffStack do. */
using Position = std::array<std::size_t, 3>;
constexpr std::string_view AxisNames = "TZC";

/** Tells the runs of this file from those of the others of its set, even if it has been renamed. */
class RunFilter
{
public:
  RunFilter(const OmeDocument & document, const std::filesystem::path & file)
    : m_Name(file.filename())
  {
    std::set<std::string> names;
    for (const OmeSeries & series : document.Series)
    {
      for (const OmeRun & run : series.Runs)
      {
        names.insert(run.FileName);
        m_Uuid = run.Uuid == document.Uuid ? run.Uuid : m_Uuid;
      }
    }
    m_Name = names.size() == 1 ? *names.begin() : m_Name;
  }

  bool
  operator()(const OmeRun & run) const
  {
    return (run.Uuid.empty() && run.FileName.empty()) || (m_Uuid.empty() ? run.FileName == m_Name : run.Uuid == m_Uuid);
  }

private:
  std::string m_Uuid;
  std::string m_Name;
};

/** The planes of a series, and the pages of this file that hold them. */
class SeriesLayout
{
public:
  SeriesLayout(const OmeSeries & series, const RunFilter & isHere, const TiffContents & contents)
    : m_Pixels(series.Attributes)
    , m_Order(m_Pixels.GetText("DimensionOrder", "XYCZT"))
  {
    std::vector<OmeRun> runs = series.Runs.empty() ? std::vector<OmeRun>(1) : series.Runs;
    runs.erase(std::remove_if(runs.begin(), runs.end(), std::not_fn(isHere)), runs.end());
    IsSplit = runs.size() < series.Runs.size();
    const std::size_t first = runs.front().Attributes.GetCount("IFD").value_or(0);
    if (first >= contents.Pages.size() || m_Order.size() != 5 ||
        !std::is_permutation(AxisNames.begin(), AxisNames.end(), m_Order.begin() + 2))
    {
      return;
    }
    const TiffPage & page = contents.Pages[first];
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      m_Sizes[axis] = std::max<std::size_t>(m_Pixels.GetCount(std::string("Size") + AxisNames[axis]).value_or(1), 1);
    }
    // SizeC counts the samples of a colour page.
    m_Sizes[2] /= m_Sizes[2] % page.Format.Components == 0 ? page.Format.Components : 1;
    Fits =
      m_Pixels.GetCount("SizeX") == page.Width && m_Pixels.GetCount("SizeY") == page.Height &&
      std::all_of(runs.begin(), runs.end(), [&](const OmeRun & run) { return Add(run.Attributes, contents, page); });
  }

  double
  CountPlanes() const
  {
    return static_cast<double>(m_Sizes[0]) * static_cast<double>(m_Sizes[1]) * static_cast<double>(m_Sizes[2]);
  }

  std::map<Position, std::size_t> Pages;
  bool                            Fits{};    ///< Whether the pages are as the description says.
  bool                            IsSplit{}; ///< Over several files.

private:
  bool
  Add(const Fields & run, const TiffContents & contents, const TiffPage & model)
  {
    Position position{};
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      position[axis] = run.GetCount(std::string("First") + AxisNames[axis]).value_or(0);
      if (position[axis] >= m_Sizes[axis])
      {
        return false;
      }
    }
    const std::size_t first = run.GetCount("IFD").value_or(0);
    const std::size_t count =
      run.GetCount("PlaneCount")
        .value_or(run.GetCount("NumPlanes").value_or(run.count("IFD") > 0 ? 1 : contents.Pages.size()));
    bool hasRoom = true;
    for (std::size_t page = first; page < std::min(first + count, contents.Pages.size()) && hasRoom; ++page)
    {
      if (!contents.Pages[page].IsLike(model) || !Pages.emplace(position, page).second ||
          Pages.size() > contents.Pages.size())
      {
        return false;
      }
      hasRoom = Advance(position);
    }
    return true;
  }

  /** Returns false after the last plane. */
  bool
  Advance(Position & position) const
  {
    for (const char name : m_Order.substr(2))
    {
      const std::size_t axis = AxisNames.find(name);
      position[axis] = (position[axis] + 1) % m_Sizes[axis];
      if (position[axis] > 0)
      {
        return true;
      }
    }
    return false;
  }

  const Fields & m_Pixels;
  std::string    m_Order;
  Position       m_Sizes{ 1, 1, 1 };
};

/** Takes the planes, which must be every combination of some channels and of adjacent slices and frames. */
void
Arrange(const SeriesLayout & layout, TiffStack & stack)
{
  std::array<std::set<std::size_t>, 3> indices;
  for (const auto & [position, page] : layout.Pages)
  {
    stack.Planes.push_back({ page });
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      indices[axis].insert(position[axis]);
    }
  }
  const auto span = [&indices](unsigned int axis) { return *indices[axis].rbegin() - *indices[axis].begin() + 1; };
  stack.Frames = indices[0].size();
  stack.Slices = indices[1].size();
  stack.Channels = indices[2].size();
  const std::string share =
    fmt::format("{} of the {:.0f} planes of its OME series", stack.Planes.size(), layout.CountPlanes());
  if (stack.Frames * stack.Slices * stack.Channels != stack.Planes.size() || span(0) != stack.Frames ||
      span(1) != stack.Slices)
  {
    throw std::runtime_error("it holds " + share +
                             ", and they do not form a whole stack; export the series as one "
                             "file, for example with Bio-Formats");
  }
  if (static_cast<double>(stack.Planes.size()) < layout.CountPlanes())
  {
    Warn("it holds " + share + ", and only those are read; " +
         (layout.IsSplit ? "to read the other files of the set with it, join them, for example with Bio-Formats"
                         : "check that the acquisition and the copy were complete"));
  }
}

void
ReadCalibration(const Fields & pixels, TiffStack & stack)
{
  std::optional<double> usedUnit;
  std::array<bool, 3>   isKnown{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::string           key = std::string("PhysicalSize") + "XYZ"[axis];
    const std::optional<double> step = pixels.GetStep(key);
    isKnown[axis] = step || (axis < 2 && stack.Resolution.GetUnitLength());
    if (step)
    {
      usedUnit = MillimetresIn(pixels.GetText(key + "Unit", "um")).value_or(1);
      stack.Spacing[axis] = *step * *usedUnit;
    }
  }
  for (unsigned int axis = 0; axis < 3 && usedUnit; ++axis)
  {
    stack.Spacing[axis] = isKnown[axis] ? stack.Spacing[axis] : *usedUnit;
    if (!isKnown[axis] && (axis < 2 || stack.Slices > 1))
    {
      Warn(
        fmt::format("its OME-XML has no PhysicalSize{}, so that spacing is taken to be {} mm; add it if that is wrong",
                    "XYZ"[axis],
                    *usedUnit));
    }
  }
  if (const std::optional<double> step = pixels.GetStep("TimeIncrement"); step && stack.Frames > 1)
  {
    stack.Spacing[3] = *step * SecondsIn(pixels.GetText("TimeIncrementUnit")).value_or(1);
  }
}
} // namespace

std::optional<TiffStack>
ReadOmeStack(TiffFile & file, const TiffContents & contents)
{
  const std::optional<OmeDocument> document = ParseOmeXml(contents.Description);
  if (!document)
  {
    return std::nullopt;
  }
  const RunFilter isHere(*document, contents.Name);
  const auto      hasPagesHere = [&isHere](const OmeSeries & series) {
    return series.Runs.empty() || std::any_of(series.Runs.begin(), series.Runs.end(), std::cref(isHere));
  };
  const auto series = std::find_if(document->Series.begin(), document->Series.end(), hasPagesHere);
  if (series != document->Series.end())
  {
    if (const SeriesLayout layout(*series, isHere, contents); layout.Fits && !layout.Pages.empty())
    {
      TiffStack stack = StartTiffStack(file, contents.Pages[layout.Pages.begin()->second]);
      Arrange(layout, stack);
      ReadCalibration(series->Attributes, stack);
      if (const auto count = std::count_if(series, document->Series.end(), hasPagesHere); count > 1)
      {
        Warn(fmt::format("it holds {} OME series, and only the first is read; export another as a file of its own, for "
                         "example with Bio-Formats",
                         count));
      }
      return stack;
    }
  }
  Warn(
    (document->CompanionFile.empty() ? "its OME-XML does not fit its pages"
                                     : "its OME metadata is in " + Quote(document->CompanionFile)) +
    ", so its spacing and axes are not known and its pages are read as slices; export it as one OME-TIFF, for example "
    "with Bio-Formats");
  return StackMainPages(file, contents);
}

std::string
MakeOmeDescription(const TiffStack & stack, std::size_t width, std::size_t height, const PixelFormat & format)
{
  static const std::map<ScalarType, const char *> types{
    { ScalarType::UInt8, "uint8" },   { ScalarType::Int8, "int8" },     { ScalarType::UInt16, "uint16" },
    { ScalarType::Int16, "int16" },   { ScalarType::UInt32, "uint32" }, { ScalarType::Int32, "int32" },
    { ScalarType::Float32, "float" }, { ScalarType::Float64, "double" }
  };
  if (types.count(format.Type) == 0 || format.Kind == IOPixelEnum::COMPLEX)
  {
    throw std::runtime_error("OME-TIFF is not written for this pixel type; leave .ome out of the name");
  }
  // Micrometres and seconds are the default units.
  std::string text = fmt::format(
    R"(<?xml version="1.0" encoding="UTF-8"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06">)"
    R"(<Image ID="Image:0"><Pixels ID="Pixels:0" DimensionOrder="XYCZT" Type="{}" Interleaved="{}" )"
    R"(SizeX="{}" SizeY="{}" SizeZ="{}" SizeC="{}" SizeT="{}" )"
    R"(PhysicalSizeX="{}" PhysicalSizeY="{}" PhysicalSizeZ="{}" TimeIncrement="{}">)",
    types.at(format.Type),
    format.Components > 1,
    width,
    height,
    stack.Slices,
    stack.Channels * format.Components,
    stack.Frames,
    1000 * stack.Spacing[0],
    1000 * stack.Spacing[1],
    1000 * stack.Spacing[2],
    stack.Spacing[3]);
  for (std::size_t channel = 0; channel < stack.Channels; ++channel)
  {
    text += fmt::format(R"(<Channel ID="Channel:0:{}" SamplesPerPixel="{}"/>)", channel, format.Components);
  }
  return text + fmt::format(R"(<TiffData IFD="0" PlaneCount="{}"/></Pixels></Image></OME>)",
                            stack.Channels * stack.Slices * stack.Frames);
}
} // namespace itk::ocl::io
