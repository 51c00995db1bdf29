// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pieces/InputFile.h"
#include "Subcommands.h"
#include "elastix/files/MatrixFile.h"
#include "elastix/files/TextFile.h"
#include "io/AnyTransformix.h"
#include "io/Frames.h"
#include "io/TransformReader.h"
#include "io/TransformStages.h"
#include "io/Warnings.h"

#include "itkImageIOBase.h"

#include <fmt/format.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;
using Numbers = std::vector<double>;

/** Lines of a name and a value. Nothing is printed for a file that turns out to be damaged. */
class Description
{
public:
  void
  Add(const std::string & name, const std::string & value)
  {
    m_Text += fmt::format("{:<14}{}\n", name, value);
  }

  void
  Add(const std::string & name, Numbers numbers)
  {
    // Nobody means -0.
    std::transform(numbers.begin(), numbers.end(), numbers.begin(), [](double number) { return number + 0.0; });
    this->Add(name, fmt::format("{:.9g}", fmt::join(numbers, " ")));
  }

  void
  AddRows(const std::string & name, const Numbers & numbers, std::size_t columns, std::size_t rows)
  {
    for (std::size_t row = 0; row < rows; ++row)
    {
      this->Add(row == 0 ? name : "", Numbers(&numbers[row * columns], &numbers[row * columns] + columns));
    }
  }

  /** The names get the indent. */
  void
  AddGrid(const AnyGrid & grid, const std::string & indent = "")
  {
    Numbers spacing, origin, direction;
    for (std::size_t row = 0; row < grid.size(); ++row)
    {
      spacing.push_back(grid[row].Spacing);
      origin.push_back(grid[row].Origin);
      for (const Axis & axis : grid)
      {
        direction.push_back(axis.Direction[row]);
      }
    }
    this->Add(indent + "Size", FormatSize(grid));
    this->Add(indent + "Spacing", spacing);
    this->Add(indent + "Origin", origin);
    this->AddRows(indent + "Direction", direction, grid.size(), grid.size());
  }

  const std::string &
  GetText() const
  {
    return m_Text;
  }

private:
  std::string m_Text;
};

/** The side of the body that each axis runs towards. */
std::string
NameOrientation(const AnyGrid & frame)
{
  std::string letters;
  bool        isOblique = false;
  for (const Axis & axis : frame)
  {
    const auto nearest = std::max_element(
      axis.Direction.begin(), axis.Direction.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });
    letters += std::string_view(*nearest > 0 ? "LPS" : "RAI")[nearest - axis.Direction.begin()];
    isOblique = isOblique || std::abs(*nearest) < 1 - 1e-6;
  }
  return "towards " + letters + (isOblique ? ", oblique" : "");
}

void
DescribeImageFile(const fs::path & file, Description & description)
{
  const ImageHeader header = InputFile(file, HostMemory(std::nullopt)).GetHeader();
  const auto & [type, components, kind] = header.Format;
  description.Add("Kind", fmt::format("{}D image", header.Axes.size()));
  description.Add(
    "Pixel",
    components == 1
      ? InfoOf(type).name
      : fmt::format("{} x {} ({})", components, InfoOf(type).name, ImageIOBase::GetPixelTypeAsString(kind)));
  description.AddGrid(header.Axes);
  if (header.Axes.size() >= TimeAxis)
  {
    description.Add("Axes", NameOrientation(FrameGridOf(header.Axes)));
  }
  description.Add("In memory", FormatByteCount(CountBytes(header.Axes, header.Format)));
}

