// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_test_registration_Phantom_h
#define OclImaging_test_registration_Phantom_h

#include "support/Settings.h"

#include "itkOclDefaultParameterMap.h"
#include "detail/itkOclRegistrar.h"
#include "itkOclRuntime.h"
#include "detail/itkOclTransformTree.h"

namespace test::registration
{
namespace ocl = itk::ocl;
using itk::OclParameterMap;
using itk::OclRuntime;
using ocl::Coordinates;
using ocl::PointMap;

/** An image whose dimension is a value. */
struct Picture
{
  /** Centred on the origin, and turned by the angle about two axes. */
  Picture(const std::vector<std::int64_t> & size, const Coordinates & spacing, double angle = 0);

  Picture &
  Fill(const std::function<double(const Coordinates &)> & valueAt);

  Picture &
  Shift(const Coordinates & by);

  Coordinates
  PointOf(std::int64_t pixel) const;

  operator ocl::RegistrationImage() const { return { ocl::ScalarType::Float32, dimension, grid, pixels.data() }; }

  unsigned int       dimension;
  ocl::Grid          grid;
  std::vector<float> pixels;
};

/** Smooth blobs of 0 to about 200, which fade within 30 of the origin. */
double
Phantom(const Coordinates & point);

/** Turns about z, scales and shifts. */
PointMap
Similarity(double angle, double scale, const Coordinates & shift);

Coordinates
Apply(const itk::OclAnyTransform & transform, const Coordinates & point);

/** The map with these entries, in elastix's syntax, in place of its own. */
OclParameterMap
WithEntries(OclParameterMap map, const std::string & entries);

/** A default map with such entries. */
OclParameterMap
Stage(const std::string & kind, const std::string & entries = "");

/** The phantom, and its copy under a known map. Unless told otherwise, stages have two short levels. */
struct Pair
{
  Pair(unsigned int dimension, PointMap fixedToMoving);

  ocl::RegistrationRequest
  Request(const std::vector<OclParameterMap> & maps) const
  {
    ocl::RegistrationRequest request;
    request.maps = maps;
    request.fixed = { fixed };
    request.moving = { moving };
    return request;
  }

  /** The mean distance from the truth, over the fixed image's bright pixels. */
  double
  ErrorOf(const itk::OclAnyTransform & transform) const;
  double
  ErrorOf(const ocl::RegistrationRequest & request) const;
  double
  ErrorOf(const std::vector<OclParameterMap> & maps) const
  {
    return ErrorOf(Request(maps));
  }

  PointMap truth;
  Picture  fixed;
  Picture  moving;
};

/** Runs, and returns the last stage's parameters. */
std::vector<double>
ParametersOf(const ocl::RegistrationRequest & request);

/** Runs, and returns the warnings of the checks and of the run. */
std::vector<std::string>
WarningsOf(const ocl::RegistrationRequest & request);

/** The message of the failure, in the checks or in the run. */
std::string
FailureOf(const ocl::RegistrationRequest & request);
} // namespace test::registration

#endif
