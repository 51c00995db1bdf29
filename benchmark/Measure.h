// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef benchmark_Measure_h
#define benchmark_Measure_h

#include "itkOclImage.h"

#include "itkImageToImageFilter.h"

#include <functional>

namespace benchmark
{
using HostImage = itk::Image<float, 3>;
using DeviceImage = itk::OclImage<float, 3>;

template <typename TImage>
using FilterPointer = typename itk::ImageToImageFilter<TImage, TImage>::Pointer;

/** Each function makes a new filter, set up for the input. */
struct Workload
{
  std::string                                                    name;
  std::function<FilterPointer<HostImage>(const HostImage *)>     stock;
  std::function<FilterPointer<HostImage>(const HostImage *)>     hostToHost;
  std::function<FilterPointer<DeviceImage>(const DeviceImage *)> resident;
  /** As a share of the input's range. */
  double tolerance;
};

std::vector<Workload>
AllWorkloads(const HostImage & input);

/** Times are medians, in milliseconds. */
struct Result
{
  double resident{};
  double hostToHost{};
  double stock{};
  /** From host to host, within a budget of a quarter of the input. */
  double inBlocks{};
  bool   keptBudget{};
  /** As multiples of the input's bytes and range. */
  double peakMemory{};
  double largestError{};
};

/** Smooth structure under noise, which fades to zero at the faces so that no tie at an edge shows. */
HostImage::Pointer
MakeVolume(const itk::Size<3> & size);

/** A kernel that reads and writes the volume once. */
double
TimeCopy(const HostImage & input, int repeats);

/** With no stock repeats, the stock filter is neither timed nor compared. */
Result
Measure(const Workload & workload, const HostImage & input, int repeats, int stockRepeats);
} // namespace benchmark

#endif
