// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/Stages.h"

#include "elastix/components/AffineForms.h"
#include "elastix/components/KernelSplines.h"
#include "elastix/files/Grids.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/NamedFiles.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>
#include <cstring>

namespace itk::ocl::elx
{
namespace
{
constexpr const char * parametersKey = "TransformParameters";
constexpr const char * itkParametersKey = "ITKTransformParameters";
constexpr const char * itkFixedKey = "ITKTransformFixedParameters";

std::filesystem::path
FindDataFile(const OclParameterMap & map, const StageContext & context)
{
  return context.Files.emplace_back(FindNamedFile(map, FindDataFileKey(map), context.Warnings));
}

/** Hand-written files often leave the dimension to be told from `count`, the length of a list with a value per axis. */
unsigned int
DimensionOf(const OclParameterMap & map, std::size_t count)
{
  return static_cast<unsigned int>(map.GetInteger("FixedImageDimension", 2, 3, count == 2 ? 2 : 3));
}

OclAnyTransform::Pointer
BuildTranslation(const OclParameterMap & map, const StageContext & context)
{
  const Numbers parameters = ReadTransformParameters(map, context);
  return CreateTransform(TypeName("TranslationTransform", DimensionOf(map, parameters.size())), {}, parameters);
}

/** ITK's fixed parameters take the place of the centre, or of the grid. */
bool
HasItkFixedParameters(const OclParameterMap & map)
{
  return map.Has(itkParametersKey) && map.Count(itkFixedKey) > 0;
}

OclAnyTransform::Pointer
BuildCentred(const OclParameterMap & map, const StageContext & context)
{
  constexpr const char * centreKey = "CenterOfRotationPoint";
  std::string            name = map.GetString("Transform");
  const bool             isAffine = name == "AffineTransform";
  const bool             isItks = HasItkFixedParameters(map);
  const unsigned int     dimension = DimensionOf(map, map.Count(isItks ? itkFixedKey : centreKey));
  if (!isAffine)
  {
    name.insert(name.find("Transform"), std::to_string(dimension) + 'D');
  }

  Numbers fixed = isItks ? map.GetNumbers(itkFixedKey) : Numbers(dimension);
  if (!map.Has(itkParametersKey) || (isAffine && !isItks))
  {
    fixed = map.GetNumbers(centreKey, dimension);
    if (name == "Euler3DTransform")
    {
      fixed.push_back(map.GetBool("ComputeZYX", false));
    }
  }
  else if (map.Has(centreKey) &&
           map.GetNumbers(centreKey) !=
             Numbers(fixed.begin(), fixed.begin() + std::min<std::size_t>(dimension, fixed.size())))
  {
    const std::string cause = std::string("as in elastix, it is ignored; the centre is ") + itkFixedKey + ", or else 0";
    context.Warnings.emplace_back(map.MakeError(centreKey, cause).what());
  }
  return CreateTransform(TypeName(name, dimension), fixed, ReadTransformParameters(map, context));
}

template <Numbers (*VToAffine)(const Numbers &, unsigned int)>
OclAnyTransform::Pointer
BuildAffineForm(const OclParameterMap & map, const StageContext & context)
{
  constexpr const char * centreKey = "CenterOfRotationPoint";
  const unsigned int     dimension = DimensionOf(map, map.Count(centreKey));
  return CreateTransform(TypeName("AffineTransform", dimension),
                         map.GetNumbers(centreKey, dimension),
                         VToAffine(ReadTransformParameters(map, context), dimension));
}

OclAnyTransform::Pointer
BuildFromLandmarks(const OclParameterMap & map, const StageContext & context)
{
  return BuildKernelSpline(map, ReadTransformParameters(map, context));
}

OclAnyTransform::Pointer
BuildBSpline(const OclParameterMap & map, const StageContext & context)
{
  const auto order = map.GetInteger("BSplineTransformSplineOrder", 1, 3, 3);
  const auto typeIn = [order](unsigned int dimension) {
    return TypeName("BSplineTransform", dimension) + (order == 3 ? "" : '_' + std::to_string(order));
  };
  if (HasItkFixedParameters(map))
  {
    // In 2D, the size, the origin, the spacing and the direction are 10 numbers.
    const unsigned int dimension = DimensionOf(map, map.Count(itkFixedKey) == 10 ? 2 : 3);
    return CreateTransform(typeIn(dimension), map.GetNumbers(itkFixedKey), ReadTransformParameters(map, context));
  }
  const unsigned int dimension = DimensionOf(map, map.Count("GridSize"));
  const auto         grid = GridDescription::FromKeys(map, "Grid", dimension);
  // These getters are called for their checks: the defaults of an image's grid would misplace the deformation.
  map.GetNumbers("GridSpacing");
  map.GetNumbers("GridOrigin");
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    map.GetInteger("GridSize", order + 1, OclFileLimits::GridAxis, {}, axis);
  }
  return CreateTransform(typeIn(dimension), grid.ToFixedParameters(), ReadTransformParameters(map, context));
}

OclAnyTransform::Pointer
BuildField(const OclParameterMap & map, const StageContext & context)
{
  const bool isLinear = map.GetInteger("DeformationFieldInterpolationOrder", 0, 1, 0) == 1;
  return MakeElastixField(*context.Readers.ReadField(FindDataFile(map, context)),
                          isLinear ? FieldInterpolation::Linear : FieldInterpolation::Nearest,
                          context.UsesDirectionCosines);
}

OclAnyTransform::Pointer
BuildFromFile(const OclParameterMap & map, const StageContext & context)
{
  return context.Readers.ReadTransform(FindDataFile(map, context));
}

/** Such a map is what elastix makes of an ITK transform file, and holds all that the file does. */
bool
NamesItkType(const OclParameterMap & map)
{
  return map.Has(itkParametersKey) && map.Has("ITKTransformType") && map.GetString("Transform", "") != "File";
}

OclAnyTransform::Pointer
BuildItkType(const OclParameterMap & map, const StageContext & context)
{
  std::string type = map.GetString("ITKTransformType");
  if (const std::size_t precision = type.find("_float_"); precision != std::string::npos)
  {
    type.replace(precision, 7, "_double_");
  }
  if (StartsWith(type, "Composite"))
  {
    throw map.MakeError("ITKTransformType", "a composite's parts are not in this file; name its ITK file instead");
  }
  const Numbers fixed = map.Has(itkFixedKey) ? map.GetNumbers(itkFixedKey) : Numbers();
  auto          transform = CreateTransform(type, fixed, ReadTransformParameters(map, context));
  if (transform->GetNumberOfParameters() == 0 && !StartsWith(type, "Identity"))
  {
    throw std::invalid_argument("the transform has no parameters");
  }
  return transform;
}

const std::map<std::string, decltype(&BuildStage)> builders{ { "AffineDTITransform", BuildAffineForm<AffineFromDti> },
                                                             { "AffineLogTransform",
                                                               BuildAffineForm<AffineFromLogarithm> },
                                                             { "AffineTransform", BuildCentred },
                                                             { "BSplineTransform", BuildBSpline },
                                                             { "DeformationFieldTransform", BuildField },
                                                             { "EulerTransform", BuildCentred },
                                                             { "File", BuildFromFile },
                                                             { "RecursiveBSplineTransform", BuildBSpline },
                                                             { "SimilarityTransform", BuildCentred },
                                                             { "SplineKernelTransform", BuildFromLandmarks },
                                                             { "TranslationTransform", BuildTranslation } };
} // namespace

