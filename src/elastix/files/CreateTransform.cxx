// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/Grids.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/Words.h"

#include "itkObjectFactoryBase.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::elx
{
namespace
{
template <typename TNumbers>
void
RequireWithinLimit(const TNumbers & numbers)
{
  for (const double number : numbers)
  {
    if (!(std::abs(number) <= OclFileLimits::Magnitude))
    {
      throw std::invalid_argument("the parameter " + FormatNumber(number) + " is not a number within the limit of " +
                                  FormatNumber(OclFileLimits::Magnitude));
    }
  }
}

void
RequireCount(const OclAnyTransform & transform, const std::string & things, std::size_t needed, std::size_t found)
{
  if (found != needed)
  {
    throw std::invalid_argument("this " + std::to_string(transform.GetInputSpaceDimension()) + "D " +
                                transform.GetNameOfClass() + " needs " + std::to_string(needed) + ' ' + things +
                                ", but there are " + std::to_string(found));
  }
}

void
RequireDimension(const OclAnyTransform & transform)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  if (dimension != transform.GetOutputSpaceDimension() || dimension < 2 || dimension > 3)
  {
    throw std::invalid_argument(
      transform.GetTransformTypeAsString() +
      " is neither a 2D nor a 3D transform; give one of those, which also moves each frame of a series");
  }
}

/** SetFixedParameters allocates a transform's grid, so its size must agree with the parameters first. */
void
RequireFixedParameters(const OclAnyTransform & transform, const Numbers & fixed, std::size_t parameterCount)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const std::string  name = transform.GetNameOfClass();
  if (name.find("Velocity") != std::string::npos || name.find("Diffeomorphic") != std::string::npos)
  {
    throw std::invalid_argument("a " + name + " is not supported; save its displacement field instead");
  }
  if (name.find("BSpline") != std::string::npos || name.find("DisplacementField") != std::string::npos)
  {
    RequireCount(transform, "fixed parameters", dimension * (dimension + 3), fixed.size());
    RequireCount(transform,
                 "parameters",
                 dimension * GridDescription::FromFixedParameters(fixed, dimension).CountPoints(),
                 parameterCount);
  }
  // ITK 4 had no flag for the order of Euler's angles.
  else if (name != "Euler3DTransform" || fixed.size() != 3)
  {
    // Some centred transforms keep their centre among the parameters.
    const bool hasNone = fixed.empty() && StartsWith(name, "Centered");
    RequireCount(transform, "fixed parameters", hasNone ? 0 : transform.GetFixedParameters().size(), fixed.size());
  }
}

/** A view, because a field's numbers are many. The transform copies them. */
OclAnyTransform::ParametersType
ToParameters(const Numbers & numbers)
{
  OclAnyTransform::ParametersType parameters;
  parameters.SetData(const_cast<double *>(numbers.data()), numbers.size(), false);
  return parameters;
}
} // namespace

std::string
TypeName(const std::string & className, unsigned int dimension)
{
  return className + "_double_" + std::to_string(dimension) + '_' + std::to_string(dimension);
}

OclAnyTransform::Pointer
CreateTransform(const std::string & typeName, const Numbers & fixedParameters, const Numbers & parameters)
{
  RegisterTransforms();
  const LightObject::Pointer object = ObjectFactoryBase::CreateInstance(typeName.c_str());
  if (object)
  {
    // The factory hands over one reference more than the pointer owns.
    object->UnRegister();
  }
  OclAnyTransform::Pointer transform = dynamic_cast<OclAnyTransform *>(object.GetPointer());
  if (!transform)
  {
    throw std::invalid_argument("ITK has no transform " + Excerpt(typeName));
  }
  RequireDimension(*transform);
  RequireWithinLimit(fixedParameters);
  RequireWithinLimit(parameters);
  // Transforms that start empty are filled by the caller.
  if (fixedParameters.empty() && parameters.empty() && transform->GetNumberOfParameters() == 0)
  {
    return transform;
  }
  try
  {
    RequireFixedParameters(*transform, fixedParameters, parameters.size());
    if (!fixedParameters.empty())
    {
      transform->SetFixedParameters(ToParameters(fixedParameters));
    }
    RequireCount(*transform, "parameters", transform->GetNumberOfParameters(), parameters.size());
    transform->SetParametersByValue(ToParameters(parameters));
  }
  catch (const ExceptionObject & error)
  {
    throw std::invalid_argument(std::string("ITK refuses the parameters: ") + error.GetDescription());
  }
  return transform;
}

void
RequireUsable(const OclAnyTransform & transform)
{
  RequireDimension(transform);
  RequireWithinLimit(transform.GetFixedParameters());
  RequireWithinLimit(transform.GetParameters());
}
} // namespace itk::ocl::elx

namespace itk
{
OclAnyTransform::Pointer
OclMakeTransform(const std::string &         typeName,
                 const std::vector<double> & fixedParameters,
                 const std::vector<double> & parameters)
{
  try
  {
    return ocl::elx::CreateTransform(typeName, fixedParameters, parameters);
  }
  catch (const std::invalid_argument & error)
  {
    throw OclFileError({}, 0, error.what());
  }
}
} // namespace itk
