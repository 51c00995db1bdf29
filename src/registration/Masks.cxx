// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Masks.h"

#include "KernelSources.h"
#include "detail/itkOclConvolveOps.h"
#include "detail/itkOclGatherOps.h"
#include "detail/itkOclStatisticsOps.h"
#include "registration/Inputs.h"
#include "runtime/Device.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
Kernel
MakeMaskKernel(const Launcher & launcher, const char * name)
{
  return launcher.MakeKernel(std::string(kernels::Space) + kernels::Masks, name);
}

int
GroupsForLines(const Launcher & launcher, const Extent & size)
{
  return static_cast<int>(std::min<std::int64_t>(size[1] * size[2] * size[3], launcher.GetMostGroups()));
}

/** A mean that is truncated stays 1 only where the whole window is 1. */
Passes
ErodeToBytes(const Layout & mask, const Extent & erosion)
{
  std::vector<AxisKernel> windows;
  for (unsigned int axis = 0; axis < mask.dimension; ++axis)
  {
    if (const std::int64_t radius = std::min(erosion[axis], mask.region.size[axis] - 1); radius > 0)
    {
      windows.push_back({ axis, std::vector(2 * radius + 1, 1 / (2 * static_cast<double>(radius) + 0.5)), -radius });
    }
  }
  Passes passes;
  if (!windows.empty() || SizeOf(mask.type) > 1)
  {
    passes.push_back(GatherPass(mask.With(ScalarType::Bool)));
  }
  if (!windows.empty())
  {
    Append(passes, Convolve(mask.With(ScalarType::Bool), mask.With(ScalarType::UInt8), windows));
  }
  return passes;
}

Pass
ReplaceNonFinite(const Layout & image, float replacement)
{
  return { image.With(ScalarType::Float32), [replacement](Job & job, const Volume & input, const Volume & output) {
            const Launcher launcher(job, input.dimension, input.ScalarCount(), input.type);
            Kernel         kernel = MakeMaskKernel(launcher, "ReplaceNonFinite");
            kernel.SetArguments(input, cl_long{ input.ScalarCount() }, replacement, output);
            launcher.Launch(kernel, launcher.GroupsFor(input.ScalarCount()));
          } };
}

Volume
SendPacked(Job & job, const std::uint8_t * bytes, std::int64_t count)
{
  std::vector<std::uint8_t> bits(DivideUp(count, 8));
  for (std::int64_t pixel = 0; pixel < count; ++pixel)
  {
    bits[pixel >> 3] |= (bytes[pixel] != 0 ? 1 : 0) << (pixel & 7);
  }
  const AllocationLock lock(job);
  return job.SendLargeParameters(
    { ScalarType::UInt8, 1, 1, { {}, { static_cast<std::int64_t>(bits.size()), 1, 1, 1 } } }, bits.data());
}

Extent
SizeOfMask(const MaskShape & shape)
{
  return { shape.size.s[0], shape.size.s[1], shape.size.s[2], shape.size.s[3] };
}
} // namespace

bool
DeviceMask::IsPacked(const Job & job, const RegistrationImage & mask)
{
  const std::uint64_t room =
    std::min(job.GetDevice().pool.GetBudget() / 16, job.GetDeviceInfo().LargestAllocationBytes);
  return mask.CountFrames() == 1 && static_cast<std::uint64_t>(mask.grid.region.PixelCount()) > room;
}

DeviceMask::DeviceMask(ImageCache &              cache,
                       const RegistrationImage * mask,
                       const Grid &              imageGrid,
                       const Extent &            erosion)
{
  if (!mask)
  {
    return;
  }
  const Layout layout = mask->GetLayout();
  shape = { ToAffineMap(mask->grid.pointToIndex.After(imageGrid.indexToPoint)),
            ToInt4(layout.region.size),
            IsPacked(cache.GetJob(), *mask) };
  if (!shape.isPacked)
  {
    volume = cache.Make(*mask, ErodeToBytes(layout, erosion));
    return;
  }
  const auto bytes = cache.MakeOnHost(*mask, ErodeToBytes(layout, erosion));
  m_Unpacked = SourceOf(layout.With(ScalarType::UInt8), bytes);
  volume = SendPacked(cache.GetJob(), static_cast<const std::uint8_t *>(bytes.get()), layout.ScalarCount());
}

