// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclRecursiveOps.h"

#include "itkOclConvolveOps.h"
#include "ops/Launching.h"
#include "ops/RecursivePass.h"

#include <cmath>
#include <optional>
#include <sstream>

namespace itk::ocl
{
namespace
{
/** One pass of SmoothRecursively: it smooths the axis if sigma is set, and otherwise decimates it. */
struct SmoothingPass
{
  unsigned int          axis;
  std::optional<double> sigma;
};

std::vector<SmoothingPass>
PlanSmoothing(const Layout & input, const Layout & output, const Sigmas & sigmas, const Decimation & decimation)
{
  std::vector<SmoothingPass> passes;
  for (unsigned int turn = 0; turn < input.dimension; ++turn)
  {
    // The stock filter starts with the last axis. The order shows in the rounding of wide integers.
    const unsigned int axis = (turn + input.dimension - 1) % input.dimension;
    if (sigmas[axis] > 0)
    {
      passes.push_back({ axis, sigmas[axis] });
    }
    if (decimation.lattice.step[axis] != 1 || input.region.size[axis] != output.region.size[axis])
    {
      passes.push_back({ axis, std::nullopt });
    }
  }
  return passes;
}
} // namespace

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

void
FilterRecursively(Job &                     job,
                  const Volume &            input,
                  const Volume &            output,
                  const RecursiveGaussian & gaussian,
                  std::size_t               maximumLocalBytes)
{
  // A wide derivative can be many orders smaller than its input, and is judged by its own range.
  const bool       preferDouble = gaussian.order > 0 && (gaussian.sigma > 4 || !FitsFloat(input.type));
  const ScalarType real = ChooseReal(job, input.type, output.type, preferDouble);
  RunRecursivePass(job, Crop(job, input, output.region), output, gaussian, { real, real, maximumLocalBytes });
}

void
SmoothRecursively(Job &              job,
                  const Volume &     input,
                  const Volume &     output,
                  const Sigmas &     sigmas,
                  std::size_t        maximumLocalBytes,
                  const Decimation & decimation)
{
  const std::vector<SmoothingPass> passes = PlanSmoothing(input, output, sigmas, decimation);
  if (passes.empty())
  {
    Gather(job, input, output);
    return;
  }

  // The stock filter keeps float between axes.
  const ScalarType           between = output.type == ScalarType::Float64 ? ScalarType::Float64 : ScalarType::Float32;
  const RecursivePassOptions options{ ChooseReal(job, input.type, output.type), between, maximumLocalBytes };

  Job::Steps steps(job, passes.size());
  Volume     current = input;
  for (const SmoothingPass & pass : passes)
  {
    const unsigned int axis = pass.axis;
    Layout             layout = current.With(between);
    if (!pass.sigma)
    {
      layout.region.index[axis] = output.region.index[axis];
      layout.region.size[axis] = output.region.size[axis];
    }

    const bool isLast = &pass == &passes.back();
    const bool outputServes =
      output.type == between && output.region == layout.region && decimation.lattice.step == Lattice().step;
    const bool   mayOverwrite = pass.sigma && &pass != &passes.front();
    const Volume next = isLast || outputServes ? output : mayOverwrite ? current : job.Allocate(layout);
    if (pass.sigma)
    {
      RunRecursivePass(job, current, next, { axis, *pass.sigma }, options);
    }
    else
    {
      const std::vector<double> weights = decimation.isMidway[axis] ? std::vector{ 0.5, 0.5 } : std::vector{ 1.0 };
      Convolve(
        job, current, next, { { axis, weights, decimation.lattice.offset[axis], decimation.lattice.step[axis] } });
    }
    current = next;
    steps.Next();
  }
}
} // namespace itk::ocl
