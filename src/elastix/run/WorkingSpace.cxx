// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/WorkingSpace.h"

#include "elastix/files/ItkTransforms.h"
#include "elastix/files/NamedFiles.h"

#include "detail/itkOclTransformDescription.h"
#include "registration/HostPixels.h"

namespace itk::ocl::elx
{
namespace
{
Grid
WithoutDirection(const Grid & grid, unsigned int dimension)
{
  const Coordinates spacing = reg::LengthsOfColumns(grid.indexToPoint);
  Grid              plain{ grid.region, { {}, grid.indexToPoint.offset }, {} };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    plain.indexToPoint.matrix[axis][axis] = spacing[axis];
    plain.pointToIndex.matrix[axis][axis] = 1 / spacing[axis];
    plain.pointToIndex.offset[axis] = -grid.indexToPoint.offset[axis] / spacing[axis];
  }
  return plain;
}

std::vector<reg::InputImage>
ToInputImages(const std::vector<RegistrationImage> & images, bool usesDirectionCosines)
{
  std::vector<reg::InputImage> inputs;
  for (const auto & [type, dimension, grid, pixels] : images)
  {
    Coordinates start{};
    std::copy(grid.region.index.begin(), grid.region.index.end(), start.begin());
    const Grid working = usesDirectionCosines ? grid : WithoutDirection(grid, dimension);
    inputs.push_back(
      { type, dimension, reg::SubGrid(working, grid.region.size, { 1, 1, 1, 1 }, start), pixels, grid.region.index });
  }
  return inputs;
}

std::vector<Coordinates>
ToPoints(const OclPointFile & file, const reg::InputImage & image)
{
  std::vector<Coordinates> points;
  for (const std::vector<double> & given : file.Points)
  {
    Coordinates point{};
    for (unsigned int axis = 0; axis < image.dimension; ++axis)
    {
      point[axis] =
        file.AreIndices ? std::floor(given[axis] + 0.5) - static_cast<double>(image.start[axis]) : given[axis];
    }
    points.push_back(file.AreIndices ? image.grid.indexToPoint(point) : point);
  }
  return points;
}

Numbers
ParametersOfAffine(const Affine & map, unsigned int dimension)
{
  Numbers parameters;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    parameters.insert(parameters.end(), map.matrix[row].begin(), map.matrix[row].begin() + dimension);
  }
  parameters.insert(parameters.end(), map.offset.begin(), map.offset.begin() + dimension);
  return parameters;
}

[[noreturn]] void
RefuseRequest(const std::string & causeAndCure)
{
  throw ExceptionObject("OclImaging", 0, "The registration " + causeAndCure, "");
}
} // namespace

void
RequireUsable(const RegistrationRequest & request)
{
  if (request.maps.empty() || request.fixed.empty() || request.moving.empty())
  {
    RefuseRequest("needs a fixed image, a moving image and a parameter map.");
  }
  const unsigned int dimension = request.fixed.front().dimension;
  for (const auto * images : { &request.fixed, &request.moving, &request.fixedMasks, &request.movingMasks })
  {
    for (const RegistrationImage & image : *images)
    {
      if (image.dimension != dimension || dimension < 2 || dimension > 3)
      {
        RefuseRequest("needs images and masks that are all 2D or all 3D, but one is " +
                      std::to_string(image.dimension) + "D.");
      }
      if (!image.pixels || image.grid.region.PixelCount() == 0)
      {
        RefuseRequest("has an image or a mask without pixels. Allocate it, or update its source.");
      }
    }
  }
  for (const OclPointFile * file : { &request.fixedPoints, &request.movingPoints })
  {
    for (const std::vector<double> & point : file->Points)
    {
      if (point.size() != dimension ||
          !std::all_of(point.begin(), point.end(), [](double x) { return std::isfinite(x); }))
      {
        RefuseRequest("needs points with " + std::to_string(dimension) + " finite coordinates.");
      }
    }
  }
  if (request.initialChain && request.initialTransform)
  {
    RefuseRequest("takes an initial transform or an initial chain, but not both.");
  }
  const OclAnyTransform * const initial =
    request.initialChain ? request.initialChain->GetAnyTransform() : request.initialTransform.GetPointer();
  if (initial && initial->GetInputSpaceDimension() != dimension)
  {
    RefuseRequest("has " + std::to_string(dimension) + "D images, but its initial transform is " +
                  std::to_string(initial->GetInputSpaceDimension()) + "D.");
  }
}