void
DescribeTransformStep(const OclAnyTransform & step, Description & description)
{
  const std::size_t dimension = step.GetInputSpaceDimension();
  const std::string name = step.GetNameOfClass();
  description.Add("  Parameters", std::to_string(step.GetNumberOfParameters()));
  if (IsField(step) || name == "BSplineTransform")
  {
    description.AddGrid(GridOfStep(step), "  ");
    return;
  }

  const OclParameterMap map = DescribeStep(step);
  const Numbers         parameters = map.Has("TransformParameters") ? map.GetNumbers("TransformParameters") : Numbers();
  if (parameters.size() > dimension)
  {
    description.AddRows("  Matrix", parameters, dimension, dimension);
    description.Add("  Centre", map.GetNumbers("CenterOfRotationPoint"));
  }
  if (!parameters.empty())
  {
    description.Add("  Translation", Numbers(parameters.end() - dimension, parameters.end()));
  }
}

void
DescribeSteps(OclAnyTransform & transform, const char * origin, Description & description)
{
  description.Add(
    "Kind",
    fmt::format("{}D transform of {}, from fixed to moving points in LPS", transform.GetInputSpaceDimension(), origin));
  std::size_t number = 0;
  for (const OclAnyTransform::Pointer & step : ListSteps(transform))
  {
    description.Add(fmt::format("Step {}", ++number), step->GetNameOfClass());
    DescribeTransformStep(*step, description);
  }
}

void
DescribeElastixFile(const fs::path & file, Description & description)
{
  const OclTransformChain chain = TransformReader().ReadChain(file);
  std::for_each(chain.GetWarnings().begin(), chain.GetWarnings().end(), Warn);
  if (chain.IsSeries())
  {
    description.Add("Kind",
                    fmt::format("a transform of elastix for each {}D frame of a series", chain.GetDimension() - 1));
  }
  else
  {
    DescribeSteps(*chain.GetAnyTransform(), "elastix", description);
  }
  for (const OclParameterMap & map : chain.GetMaps())
  {
    description.Add(&map == &chain.GetMaps().front() ? "Stages" : "",
                    map.GetString("Transform") + " in " + Quote(map.GetFile()));
  }
  if (!chain.UsesDirectionCosines())
  {
    description.Add("Directions", "ignored: the steps are for images whose direction is the identity");
  }
  if (chain.GetMaps().back().Has("Size"))
  {
    description.Add("Result", "on the fixed image's grid");
    description.AddGrid(AnyTransformix(chain, OclParameterMap()).GetOutputGrid(), "  ");
  }
}

void
DescribeMatrixFile(const fs::path & file, Description & description)
{
  const auto [dimension, map] = elx::MatrixFile::Read(file);
  description.Add("Kind", fmt::format("{}D plain matrix, which does not say its convention", dimension));
  for (std::size_t row = 0; row < dimension; ++row)
  {
    description.Add(row == 0 ? "Matrix" : "", Numbers(map.matrix[row].begin(), map.matrix[row].begin() + dimension));
  }
  description.Add("Translation", Numbers(map.offset.begin(), map.offset.begin() + dimension));
}

std::string
DescribeFile(const fs::path & file)
{
  Description description;
  description.Add("File", Quote(file));
  if (TransformReader::IsElastixFile(file))
  {
    DescribeElastixFile(file, description);
  }
  else if (elx::IsMatrixFile(file))
  {
    DescribeMatrixFile(file, description);
  }
  else if (OclIsTransformFile(file))
  {
    DescribeSteps(*TransformReader().Read(file), "ITK", description);
  }
  else
  {
    DescribeImageFile(file, description);
  }
  return description.GetText();
}
} // namespace

void
AddInfoCommand(CLI::App & program)
{
  const auto files = std::make_shared<std::vector<std::string>>();
  CLI::App & command = *program.add_subcommand("info", "Describe images and transforms");
  AddFileOption(command, "FILE", *files, "An image, a DICOM folder, or a transform of ITK, ANTs or elastix")
    ->required();
  command.callback([files] {
    for (const std::string & file : *files)
    {
      fmt::print("{}{}", &file == &files->front() ? "" : "\n", DescribeFile(file));
    }
  });
}
} // namespace itk::ocl::apps
