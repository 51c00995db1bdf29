// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclRecursiveOps.h"

#include "ops/Decimate.h"
#include "blocks/Launching.h"
#include "ops/RecursivePass.h"

#include <cmath>
#include <sstream>

namespace itk::ocl
{
namespace
{
/** The slower pole's response falls by exp(-1.37) for each sigma: to 1e-9 at the first of these, 1e-16 at the second.
 */
constexpr double SigmasForFloat = 15;
constexpr double SigmasForDouble = 27;

std::int64_t
MarginOf(double sigma, double sigmas)
{
  constexpr double longerThanAnyLine = 0x1p50;
  return std::llround(std::fmin(std::ceil(sigmas * std::fmax(sigma, 0)), longerThanAnyLine)) + 1;
}

Pass
MakeRecursivePass(const Layout &                                           output,
                  const RecursiveGaussian &                                gaussian,
                  const std::function<RecursivePassOptions(const Job &)> & options)
{
  Pass pass{ output, [=](Job & job, const Volume & from, const Volume & to) {
              RunRecursivePass(job, from, to, gaussian, options(job));
            } };
  pass.scratchBytes = [=](const Job & job, const Region & block) {
    return ScratchOfRecursivePass(job, output.With(block), gaussian.axis, options(job));
  };

  const bool isCoarse = gaussian.order == 0 && FitsFloat(output.type);
  pass.margin[gaussian.axis] = MarginOf(gaussian.sigma, isCoarse ? SigmasForFloat : SigmasForDouble);
  pass.worksInPlace = true;
  return pass;
}

/** Whether the kernel takes the means of pixels 0 and 1, 2 and 3, and so on to the line's end. */
bool
Halves(const AxisKernel & kernel, const Region & input, const Region & output)
{
  const unsigned int axis = kernel.axis;
  return kernel.step == 2 && kernel.offset == 0 && kernel.weights.size() == 2 &&
         input.index[axis] == 2 * output.index[axis] && input.size[axis] / 2 == output.size[axis];
}

/** Makes a recursive pass store only the means of its pairs of results. */
void
FuseHalving(Pass & pass, unsigned int axis)
{
  pass.inputFor = [axis](Region block) {
    block.index[axis] *= 2;
    // An odd line's last pixel is in no pair, but counts in the smoothing.
    block.size[axis] = 2 * block.size[axis] + 1;
    return block;
  };
  pass.scratchBytes = [whole = pass.scratchBytes, inputFor = pass.inputFor](const Job & job, const Region & block) {
    return whole(job, inputFor(block));
  };
  pass.output.region.index[axis] /= 2;
  pass.output.region.size[axis] /= 2;
  pass.margin[axis] = DivideUp(pass.margin[axis], 2);
  pass.worksInPlace = false;
}
} // namespace

std::int64_t
ReachOfRecursiveGaussian(double sigmaInPixels)
{
  return MarginOf(sigmaInPixels, SigmasForDouble);
}

void
RequireRecursiveLine(const Job & job, const Layout & image, unsigned int axis)
{
  if (image.region.size[axis] < ShortestRecursiveLine)
  {
    job.Fail("axis " + std::to_string(axis) + " has " + std::to_string(image.region.size[axis]) +
             " pixels, and the filter needs " + std::to_string(ShortestRecursiveLine) +
             ". Smooth only the other axes, with OclRecursiveGaussianImageFilter.");
  }
}

double
SigmaInPixels(const Job & job, unsigned int axis, double sigma, double spacing)
{
  constexpr double smallestSpacing = 1e-8;
  if (!(sigma > 0) || !std::isfinite(sigma) || !(std::abs(spacing) >= smallestSpacing))
  {
    std::ostringstream message;
    message << "axis " << axis << " has sigma " << sigma << " and spacing " << spacing
            << ". Use a finite sigma above 0, and a spacing of at least " << smallestSpacing << '.';
    job.Fail(message.str());
  }
  return sigma / std::abs(spacing);
}

Passes
FilterRecursively(const Layout &            input,
                  ScalarType                output,
                  const RecursiveGaussian & gaussian,
                  std::size_t               maximumLocalBytes)
{
  // A wide derivative can be many orders smaller than its input, and is judged by its own range.
  const bool preferDouble = gaussian.order > 0 && (gaussian.sigma > 4 || !FitsFloat(input.type));
  return { MakeRecursivePass(input.With(output), gaussian, [=](const Job & job) {
    const ScalarType real = ChooseReal(job, input.type, output, preferDouble);
    return RecursivePassOptions{ real, real, maximumLocalBytes };
  }) };
}

Passes
SmoothRecursively(const Layout &     input,
                  const Layout &     output,
                  const Sigmas &     sigmas,
                  std::size_t        maximumLocalBytes,
                  const Decimation & decimation)
{
  // The stock filter keeps float between axes.
  const ScalarType between = output.type == ScalarType::Float64 ? ScalarType::Float64 : ScalarType::Float32;
  const auto       options = [=](const Job & job) {
    return RecursivePassOptions{ ChooseReal(job, input.type, output.type), between, maximumLocalBytes };
  };

  Passes passes;
  Layout current = input.With(between);
  for (unsigned int step = 0; step < input.dimension; ++step)
  {
    // The stock filter starts with the last axis. The order shows in the rounding of wide integers.
    const unsigned int axis = (step + input.dimension - 1) % input.dimension;
    if (sigmas[axis] > 0)
    {
      passes.push_back(MakeRecursivePass(current, { axis, sigmas[axis] }, options));
    }
    const AxisKernel choice = Decimate({ axis, { 1 } }, decimation);
    if (sigmas[axis] > 0 && axis > 0 && Halves(choice, input.region, output.region))
    {
      FuseHalving(passes.back(), axis);
    }
    else if (choice.step != 1 || input.region.size[axis] != output.region.size[axis])
    {
      Append(passes, Convolve(current, output.With(between), { choice }));
    }
    current = passes.empty() ? current : passes.back().output;
  }
  if (passes.empty())
  {
    return { GatherPass(output) };
  }
  passes.back().output.type = output.type;
  return passes;
}
} // namespace itk::ocl
