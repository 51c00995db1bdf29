// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef benchmark_Workloads_h
#define benchmark_Workloads_h

#include "itkOclVolume.h"

#include <functional>
#include <vector>

namespace benchmark
{
/** Float or 16-bit pixels on the host, which belong to someone else. */
struct Pixels
{
  itk::ocl::Layout layout;
  const void *     values{};

  double
  operator[](std::int64_t offset) const
  {
    return layout.type == itk::ocl::ScalarType::Float32 ? static_cast<const float *>(values)[offset]
                                                        : static_cast<const std::uint16_t *>(values)[offset];
  }
};

/** A filter that is set up for the input, and lives as long as this does. */
struct Filter
{
  std::function<void()>                update;
  std::function<std::vector<Pixels>()> getOutputs;
};

/** Each function makes a new filter. */
struct Workload
{
  std::string             name;
  std::function<Filter()> stock;
  std::function<Filter()> hostToHost;
  std::function<Filter()> resident;
  /** As a share of the input's range. */
  double tolerance;
};

struct Shape
{
  /** Two or three sides. */
  std::vector<std::size_t> size{ 512, 512, 400 };
  bool                     has16Bits{};
  double                   degrees{ 10 };
};

/** The workloads own the input. */
struct Suite
{
  Pixels                input;
  std::vector<Workload> workloads;
};

/** The input is smooth structure under noise. It fades to zero at the faces, so that no tie at an edge shows. */
Suite
MakeSuite(const Shape & shape);

/** No pixel of the input is greater. */
constexpr double Range = 1000;
} // namespace benchmark

#endif
