// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What can make any block of its result from a block of its input, as the lazy functions need.

#include "bindings/Call.h"
#include "bindings/Image.h"
#include "bindings/Transform.h"
#include "detail/itkOclImageMapping.h"
#include "detail/itkOclPyramidOps.h"
#include "detail/itkOclSplineOps.h"
#include "detail/itkOclWarpOps.h"
#include "io/Box.h"
#include "io/ItkImages.h"
#include "itkOclFormula.h"
#include "pairs/DescribeImage.h"

namespace itk::ocl::python
{
namespace
{
using io::AnyGrid;

/** The first index, and the size. */
using Block = std::pair<std::vector<std::int64_t>, std::vector<std::int64_t>>;

/** An input's grid, pixel type and number of components. */
using Header = std::tuple<AnyGrid, std::string, unsigned int>;

Region
ToRegion(const Block & block)
{
  return { ForEachAxis(block.first), ForEachAxis<std::int64_t>(block.second, 1) };
}

Layout
LayoutOf(const Header & header)
{
  return LayoutOn(
    std::get<AnyGrid>(header), ParseScalarType(std::get<std::string>(header)), std::get<unsigned int>(header));
}

struct Operation
{
  Block
  FindInput(const Block & block) const
  {
    Region region = ToRegion(block);
    for (auto pass = passes.rbegin(); pass != passes.rend(); ++pass)
    {
      region = region.ClampedTo(pass->output.region).Padded(pass->margin).ClampedTo(pass->output.region);
      region = pass->inputFor ? pass->inputFor(region) : region;
    }
    region = region.ClampedTo(input.region);
    return { { region.index.begin(), region.index.begin() + input.dimension },
             { region.size.begin(), region.size.begin() + input.dimension } };
  }

  Image
  Run(const Image & image, bool staysOnDevice, nb::handle progress) const
  {
    return OnDevice(
      name, progress, [&](Job & job) { return Image::Compute(job, image.GetSource(), passes, output, staysOnDevice); });
  }

  /** `part` holds what FindInput() names. The result's grid is of no use. */
  Image
  RunOnBlock(const Image & part, const Block & from, const Block & block) const
  {
    AnyGrid grid = output;
    for (std::size_t axis = 0; axis < grid.size(); ++axis)
    {
      grid[axis].Size = block.second.at(axis);
    }
    return OnDevice(name, nb::none(), [&](Job & job) {
      return Image(grid, passes.back().output.With(ToRegion(block)), [&](const Sink & sink) {
        RunPasses(job, part.GetSourceAt(ToRegion(from).index), { { passes, sink } });
      });
    });
  }

  std::string name;
  Layout      input;
  AnyGrid     output;
  Passes      passes;

  /** What the passes refer to. */
  std::vector<LightObject::ConstPointer> owners{};
};

ScalarType
WorkingTypeOf(ScalarType type)
{
  return FitsFloat(type) ? ScalarType::Float32 : ScalarType::Float64;
}

/** As in itkocl, an integer result is rounded and clamped. */
void
AppendConversion(Passes & passes, const Layout & from, ScalarType type)
{
  if (from.type == type && !passes.empty())
  {
    return;
  }
  const Layout output = from.With(type);
  Formula      formula(IsFloating(type) || from.type == type ? "a"
                  : IsFloating(from.type)               ? "NEAREST(round(a))"
                                                        : "NEAREST(a)");
  formula.After(std::string("#define NEAREST convert_") + NameOf(type) + "_sat");
  passes.push_back(Pixelwise(output, formula));
}

/** The sigmas are physical. */
Operation
Smoothing(const Header & header, const std::vector<double> & sigmas, const std::string & type)
{
  const auto & grid = std::get<AnyGrid>(header);
  Operation    operation{ "smooth", LayoutOf(header), grid, {} };
  Sigmas       inPixels{};
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    inPixels.at(axis) = grid[axis].Size == 1 ? 0 : sigmas.at(axis) / grid[axis].Spacing;
    if (inPixels[axis] > 0 && grid[axis].Size < ShortestRecursiveLine)
    {
      throw std::invalid_argument("smoothing needs 4 pixels along an axis, and the image has " + io::FormatSize(grid) +
                                  "; give sigma one value for each axis, with 0 for the short ones");
    }
  }
  Layout smooth = operation.input;
  if (inPixels != Sigmas{})
  {
    smooth.type = WorkingTypeOf(smooth.type);
    operation.passes = SmoothRecursively(operation.input, smooth, inPixels, DefaultMaximumLocalBufferSize);
  }
  AppendConversion(operation.passes, smooth, ParseScalarType(type));
  return operation;
}

/** The stock pyramid smooths at its last level too, and the generic one does not. */
Operation
PyramidLevel(const Header & header, std::int64_t factor, bool isGeneric, const std::string & type)
{
  Operation operation{ "pyramid", LayoutOf(header), std::get<AnyGrid>(header), {} };
  AnyGrid & grid = operation.output;
  Reduction reduction;
  Sigmas    sigmas{};
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    std::int64_t & own = reduction.factors.at(axis);
    while (own < factor && 2 * own <= static_cast<std::int64_t>(grid[axis].Size))
    {
      own *= 2;
    }
    sigmas[axis] = grid[axis].Size < ShortestRecursiveLine ? 0 : PyramidSigma(own, factor > 1);
    for (std::size_t row = 0; row < grid.size(); ++row)
    {
      grid[row].Origin += grid[axis].Direction[row] * grid[axis].Spacing * static_cast<double>(own - 1) / 2;
    }
    grid[axis].Size /= own;
    grid[axis].Spacing *= static_cast<double>(own);
  }

