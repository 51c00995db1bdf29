// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/points/SlicerMarkups.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/Words.h"
#include "io/Messages.h"
#include "io/Warnings.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace itk::ocl::io
{
namespace
{
using Json = nlohmann::ordered_json;

/** The library copies and writes nested values by recursion, and searches an object's keys one by one. */
void
RequireWithinLimits(std::string_view text, const std::filesystem::path & file)
{
  std::vector<std::size_t> keys{ 0 };
  std::size_t              values = 0;
  bool                     isInString = false;
  for (std::size_t i = 0; i < text.size(); ++i)
  {
    const char letter = text[i];
    if (isInString || letter == '"')
    {
      isInString = isInString != (letter == '"');
      i += letter == '\\' ? 1 : 0;
    }
    else if (letter == '{' || letter == '[')
    {
      elx::RequireAtMost(PointLimits::JsonDepth, "levels of nesting", keys.size(), file, 0);
      keys.push_back(0);
      ++values;
    }
    else if ((letter == '}' || letter == ']') && keys.size() > 1)
    {
      keys.pop_back();
    }
    else if (letter == ':')
    {
      elx::RequireAtMost(PointLimits::JsonKeysInObject, "keys in one object", ++keys.back(), file, 0);
    }
    else if (letter == ',')
    {
      elx::RequireAtMost(PointLimits::JsonValues, "values", ++values, file, 0);
    }
  }
}

Json
ParseJson(const std::string & text, const std::filesystem::path & file)
{
  RequireWithinLimits(text, file);
  try
  {
    return Json::parse(text);
  }
  catch (const Json::exception & error)
  {
    const auto * const syntax = dynamic_cast<const Json::parse_error *>(&error);
    const std::size_t  line =
      syntax ? 1 + std::count(text.begin(), text.begin() + std::min(syntax->byte, text.size()), '\n') : 0;
    throw OclFileError(file, line, "this is not valid JSON in UTF-8; mend it, or save it again in Slicer");
  }
}

/** Null if there is no such key. */
Json *
Find(Json & object, const char * key)
{
  const auto found = object.find(key);
  return found == object.end() ? nullptr : &*found;
}

/** In lower case. Empty if there is no such key. */
std::string
FindWord(Json & object, const char * key)
{
  const Json * const value = Find(object, key);
  // A unit may be a code, its scheme and its meaning.
  const Json * const word = value && value->is_array() && !value->empty() ? &value->front() : value;
  return !word ? "" : elx::ToLower(word->is_string() ? word->get<std::string>() : word->dump());
}

struct Position
{
  Json *     Numbers;
  PointSpace Space;
};

void
AppendPositions(Json & markup, const std::string & name, const PointSource & source, std::vector<Position> & positions)
{
  const auto error = [&](const std::string & cause) { return OclFileError(source.File, 0, name + cause); };
  if (const std::string type = FindWord(markup, "type"); type == "roi" || type == "plane")
  {
    throw error(" is a box or a plane, which its points do not define; save the other markups without it");
  }
  const std::string system = FindWord(markup, "coordinateSystem");
  if (!system.empty() && system != "lps" && system != "ras")
  {
    throw error(" has the coordinateSystem " + Quote(system.substr(0, 60)) + "; save it in LPS or RAS");
  }
  const PointSpace space = source.ChooseSpace(system.empty()    ? PointSpace::Unknown
                                              : system == "ras" ? PointSpace::Ras
                                                                : PointSpace::Lps);
  if (const std::string unit = FindWord(markup, "coordinateUnits"); !unit.empty() && unit != "mm")
  {
    Warn("the points of " + Quote(source.File) + " are in " + Quote(unit.substr(0, 60)) +
         ", which is taken as the unit of the transform too");
  }

  Json * const points = Find(markup, "controlPoints");
  if (!markup.is_object() || (points && !points->is_array()))
  {
    throw error(" has no list of controlPoints; save it again in Slicer");
  }
  const auto isCoordinate = [](const Json & value) {
    return value.is_number() && std::abs(value.get<double>()) <= OclFileLimits::Magnitude;
  };
  for (std::size_t i = 0; points && i < points->size(); ++i)
  {
    const std::string status = FindWord((*points)[i], "positionStatus");
    Json * const      numbers = Find((*points)[i], "position");
    const bool        hasNumbers = numbers && numbers->is_array() && numbers->size() == 3 &&
                            std::all_of(numbers->begin(), numbers->end(), isCoordinate);
    if (status == "undefined" || status == "missing")
    {
      continue;
    }
    if (!hasNumbers)
    {
      throw error(" has a point, number " + std::to_string(i + 1) +
                  ", whose position is not 3 numbers below 1e30; mend it, or save it again in Slicer");
    }
    positions.push_back({ numbers, space });
  }
}
} // namespace

PointFile
ParseSlicerMarkups(const std::string & text, const PointSource & source)
{
  const auto   root = std::make_shared<Json>(ParseJson(text, source.File));
  Json * const markups = Find(*root, "markups");
  if (!markups || !markups->is_array())
  {
    throw OclFileError(source.File, 0, "it has no list of \"markups\"; give a .mrk.json file of 3D Slicer");
  }
  std::vector<Position> positions;
  for (std::size_t i = 0; i < markups->size(); ++i)
  {
    AppendPositions((*markups)[i], "markup " + std::to_string(i + 1), source, positions);
  }

  PointFile file;
  for (const auto & [numbers, space] : positions)
  {
    Coordinates point{};
    for (unsigned int axis = 0; axis < source.Dimension; ++axis)
    {
      point[axis] = (*numbers)[axis].get<double>();
    }
    file.Points.push_back(FlipIfRas(point, space));
  }
  file.Rewrite = [root, positions = std::move(positions), dimension = source.Dimension](const PointList & points) {
    for (std::size_t i = 0; i < positions.size(); ++i)
    {
      for (unsigned int axis = 0; axis < dimension; ++axis)
      {
        (*positions[i].Numbers)[axis] = FlipIfRas(points[i], positions[i].Space)[axis];
      }
    }
    return root->dump(4) + '\n';
  };
  return file;
}
} // namespace itk::ocl::io
