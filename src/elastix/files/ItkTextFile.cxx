// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/ItkTextFile.h"

#include "elastix/files/ItkTransforms.h"
#include "elastix/files/Syntax.h"
#include "elastix/files/Words.h"

namespace itk::ocl::elx
{
namespace
{
struct Section
{
  std::size_t            Line{};
  std::string            TypeName;
  std::optional<Numbers> Parameters;
  std::optional<Numbers> FixedParameters;
};

Numbers
ParseNumbers(std::string_view text, const std::filesystem::path & file, std::size_t line)
{
  Numbers numbers;
  for (std::string_view word = TakeWord(text); !word.empty(); word = TakeWord(text))
  {
    const auto number = ParseNumber(word);
    if (!number)
    {
      throw OclFileError(file, line, DescribeBadNumber(word));
    }
    RequireAtMost(OclFileLimits::ValuesInFile, "values", numbers.size() + 1, file, line);
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<Section>
ParseSections(std::string_view text, const std::filesystem::path & file)
{
  std::vector<Section> sections;
  for (std::size_t line = 1; !text.empty(); ++line)
  {
    const std::string_view content = Trim(TakeLine(text));
    if (content.empty() || content.front() == '#')
    {
      continue;
    }
    const std::size_t      colon = content.find(':');
    const std::string_view tag = colon == std::string_view::npos ? "" : Trim(content.substr(0, colon));
    const std::string_view value = Trim(content.substr(colon + 1));
    if (tag == "Transform")
    {
      RequireAtMost(OclFileLimits::ChainDepth, "transforms", sections.size(), file, line);
      std::string type(value);
      if (const std::size_t precision = type.find("_float_"); precision != std::string::npos)
      {
        type.replace(precision, 7, "_double_");
      }
      sections.push_back({ line, type, {}, {} });
      continue;
    }
    if (sections.empty() || (tag != "Parameters" && tag != "FixedParameters"))
    {
      throw OclFileError(file,
                         line,
                         R"(expected "Transform:" and then "Parameters:" and "FixedParameters:", but found )" +
                           Excerpt(content));
    }
    auto & numbers = tag == "Parameters" ? sections.back().Parameters : sections.back().FixedParameters;
    if (numbers)
    {
      throw OclFileError(file, line, "this transform has its " + std::string(tag) + " already");
    }
    numbers = ParseNumbers(value, file, line);
  }
  return sections;
}

bool
IsComposite(const Section & section)
{
  return StartsWith(section.TypeName, "CompositeTransform_");
}
} // namespace

OclAnyTransform::Pointer
ParseItkText(std::string_view text, const std::filesystem::path & file)
{
  const std::vector<Section> sections = ParseSections(text, file);
  if (sections.empty())
  {
    throw OclFileError(file, 0, "the file holds no transform");
  }
  if (sections.size() > 1 && !IsComposite(sections.front()))
  {
    throw OclFileError(
      file, sections[1].Line, "a second transform needs a CompositeTransform first, to give their order");
  }

  // The file lists a composite's steps from the last to the first.
  std::vector<OclAnyTransform::Pointer> steps;
  for (const Section & section : sections)
  {
    try
    {
      const Numbers none;
      const auto    step =
        CreateTransform(section.TypeName, section.FixedParameters.value_or(none), section.Parameters.value_or(none));
      if (step->GetNumberOfParameters() == 0 && !IsComposite(section) && !StartsWith(section.TypeName, "Identity"))
      {
        throw std::invalid_argument("the transform has no parameters");
      }
      if (!steps.empty() && step->GetInputSpaceDimension() != steps.front()->GetInputSpaceDimension())
      {
        throw std::invalid_argument("its dimension is not that of the CompositeTransform");
      }
      steps.insert(steps.begin(), step);
    }
    catch (const std::invalid_argument & error)
    {
      throw OclFileError(file, section.Line, error.what());
    }
  }
  return OclComposeTransforms(steps);
}
} // namespace itk::ocl::elx