  const Layout source = operation.input.With(ScalarType::Float32);
  const Layout level = LayoutOn(grid, source.type, source.components);
  operation.passes = CastUnlessLossless(operation.input, source.type);
  const Layout &   first = operation.passes.empty() ? operation.input : source;
  constexpr double kernelError = 0.1;
  Append(operation.passes,
         isGeneric && sigmas != Sigmas{}
           ? MakeRecursiveLevel(first, level, sigmas, DefaultMaximumLocalBufferSize, reduction)
           : MakeDiscreteLevel(
               first, level, isGeneric ? Coordinates{} : PyramidVariances(reduction.factors), kernelError, reduction));
  AppendConversion(operation.passes, level, ParseScalarType(type));
  return operation;
}

/** By the names and with the settings of `itkocl resample`. */
Interpolation
ParseInterpolator(const std::string & name, unsigned int dimension)
{
  const std::map<std::string, SincWindow> windows{
    { "blackman", SincWindow::Blackman }, { "cosine", SincWindow::Cosine }, { "hamming", SincWindow::Hamming },
    { "lanczos", SincWindow::Lanczos },   { "sinc", SincWindow::Lanczos },  { "welch", SincWindow::Welch }
  };
  const std::map<std::string, unsigned int> orders{ { "bspline", 3 },  { "cubic", 3 },    { "bspline1", 1 },
                                                    { "bspline2", 2 }, { "bspline3", 3 }, { "bspline4", 4 },
                                                    { "bspline5", 5 } };

  Interpolation interpolation;
  if (name == "nearest" || name == "bspline0")
  {
    interpolation.kind = InterpolatorKind::Nearest;
  }
  else if (orders.count(name) > 0)
  {
    interpolation.kind = InterpolatorKind::BSpline;
    interpolation.splineOrder = orders.at(name);
  }
  else if (windows.count(name) > 0)
  {
    interpolation.kind = InterpolatorKind::WindowedSinc;
    interpolation.window = windows.at(name);
  }
  else if (name == "gaussian" || name == "label")
  {
    interpolation.kind = name == "label" ? InterpolatorKind::LabelGaussian : InterpolatorKind::Gaussian;
    std::fill_n(interpolation.sigmas.begin(), dimension, name == "label" ? 1 : 0.8);
    std::fill_n(interpolation.cutOffs.begin(), dimension, name == "label" ? 1 : 3.2);
  }
  else if (name != "linear")
  {
    throw std::invalid_argument("there is no interpolator \"" + name +
                                "\"; use nearest, linear, cubic, bspline0 to bspline5, blackman, cosine, hamming, "
                                "lanczos, welch, gaussian or label");
  }
  return interpolation;
}

/** How to interpolate, the value of each component outside the input, and the result's type. */
using Sampling = std::tuple<std::string, std::vector<double>, std::string>;

