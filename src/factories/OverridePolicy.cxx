// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclOverridePolicy.h"

#include "detail/itkOclDispatcher.h"
#include "detail/itkOclInputKeepingScope.h"
#include "itkOclFactories.h"
#include "pipeline/Fallback.h"
#include "runtime/DeviceChoice.h"
#include "runtime/Errors.h"
#include "runtime/Settings.h"

#include "itkMultiThreaderBase.h"

#include <atomic>
#include <charconv>

namespace itk::ocl
{
namespace
{
using PixelCount = std::optional<std::uint64_t>;

// Measured on an H100 and 16 cores, and rounded in favour of the stock filters. Times are in nanoseconds.
constexpr std::uint64_t ThresholdPixels = 1 << 18;
constexpr double        MeasuredThreads = 16;
/** Half of the device's start, because such work seldom comes once: a registration has two images. */
constexpr double StockTimeBeforeStart = 0.25e9;

double
StockTimePerPixel(WorkKind kind)
{
  switch (kind)
  {
    case WorkKind::Copy:
      return 0.1;
    case WorkKind::LinearResampling:
    case WorkKind::OnePass:
    case WorkKind::Unknown:
      return 1.4;
    case WorkKind::Smoothing:
    case WorkKind::Pyramid:
      return 8;
    case WorkKind::CostlyResampling:
    case WorkKind::Decomposition:
      return 40;
    case WorkKind::Iteration:
      return 100;
  }
  return 0;
}

/** Transfers are nearly all of it, and large ones are faster. */
double
DeviceTime(const Work & work)
{
  return 0.5e6 + 0.06 * work.bytesMoved + 0.15 * std::min<std::uint64_t>(work.bytesMoved, 8 << 20);
}

PixelCount
ParsePixelCount(const char * variable, const char * text)
{
  const std::string word = text ? Normalize(text) : "";
  if (word.empty())
  {
    return std::nullopt;
  }
  std::uint64_t pixels = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), pixels);
  if (error != std::errc() || *end != '\0')
  {
    ThrowError(std::string(variable) + " is \"" + text +
               "\", which is not understood. Set it to a whole number such as 1000000.");
  }
  return pixels;
}

Setting<PixelCount> &
MinimumPixelsSetting()
{
  static auto * const setting = new Setting<PixelCount>("ITK_OCL_MIN_PIXELS", ParsePixelCount);
  return *setting;
}

/** Of the work so far that the device would have done faster. */
std::atomic<std::uint64_t> stockTimeSpent{ 0 };

double
StockTime(const Work & work)
{
  const double threads = MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
  return work.pixels * work.costFactor * StockTimePerPixel(work.kind) * std::min(1.0, MeasuredThreads / threads);
}

bool
PaysOnceStarted(const Work & work)
{
  return work.pixels >= ThresholdPixels && StockTime(work) > DeviceTime(work);
}

/** A program with little such work would only lose by starting the device. */
bool
JustifiesStart(const Work & work)
{
  return stockTimeSpent + StockTime(work) >= StockTimeBeforeStart || !OpenedDevices().empty();
}

bool
HasOnlyCpuDevices()
{
  return !ListDevices().empty() && ChooseDevice().IsCpu && !ChooseDevice().IsGpu;
}

bool
GainsFromDevice(const Work & work)
{
  const bool       isDeviceNamed = !Normalize(OclRuntime::GetDeviceSelector()).empty();
  const PixelCount minimum = OclFactories::GetMinimumPixels();
  const bool       isWorthIt =
    minimum ? work.pixels >= *minimum : PaysOnceStarted(work) && (isDeviceNamed || JustifiesStart(work));
  return isWorthIt && (isDeviceNamed || !HasOnlyCpuDevices());
}

bool
HasPart(const TransformTree & transform, TransformTree::Kind kind)
{
  const auto hasIt = [kind](const TransformTree & part) { return HasPart(part, kind); };
  return transform.kind == kind || std::any_of(transform.parts.begin(), transform.parts.end(), hasIt);
}

/** Of the nodes that are on the host. */
std::uint64_t
DeformationBytes(const TransformTree & transform)
{
  const Deformation & own = transform.deformation;
  std::uint64_t       bytes = 0;
  for (const void * const component : own.components)
  {
    bytes += component ? own.grid.region.PixelCount() * SizeOf(own.type) : 0;
  }
  for (const TransformTree & part : transform.parts)
  {
    bytes += DeformationBytes(part);
  }
  return bytes;
}
} // namespace

void
AddTransform(Work & work, const TransformTree & transform)
{
  if (HasPart(transform, TransformTree::Kind::Opaque))
  {
    // The host maps the points either way, and then has them to send.
    work.bytesMoved += work.pixels * MaximumDimension * sizeof(double);
  }
  else if (HasPart(transform, TransformTree::Kind::Deformation) ||
           HasPart(transform, TransformTree::Kind::KernelSpline))
  {
    // A lookup in a field costs ITK at least as much as smoothing does.
    work.kind = work.kind == WorkKind::LinearResampling ? WorkKind::Smoothing : work.kind;
    work.bytesMoved += DeformationBytes(transform);
  }
}

bool
ShouldUseDevice(const Work & work)
{
  if (Dispatcher::IsInStockCode())
  {
    return false;
  }
  try
  {
    return GainsFromDevice(work);
  }
  catch (const ExceptionObject & error)
  {
    // A variable is malformed.
    const InputKeepingScope scope;
    if (!InputKeepingScope::IsInForce())
    {
      throw;
    }
    ReportFallback(error.GetDescription());
    return false;
  }
}

void
NoteStockRun(const Work & work)
{
  if (!Dispatcher::IsInStockCode() && PaysOnceStarted(work))
  {
    stockTimeSpent += static_cast<std::uint64_t>(StockTime(work));
  }
}
} // namespace itk::ocl

namespace itk
{
void
OclFactories::SetMinimumPixels(std::optional<std::uint64_t> pixels)
{
  ocl::MinimumPixelsSetting().Set(pixels);
}

std::optional<std::uint64_t>
OclFactories::GetMinimumPixels()
{
  return ocl::MinimumPixelsSetting().Get();
}
} // namespace itk