Numbers
ReadTransformParameters(const OclParameterMap & map, const StageContext & context)
{
  if (context.Parameters)
  {
    return *context.Parameters;
  }
  if (map.Has(itkParametersKey))
  {
    return map.GetNumbers(itkParametersKey);
  }
  Numbers parameters;
  if (FindDataFileKey(map))
  {
    const std::string bytes = ReadBytes(FindDataFile(map, context), OclFileLimits::ValuesInFile * sizeof(double));
    if (bytes.empty() || bytes.size() % sizeof(double) != 0)
    {
      throw map.MakeError(parametersKey, "the binary file is not a list of 8-byte numbers");
    }
    parameters.resize(bytes.size() / sizeof(double));
    std::memcpy(parameters.data(), bytes.data(), bytes.size());
  }
  else
  {
    parameters = map.GetNumbers(parametersKey);
  }
  const auto found = static_cast<std::int64_t>(parameters.size());
  if (const auto stated = map.GetInteger("NumberOfParameters", 0, OclFileLimits::ValuesInFile, found); stated != found)
  {
    throw map.MakeError(parametersKey,
                        "found " + std::to_string(found) + " values, but NumberOfParameters on line " +
                          std::to_string(map.Find("NumberOfParameters")->Line) + " is " + std::to_string(stated));
  }
  return parameters;
}

OclAnyTransform::Pointer
BuildStage(const OclParameterMap & map, const StageContext & context)
{
  OclParameterMap::Strings names;
  for (const auto & builder : builders)
  {
    names.push_back(builder.first);
  }
  try
  {
    const auto         build = NamesItkType(map) ? BuildItkType : builders.at(map.GetChoice("Transform", names));
    auto               transform = build(map, context);
    const unsigned int dimension = transform->GetInputSpaceDimension();
    for (const char * key : { "FixedImageDimension", "MovingImageDimension" })
    {
      if (map.GetInteger(key, 2, 3, dimension) != dimension)
      {
        throw map.MakeError(key, "the transform is " + std::to_string(dimension) + "D");
      }
    }
    return transform;
  }
  catch (const std::invalid_argument & error)
  {
    const char * const ownKey = map.Has(itkParametersKey) ? itkParametersKey : parametersKey;
    throw map.MakeError(FindDataFileKey(map) ? FindDataFileKey(map) : ownKey, error.what());
  }
}

const char *
FindDataFileKey(const OclParameterMap & map)
{
  if (NamesItkType(map))
  {
    return nullptr;
  }
  const std::string name = map.GetString("Transform");
  if (name == "File")
  {
    return "TransformFileName";
  }
  if (name == "DeformationFieldTransform")
  {
    return "DeformationFieldFileName";
  }
  const bool isBinary = map.GetBool("UseBinaryFormatForTransformationParameters", false);
  return isBinary && !map.Has(itkParametersKey) ? parametersKey : nullptr;
}
} // namespace itk::ocl::elx
