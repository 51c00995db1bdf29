// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TransformStages.h"

#include "itkMatrixOffsetTransformBase.h"
#include "itkMultiTransform.h"

#include <algorithm>

namespace itk::ocl::io
{
namespace
{
using Numbers = std::vector<double>;

template <typename TNumbers>
Numbers
ToNumbers(const TNumbers & numbers)
{
  return { numbers.begin(), numbers.end() };
}

template <unsigned int VDimension>
void
AppendSteps(OclAnyTransform & transform, std::vector<OclAnyTransform::Pointer> & steps)
{
  const auto * const composite = dynamic_cast<const MultiTransform<double, VDimension, VDimension> *>(&transform);
  if (!composite)
  {
    steps.emplace_back(&transform);
    return;
  }
  for (auto part = composite->GetNumberOfTransforms(); part-- > 0;)
  {
    AppendSteps<VDimension>(*composite->GetNthTransform(part), steps);
  }
}

void
SetTransform(OclParameterMap & map, const char * name, const Numbers & parameters)
{
  map.Set("Transform", { name });
  map.SetNumbers("NumberOfParameters", { static_cast<double>(parameters.size()) });
  map.SetNumbers("TransformParameters", parameters);
}

/** Every kind of matrix becomes an affine transform, which all builds of elastix have. */
template <unsigned int VDimension>
void
DescribeMatrix(const OclAnyTransform & step, OclParameterMap & map)
{
  if (const auto * const affine =
        dynamic_cast<const MatrixOffsetTransformBase<double, VDimension, VDimension> *>(&step))
  {
    Numbers parameters = ToNumbers(affine->GetMatrix().GetVnlMatrix());
    parameters.insert(parameters.end(), affine->GetTranslation().begin(), affine->GetTranslation().end());
    SetTransform(map, "AffineTransform", parameters);
    map.SetNumbers("CenterOfRotationPoint", ToNumbers(affine->GetCenter()));
  }
}

void
DescribeBSpline(const OclAnyTransform & step, OclParameterMap & map)
{
  SetTransform(map, "BSplineTransform", ToNumbers(step.GetParameters()));
  std::map<std::string, Numbers> keys;
  for (const Axis & axis : GridOfStep(step))
  {
    keys["GridSize"].push_back(static_cast<double>(axis.Size));
    keys["GridIndex"].push_back(0);
    keys["GridSpacing"].push_back(axis.Spacing);
    keys["GridOrigin"].push_back(axis.Origin);
    keys["GridDirection"].insert(keys["GridDirection"].end(), axis.Direction.begin(), axis.Direction.end());
  }
  for (const auto & [key, values] : keys)
  {
    map.SetNumbers(key, values);
  }
  // The name ends in the order unless that is 3, as in BSplineTransform_double_3_3_2.
  const std::string type = step.GetTransformTypeAsString();
  const bool        isCubic = std::count(type.begin(), type.end(), '_') == 3;
  map.Set("BSplineTransformSplineOrder", { isCubic ? "3" : type.substr(type.size() - 1) });
}
} // namespace

std::vector<OclAnyTransform::Pointer>
ListSteps(OclAnyTransform & transform)
{
  std::vector<OclAnyTransform::Pointer> steps;
  const unsigned int                    dimension = transform.GetInputSpaceDimension();
  (dimension == 2 ? AppendSteps<2> : AppendSteps<3>)(transform, steps);
  return steps.empty() ? std::vector{ OclMakeIdentityTransform(dimension) } : steps;
}

OclParameterMap
DescribeStep(const OclAnyTransform & step)
{
  const unsigned int dimension = step.GetInputSpaceDimension();
  const std::string  name = step.GetNameOfClass();
  OclParameterMap    map;
  if (name == "TranslationTransform" || name == "IdentityTransform")
  {
    Numbers offset = ToNumbers(step.GetParameters());
    offset.resize(dimension);
    SetTransform(map, "TranslationTransform", offset);
  }
  else if (name == "BSplineTransform")
  {
    DescribeBSpline(step, map);
  }
  else if (step.GetTransformCategory() == OclAnyTransform::TransformCategoryEnum::Linear)
  {
    (dimension == 2 ? DescribeMatrix<2> : DescribeMatrix<3>)(step, map);
  }
  map.Set("HowToCombineTransforms", { "Compose" });
  map.Set("FixedImageDimension", { std::to_string(dimension) });
  map.Set("MovingImageDimension", { std::to_string(dimension) });
  return map;
}

AnyGrid
GridOfStep(const OclAnyTransform & step)
{
  // They are the size, the origin, the spacing and the direction's rows.
  const auto &       fixed = step.GetFixedParameters();
  const unsigned int dimension = step.GetInputSpaceDimension();
  AnyGrid            grid;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    grid.push_back({ static_cast<std::size_t>(fixed[axis]), fixed[2 * dimension + axis], fixed[dimension + axis], {} });
    for (unsigned int row = 0; row < dimension; ++row)
    {
      grid.back().Direction.push_back(fixed[(3 + row) * dimension + axis]);
    }
  }
  return grid;
}

bool
IsField(const OclAnyTransform & step)
{
  return step.GetTransformCategory() == OclAnyTransform::TransformCategoryEnum::DisplacementField;
}

AnyImage
FieldImageOf(const OclAnyTransform & field)
{
  AnyImage     image(GridOfStep(field), { ScalarType::Float32, field.GetInputSpaceDimension(), IOPixelEnum::VECTOR });
  const auto & vectors = field.GetParameters();
  ConvertValues(
    vectors.data_block(), { ScalarType::Float64 }, image.GetBuffer(), { ScalarType::Float32 }, vectors.size());
  return image;
}
} // namespace itk::ocl::io