Pass
DeviceMask::Apply(const Layout & image, float outside, std::optional<double> threshold) const
{
  const auto run = [mask = *this, outside, threshold](Job & job, const Volume & input, const Volume & output) {
    const Launcher launcher(job,
                            input.dimension,
                            std::max(input.ScalarCount(), Region{ {}, SizeOfMask(mask.shape) }.PixelCount()),
                            input.type);
    Kernel         kernel = MakeMaskKernel(launcher, "ApplyMask");
    kernel.SetArguments(input, ToInt4(input.region.index), ToInt4(input.region.size), mask.shape, IfAny{ mask.volume });
    kernel.AddArguments(static_cast<cl_float>(threshold.value_or(NAN)), outside, output);
    launcher.Launch(kernel, GroupsForLines(launcher, input.region.size));
  };
  return { image.With(ScalarType::Float32), run };
}

void
DeviceMask::UniteFrames(const Launcher & launcher)
{
  const cl_int frames = shape.size.s[FrameAxis];
  if (frames <= 1)
  {
    return;
  }
  Layout frame = volume;
  frame.region.size[FrameAxis] = shape.size.s[FrameAxis] = 1;
  const Volume united{ frame, launcher.Allocate(ScalarType::UInt8, frame.ScalarCount()).buffer };
  Kernel       kernel = MakeMaskKernel(launcher, "UniteFrames");
  kernel.SetArguments(volume, cl_long{ frame.ScalarCount() }, frames, united);
  launcher.Launch(kernel, launcher.GroupsFor(frame.ScalarCount()));
  volume = united;
}

Region
DeviceMask::FindBounds(Job & job) const
{
  return ComputeMoments(job, m_Unpacked ? *m_Unpacked : SourceOf(job, volume)).bounds;
}

MaskCells::MaskCells(const Launcher & launcher, const DeviceMask & mask, const Grid & maskGrid, const Grid & imageGrid)
{
  const Affine toImage = imageGrid.pointToIndex.After(maskGrid.indexToPoint);
  Coordinates  reach{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    perAxis[axis] = DivideUp(imageGrid.region.size[axis], CellSide);
    const Coordinates & row = toImage.matrix[axis];
    // A pixel that merely touches a cell does not reach it.
    reach[axis] = 0.499 * (std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2]));
  }
  const std::int64_t total = Region{ {}, perAxis }.PixelCount();
  const Volume       marks = launcher.Zeros(ScalarType::UInt8, total);
  Kernel             kernel = MakeMaskKernel(launcher, "MarkCells");
  kernel.SetArguments(mask.volume, mask.shape, ToAffineMap(toImage), ToFloat4(reach), ToInt4(perAxis), marks);
  launcher.Launch(kernel, GroupsForLines(launcher, SizeOfMask(mask.shape)));

  const std::vector<cl_uchar> isMarked = launcher.Receive<cl_uchar>(marks, total);
  std::vector<cl_int>         marked;
  Extent                      low = perAxis;
  Extent                      high{};
  for (cl_int cell = 0; cell < total; ++cell)
  {
    if (isMarked[cell])
    {
      marked.push_back(cell);
      const Coordinates index = IndexOfPixel(perAxis, cell);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        low[axis] = std::min(low[axis], static_cast<std::int64_t>(index[axis]));
        high[axis] = std::max(high[axis], static_cast<std::int64_t>(index[axis]) + 1);
      }
    }
  }
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    box.index[axis] = low[axis] * CellSide;
    box.size[axis] = std::min(high[axis] * CellSide, FrameGridOf(imageGrid).region.size[axis]) - box.index[axis];
  }
  count = static_cast<int>(marked.size());
  numbers = launcher.Send(std::move(marked));
}

void
ReplaceNonFiniteOutsideMasks(ImageCache &                           cache,
                             const std::vector<RegistrationImage> & images,
                             const std::vector<RegistrationImage> & masks)
{
  for (std::size_t number = 0; number < images.size() && !masks.empty(); ++number)
  {
    const RegistrationImage & image = images[number];
    const Layout              layout = image.GetLayout();
    const auto                extremaAfter = [&](const Passes & passes) {
      return FindExtrema(cache.GetJob(), cache.SourceOf(image), passes);
    };
    if (!IsFloating(image.type) || extremaAfter({}).isAllFinite)
    {
      continue;
    }

    const std::vector<const RegistrationImage *> own = MasksOfImage(images, masks, number);
    if (std::all_of(own.begin(), own.end(), [&](const RegistrationImage * mask) {
          return extremaAfter({ DeviceMask(cache, mask, image.grid).Apply(layout, 0) }).isAllFinite;
        }))
    {
      const auto least = ValueAs<float>(extremaAfter({ ReplaceNonFinite(layout, NAN) }).minimum);
      cache.FirstPassesOf(image) = { ReplaceNonFinite(layout, least) };
    }
  }
}
} // namespace itk::ocl::reg