reg::Inputs
ToWorkingSpace(const RegistrationRequest & request, bool usesDirectionCosines)
{
  reg::Inputs inputs;
  inputs.fixed = ToInputImages(request.fixed, usesDirectionCosines);
  inputs.moving = ToInputImages(request.moving, usesDirectionCosines);
  inputs.fixedMasks = ToInputImages(request.fixedMasks, usesDirectionCosines);
  inputs.movingMasks = ToInputImages(request.movingMasks, usesDirectionCosines);
  reg::BlankOutsideMasks(inputs.fixed, inputs.fixedMasks);
  reg::BlankOutsideMasks(inputs.moving, inputs.movingMasks);
  inputs.fixedPoints = ToPoints(request.fixedPoints, inputs.fixed.front());
  inputs.movingPoints = ToPoints(request.movingPoints, inputs.moving.front());
  return inputs;
}

OclAnyTransform::Pointer
MakeTurn(const RegistrationImage & image, bool goesBack)
{
  const Grid   working = WithoutDirection(image.grid, image.dimension);
  const Affine turn = goesBack ? image.grid.indexToPoint.After(working.pointToIndex)
                               : working.indexToPoint.After(image.grid.pointToIndex);
  return OclMakeTransform(
    TypeName("AffineTransform", image.dimension), Numbers(image.dimension), ParametersOfAffine(turn, image.dimension));
}

reg::TransformEntries
DescribeAsAffine(const OclAnyTransform & transform)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const Affine       map = DescribePointMap(DescribeAnyTransform(transform).stockMap, true, ScalarType::Float64).affine;
  return { {},
           { { "TransformParameters", ParametersOfAffine(map, dimension) },
             { "CenterOfRotationPoint", Numbers(dimension) } } };
}

TransformTree
DescribeAnyTransform(const OclAnyTransform & transform)
{
  return transform.GetInputSpaceDimension() == 2
           ? DescribeParts(dynamic_cast<const Transform<double, 2, 2> &>(transform))
           : DescribeParts(dynamic_cast<const Transform<double, 3, 3> &>(transform));
}

OclParameterMap
MakeTransformMap(const OclParameterMap &       parameters,
                 const RegistrationImage &     fixed,
                 const reg::TransformEntries & entries)
{
  OclParameterMap map;
  const auto      copy = [&](const char * key, const char * fallback) {
    map.Set(key, { parameters.GetString(key, fallback) });
  };
  const auto copyFlag = [&](const char * key, bool fallback) {
    map.Set(key, { parameters.GetBool(key, fallback) ? "true" : "false" });
  };
  const auto used = [&fixed](const auto & all) { return Numbers(all.begin(), all.begin() + fixed.dimension); };

  copy("Transform", "");
  map.SetNumbers("NumberOfParameters", { static_cast<double>(entries.numbers.front().second.size()) });
  for (const auto & [key, numbers] : entries.numbers)
  {
    map.SetNumbers(key, numbers);
  }
  for (const auto & [key, word] : entries.words)
  {
    map.Set(key, { word });
  }
  LinkMap(map, {});
  map.Set("UseBinaryFormatForTransformationParameters", { "false" });
  copy("HowToCombineTransforms", "Compose");

  const Coordinates spacing = reg::LengthsOfColumns(fixed.grid.indexToPoint);
  Numbers           direction;
  for (unsigned int entry = 0; entry < fixed.dimension * fixed.dimension; ++entry)
  {
    const unsigned int axis = entry / fixed.dimension;
    direction.push_back(fixed.grid.indexToPoint.matrix[entry % fixed.dimension][axis] / spacing[axis]);
  }
  map.SetNumbers("FixedImageDimension", { 1.0 * fixed.dimension });
  map.SetNumbers("MovingImageDimension", { 1.0 * fixed.dimension });
  copy("FixedInternalImagePixelType", "float");
  copy("MovingInternalImagePixelType", "float");
  map.SetNumbers("Size", used(fixed.grid.region.size));
  map.SetNumbers("Index", used(fixed.grid.region.index));
  map.SetNumbers("Spacing", used(spacing));
  map.SetNumbers("Origin", used(fixed.grid.indexToPoint.offset));
  map.SetNumbers("Direction", direction);
  copyFlag("UseDirectionCosines", true);

  // Most builds of transformix lack the OpenCL resampler.
  map.Set("Resampler", { "DefaultResampler" });
  copy("ResampleInterpolator", "FinalBSplineInterpolator");
  map.SetNumbers("FinalBSplineInterpolationOrder", { parameters.GetNumber("FinalBSplineInterpolationOrder", 3) });
  map.SetNumbers("DefaultPixelValue", { parameters.GetNumber("DefaultPixelValue", 0) });
  copy("ResultImageFormat", "mhd");
  copy("ResultImagePixelType", "short");
  copyFlag("CompressResultImage", false);
  return map;
}
} // namespace itk::ocl::elx
