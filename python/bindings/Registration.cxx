// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "bindings/Transform.h"
#include "detail/itkOclDenseRegistration.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclRegistrar.h"
#include "detail/itkOclTransformDescription.h"
#include "io/MovingImage.h"
#include "io/Warnings.h"
#include "pairs/Report.h"

namespace itk::ocl::python
{
namespace
{
using Points = std::vector<std::vector<double>>;

/** The images, the masks and the landmarks of the fixed or the moving side. */
using Side = std::tuple<std::vector<Image>, std::vector<Image>, Points>;

std::vector<RegistrationImage>
Describe(const std::vector<Image> & images)
{
  std::vector<RegistrationImage> described(images.size());
  std::transform(images.begin(), images.end(), described.begin(), std::mem_fn(&Image::DescribeForRegistration));
  return described;
}

DenseRequest
MakeDenseRequest(const Side & fixed, const Side & moving)
{
  DenseRequest request{ Describe(std::get<0>(fixed)), Describe(std::get<0>(moving)) };
  for (const auto & [side, mask, landmarks] : { std::tuple(&fixed, &request.fixedMask, &request.fixedLandmarks),
                                                std::tuple(&moving, &request.movingMask, &request.movingLandmarks) })
  {
    for (const Image & given : std::get<1>(*side))
    {
      *mask = given.DescribeForRegistration();
    }
    for (const std::vector<double> & point : std::get<Points>(*side))
    {
      landmarks->push_back(ForEachAxis(point));
    }
  }
  return request;
}

/** The model and the metric by their numbers, the smoothness, the effort and the channels' weights. */
using Settings = std::tuple<int, int, double, double, std::vector<double>>;

/** Gives the two fields, the rows of the affine map, what surrounds the moving image, and the quality. */
auto
Register(const Side &                     fixed,
         const Side &                     moving,
         const std::optional<Transform> & initial,
         const Settings &                 settings,
         nb::handle                       receiver)
{
  DenseRequest request = MakeDenseRequest(fixed, moving);
  const auto & [model, metric, smoothness, effort, weights] = settings;
  request.options = {
    static_cast<OclRegistrationModel>(model), static_cast<OclDenseMetric>(metric), smoothness, effort, weights
  };
  const unsigned int dimension = request.fixed.at(0).dimension;
  if (initial && initial->Map->GetInputSpaceDimension() != dimension)
  {
    throw std::invalid_argument("the initial transform is not " + std::to_string(dimension) + "D, as the images are");
  }
  if (initial && dimension <= 3)
  {
    request.initialTransform = dimension == 2
                                 ? DescribeParts(dynamic_cast<const itk::Transform<double, 2, 2> &>(*initial->Map))
                                 : DescribeParts(dynamic_cast<const itk::Transform<double, 3, 3> &>(*initial->Map));
  }

  return OnDevice("register", nb::none(), [&](Job & job) {
    Progress    progress(receiver);
    DenseResult result =
      RegisterDensely(job, request, [&](const DenseStatus & status) { progress.Report(status.progress); });
    const auto keep = [&](StoredField & field, const Side & side) {
      const io::AnyGrid & grid = std::get<0>(side).front().GetGrid();
      const StoredVolume  vectors = std::exchange(field, {}).vectors.As(LayoutOn(grid, ScalarType::Float32, dimension));
      return Image::Compute(job, ToSource(job, vectors), { GatherPass(vectors) }, grid, true);
    };
    Points rows;
    for (unsigned int row = 0; row < dimension; ++row)
    {
      rows.emplace_back(result.affine.matrix[row].begin(), result.affine.matrix[row].begin() + dimension)
        .push_back(result.affine.offset[row]);
    }
    std::for_each(result.quality.Warnings.begin(), result.quality.Warnings.end(), io::Warn);
    return std::tuple(
      keep(result.forward, fixed), keep(result.inverse, moving), rows, result.background, result.quality);
  });
}

/** Gives the transform maps, those of the initial transform first. */
PlainMaps
RunElastix(const Side &                         fixed,
           const Side &                         moving,
           const PlainMaps &                    maps,
           const PlainMaps &                    initial,
           const std::map<std::string, Image> & rigidities,
           nb::handle                           receiver)
{
  return WithoutGil([&] {
    RegistrationRequest request;
    request.maps = std::vector<OclParameterMap>(maps.begin(), maps.end());
    request.fixed = Describe(std::get<0>(fixed));
    request.moving = Describe(std::get<0>(moving));
    request.fixedMasks = Describe(std::get<1>(fixed));
    request.movingMasks = Describe(std::get<1>(moving));
    request.fixedPoints.Points = std::get<Points>(fixed);
    request.movingPoints.Points = std::get<Points>(moving);
    request.initialChain = initial.empty() ? std::nullopt : std::optional(MakeChain(initial));
    for (const auto & [name, image] : rigidities)
    {
      request.rigidityImages[name] = image.DescribeForRegistration();
    }

    Registrar registrar(request);
    Progress  progress(receiver);
    registrar.Run([&](Registrar::Event) { progress.Report(registrar.GetStatus().progress); });
    std::for_each(registrar.GetWarnings().begin(), registrar.GetWarnings().end(), io::Warn);
    PlainMaps found = initial;
    for (const OclParameterMap & map : registrar.GetTransformMaps())
    {
      found.push_back(map.ToPlainMap());
    }
    return found;
  });
}

Image
RunTransformix(const Image & image, const PlainMaps & maps, bool isLabels)
{
  return WithoutGil([&] {
    return Image(
      io::MovingImage(image.ToHost(), "the image", isLabels ? io::ImageContent::Labels : io::ImageContent::Intensities)
        .Apply(MakeChain(maps)));
  });
}

Image
DrawResult(const Image &                    fixed,
           const Image &                    moving,
           const Transform &                transform,
           const std::vector<std::string> & notes)
{
  return WithoutGil([&] {
    const auto sample = [&](const io::AnyGrid & grid) {
      return io::AnyTransformix(*transform.Map, grid).Sample(io::TransformQuantity::Displacement);
    };
    return Image(apps::DrawReport(
      { fixed.GetLayout().dimension, fixed.ToHost(), moving.ToHost(), "fixed", "moving", sample, notes }));
  });
}
} // namespace

void
BindRegistration(nb::module_ & module)
{
  using Quality = OclRegistrationQuality;
  nb::class_<Quality>(module, "Quality")
    .def_ro("similarity_before", &Quality::SimilarityBefore)
    .def_ro("similarity_after_linear", &Quality::SimilarityAfterLinear)
    .def_ro("similarity_after", &Quality::SimilarityAfter)
    .def_ro("least_jacobian", &Quality::LeastJacobian)
    .def_ro("greatest_jacobian", &Quality::GreatestJacobian)
    .def_ro("mean_round_trip", &Quality::MeanRoundTrip)
    .def_ro("greatest_round_trip", &Quality::GreatestRoundTrip)
    .def_ro("overlap", &Quality::Overlap)
    .def_ro("start_seconds", &Quality::StartSeconds)
    .def_ro("linear_seconds", &Quality::LinearSeconds)
    .def_ro("dense_seconds", &Quality::DenseSeconds)
    .def_ro("inverse_seconds", &Quality::InverseSeconds)
    .def_ro("warnings", &Quality::Warnings);

  module.def("register", Register, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
  module.def("elastix", RunElastix, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("rigidity_image_names", [](const PlainMaps & maps) {
    const std::set<std::string> names = Registrar::ListRigidityImages({ maps.begin(), maps.end() });
    return std::vector(names.begin(), names.end());
  });
  module.def("transformix", RunTransformix);
  module.def("draw_report", DrawResult);
}
} // namespace itk::ocl::python
