// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef benchmark_ProcessingCases_h
#define benchmark_ProcessingCases_h

#include "itkOclImage.h"

#include "itkProcessObject.h"

#include <functional>

namespace benchmark
{
using Volume = itk::Image<float, 3>;
using Mask = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned short, 3>;

/** Two of each kind, which differ by a shift. */
struct ProcessingInputs
{
  /** Smooth structure under noise, its bright parts, and the cells of a warped grid within those. */
  ProcessingInputs(const itk::Size<3> & size, bool areResident);

  std::array<Volume::Pointer, 2> volumes;
  std::array<Mask::Pointer, 2>   masks;
  std::array<Labels::Pointer, 2> labels;
};

struct ProcessingCase
{
  std::string name;

  /** The least that any implementation must read and write for each voxel of the input. */
  double bytesPerVoxel;

  /** Ours, with a resident output, or else the stock filter. */
  std::function<itk::ProcessObject::Pointer(const ProcessingInputs &, bool isOurs)> make;
};

std::vector<ProcessingCase>
ListProcessingCases();
} // namespace benchmark

#endif