Operation
Interpolating(const Header &                                                                     header,
              const AnyGrid &                                                                    output,
              const Sampling &                                                                   sampling,
              const std::function<Pass(const Layout &, const Layout &, const Interpolation &)> & makePass)
{
  const auto & [interpolator, outside, type] = sampling;
  Operation      operation{ "resample", LayoutOf(header), output, {} };
  const Layout & input = operation.input;
  Interpolation  interpolation = ParseInterpolator(interpolator, input.dimension);
  const bool     picks =
    interpolation.kind == InterpolatorKind::Nearest || interpolation.kind == InterpolatorKind::LabelGaussian;
  const ScalarType wanted = ParseScalarType(type);
  const bool       needsRounding = IsFloating(input.type) && !IsFloating(wanted);
  const Layout     result =
    LayoutOn(output, picks && !needsRounding ? wanted : WorkingTypeOf(input.type), input.components);

  std::vector<double> values = outside;
  values.resize(input.components, outside.at(0));
  interpolation.defaultPixel.resize(values.size() * SizeOf(result.type));
  io::ConvertValues(
    values.data(), { ScalarType::Float64 }, interpolation.defaultPixel.data(), { result.type }, values.size());
  if (interpolation.NeedsCoefficients())
  {
    operation.passes = DecomposeSpline(input, result.type, interpolation.splineOrder);
  }
  operation.passes.push_back(makePass(input, result, interpolation));
  AppendConversion(operation.passes, result, wanted);
  return operation;
}

template <unsigned int VDimension>
Operation
ResamplingIn(const Header & header, const AnyGrid & output, const Transform & transform, const Sampling & sampling)
{
  const auto    from = io::ImageOnGrid<ImageBase<VDimension>>(std::get<AnyGrid>(header));
  const auto    to = io::ImageOnGrid<ImageBase<VDimension>>(output);
  const Mapping mapping =
    MappingOf<double>(*to, *from, dynamic_cast<const itk::Transform<double, VDimension, VDimension> &>(*transform.Map));
  Operation operation = Interpolating(
    header, output, sampling, [&](const Layout & input, const Layout & result, const Interpolation & interpolation) {
      return Resample(input, result, mapping, interpolation);
    });
  operation.owners = { from.GetPointer(), to.GetPointer(), transform.Map.GetPointer() };
  return operation;
}

Operation
Resampling(const Header & header, const AnyGrid & output, const Transform & transform, const Sampling & sampling)
{
  const std::size_t dimension = transform.Map->GetInputSpaceDimension();
  if (dimension > 3 || std::get<AnyGrid>(header).size() != dimension || output.size() != dimension)
  {
    throw std::invalid_argument("the image has " + io::FormatSize(std::get<AnyGrid>(header)) +
                                " pixels, the reference " + io::FormatSize(output) + ", and the transform is " +
                                std::to_string(dimension) + "D; all must be 2D, or all 3D");
  }
  return (dimension == 2 ? ResamplingIn<2> : ResamplingIn<3>)(header, output, transform, sampling);
}

/** On the field's own grid, which it reads wherever it is. */
Image
WarpByField(const Image &    image,
            const Image &    field,
            const Sampling & sampling,
            bool             staysOnDevice,
            nb::handle       progress)
{
  const Header header{ image.GetGrid(), InfoOf(image.GetLayout().type).name, image.GetLayout().components };
  if (image.GetGrid().size() != field.GetGrid().size())
  {
    throw std::invalid_argument("the image has " + io::FormatSize(image.GetGrid()) + " pixels, and the transform is " +
                                std::to_string(field.GetGrid().size()) + "D");
  }
  return OnDevice("resample", progress, [&](Job & job) {
    const Grid      grid = apps::DescribeGrid(field.GetGrid());
    const Operation operation =
      Interpolating(header,
                    field.GetGrid(),
                    sampling,
                    [&](const Layout & input, const Layout & result, const Interpolation & interpolation) {
                      return Warp(job,
                                  input,
                                  apps::DescribeGrid(image.GetGrid()),
                                  result,
                                  grid,
                                  { field.GetSource(), grid, FieldLookup::Linear },
                                  interpolation);
                    });
    return Image::Compute(job, image.GetSource(), operation.passes, operation.output, staysOnDevice);
  });
}
} // namespace

void
BindOperations(nb::module_ & module)
{
  nb::class_<Operation>(module, "Operation")
    .def_static("smoothing", Smoothing)
    .def_static("pyramid_level", PyramidLevel)
    .def_static("resampling", Resampling)
    .def_ro("axes", &Operation::output)
    .def_prop_ro("type", [](const Operation & operation) { return InfoOf(operation.passes.back().output.type).name; })
    .def("find_input", &Operation::FindInput)
    .def("run", &Operation::Run, nb::arg(), nb::arg(), nb::arg().none())
    .def("run_on_block", &Operation::RunOnBlock);
  module.def("warp", WarpByField, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}
} // namespace itk::ocl::python
