// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "detail/itkOclComponentOps.h"
#include "detail/itkOclDistanceOps.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclIntermediate.h"
#include "detail/itkOclLabelOps.h"
#include "detail/itkOclMorphologyOps.h"
#include "detail/itkOclNeighborhoodOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "itkOclFormula.h"

namespace itk::ocl::python
{
namespace
{
using Radius = std::vector<std::int64_t>;

/** Binds a function that gives the passes for an image. Python's first arguments are the image, and whether the result
 * stays on the device. */
template <typename... TArguments>
void
BindPasses(nb::module_ & module, const char * name, Passes (*makePasses)(Job &, const Image &, TArguments...))
{
  module.def(name, [name, makePasses](const Image & image, bool staysOnDevice, TArguments... arguments) {
    return OnDevice(name, nb::none(), [&](Job & job) {
      return Image::Compute(
        job, image.GetSource(), makePasses(job, image, arguments...), image.GetGrid(), staysOnDevice);
    });
  });
}

Coordinates
SpacingOf(const Image & image)
{
  Coordinates spacing{ 1, 1, 1, 1 };
  std::transform(image.GetGrid().begin(), image.GetGrid().end(), spacing.begin(), std::mem_fn(&io::Axis::Spacing));
  return spacing;
}

Passes
FormulaPasses(Job &,
              const Image &                         image,
              const std::vector<Image> &            others,
              const std::string &                   expression,
              const std::map<std::string, double> & constants,
              const std::string &                   type)
{
  Formula formula(expression, Formula::Precision::Highest);
  for (const auto & [name, value] : constants)
  {
    formula.WithReal(name, value);
  }
  std::vector<Source> sources(others.size());
  std::transform(others.begin(), others.end(), sources.begin(), std::mem_fn(&Image::GetSource));
  return { Pixelwise(image.GetLayout().With(ParseScalarType(type)), formula, sources) };
}

Passes
MeanPasses(Job & job, const Image & image, const Radius & radius)
{
  return Mean(job, image.GetLayout(), image.GetLayout(), ForEachAxis(radius));
}

Passes
MedianPasses(Job &, const Image & image, const Radius & radius)
{
  return { Median(image.GetLayout(), ForEachAxis(radius)) };
}

Passes
CorrelationPasses(Job &,
                  const Image &               image,
                  const Radius &              radius,
                  const std::vector<double> & weights,
                  const std::string &         type)
{
  return Correlate(image.GetLayout(), image.GetLayout().With(ParseScalarType(type)), ForEachAxis(radius), weights, {});
}

Passes
GradientPasses(Job &, const Image & image, const std::string & type)
{
  return { GradientMagnitude(image.GetLayout().With(ParseScalarType(type)), SpacingOf(image)) };
}

Passes
MorphologyPasses(Job &, const Image & image, bool dilates, const Radius & radius, const std::vector<bool> & isIn)
{
  const Layout & layout = image.GetLayout();
  const auto     neutral = [dilates](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    return ScalarValueOf(dilates ? Limits::lowest() : Limits::max());
  };
  return GrayscaleMorphology(dilates ? Morphology::Dilation : Morphology::Erosion,
                             layout,
                             layout,
                             { ForEachAxis(radius), isIn },
                             std::visit(neutral, InfoOf(layout.type).zero));
}

Passes
DistancePasses(Job & job, const Image & image)
{
  return MapDistances(job, image.GetSource(), image.GetLayout().With(ScalarType::Float32), { SpacingOf(image) });
}

/** Labels of the same size keep their order. */
Passes
RelabelPasses(Job & job, const Image & image, std::uint64_t leastSize)
{
  const std::vector<LabelCount> objects = CountLabels(job, image.GetSource());
  std::vector<std::size_t>      bySize(objects.size());
  std::iota(bySize.begin(), bySize.end(), 0);
  std::stable_sort(bySize.begin(), bySize.end(), [&](std::size_t one, std::size_t other) {
    return objects[one].count > objects[other].count;
  });
  std::vector<ScalarValue> oldLabels(objects.size());
  std::vector<ScalarValue> newLabels(objects.size());
  std::int64_t             kept = 0;
  for (const std::size_t place : bySize)
  {
    oldLabels[place] = objects[place].label;
    newLabels[place] = ValueAs<double>(objects[place].label) != 0 && objects[place].count >= leastSize ? ++kept : 0;
  }
  return { MapLabels(image.GetLayout().With(ScalarType::UInt32), oldLabels, newLabels) };
}

Image
NumberComponents(const Image & image, bool staysOnDevice, bool isFullyConnected)
{
  return OnDevice("connected_components", nb::none(), [&](Job & job) {
    Components found = FindComponents(job, image.GetSource(), {}, isFullyConnected);
    found.renumbering.push_back(GatherPass(image.GetLayout().With(ScalarType::UInt32)));
    return Image::Compute(job, found.labels, found.renumbering, image.GetGrid(), staysOnDevice);
  });
}

Image
DiffuseImage(const Image & image, bool staysOnDevice, unsigned int iterations, double timeStep, double conductance)
{
  return OnDevice("diffuse", nb::none(), [&](Job & job) {
    const Layout & layout = image.GetLayout();
    Source         current = image.GetSource();
    Job::Steps     steps(job, iterations);
    for (unsigned int iteration = 0; iteration < iterations; ++iteration, steps.Next())
    {
      const double meanSquaredGradient =
        ComputeStatistics(job, current, { GradientMagnitude(layout, SpacingOf(image), true) }).GetMean();
      const double squaredEdgeScale = 2 * meanSquaredGradient * conductance * conductance;
      current = MakeIntermediate(job, current, { Diffuse(layout, SpacingOf(image), squaredEdgeScale, timeStep) });
    }
    return Image::Compute(job, current, { GatherPass(layout) }, image.GetGrid(), staysOnDevice);
  });
}

Image
FillImageHoles(const Image & image, std::int64_t foreground, bool isFullyConnected)
{
  return OnDevice("fill_holes", nb::none(), [&](Job & job) {
    const auto ofType = [foreground](auto zero) { return ScalarValueOf(static_cast<decltype(zero)>(foreground)); };
    return Image(image.GetGrid(), image.GetLayout(), [&](const Sink & sink) {
      FillHoles(
        job, image.GetSource(), std::visit(ofType, InfoOf(image.GetLayout().type).zero), isFullyConnected, sink);
    });
  });
}

std::tuple<double, double, double, double>
Summarize(const Image & image)
{
  const PixelStatistics found =
    OnDevice("statistics", nb::none(), [&](Job & job) { return ComputeStatistics(job, image.GetSource()); });
  return { ValueAs<double>(found.minimum), ValueAs<double>(found.maximum), found.GetMean(), found.GetVariance() };
}
} // namespace

void
BindFilters(nb::module_ & module)
{
  BindPasses(module, "formula", FormulaPasses);
  BindPasses(module, "mean", MeanPasses);
  BindPasses(module, "median", MedianPasses);
  BindPasses(module, "correlate", CorrelationPasses);
  BindPasses(module, "gradient_magnitude", GradientPasses);
  BindPasses(module, "morphology", MorphologyPasses);
  BindPasses(module, "distance_map", DistancePasses);
  BindPasses(module, "relabel", RelabelPasses);
  module.def("connected_components", NumberComponents);
  module.def("diffuse", DiffuseImage);
  module.def("fill_holes", FillImageHoles);
  module.def("summarize", Summarize);
}
} // namespace itk::ocl::python
