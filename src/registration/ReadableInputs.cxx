// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ReadableInputs.h"

#include "runtime/HostMemory.h"

#include <algorithm>
#include <map>

namespace itk::ocl::reg
{
namespace
{
/** The images own their converted pixels. One that has several roles is converted once. */
template <typename TScalar, typename TConvert>
void
ConvertDoubles(ScalarType type, std::initializer_list<std::vector<RegistrationImage> *> lists, const TConvert & convert)
{
  std::map<std::pair<const void *, std::int64_t>, std::shared_ptr<char[]>> copies;
  for (std::vector<RegistrationImage> * const images : lists)
  {
    for (RegistrationImage & image : *images)
    {
      if (image.type != ScalarType::Float64)
      {
        continue;
      }
      const auto * const        pixels = static_cast<const double *>(image.GetHostPixels());
      const std::int64_t        count = image.GetLayout().ScalarCount();
      std::shared_ptr<char[]> & copy = copies[{ pixels, count }];
      image.type = type;
      if (!copy)
      {
        copy = AllocateOnHost(image.GetLayout());
        std::transform(pixels, pixels + count, reinterpret_cast<TScalar *>(copy.get()), convert);
      }
      image.pixels = copy.get();
      image.findOnDevice = nullptr;
      image.findOnHost = [copy] { return copy.get(); };
    }
  }
}
} // namespace

Inputs
WithReadableTypes(Inputs inputs, const Job & job)
{
  if (!job.GetDeviceInfo().HasDouble)
  {
    ConvertDoubles<float>(ScalarType::Float32, { &inputs.fixed, &inputs.moving, &inputs.rigidities }, [](double value) {
      return static_cast<float>(value);
    });
    // A value that is too small for float is still inside the mask.
    ConvertDoubles<std::uint8_t>(
      ScalarType::UInt8, { &inputs.fixedMasks, &inputs.movingMasks }, [](double value) { return value != 0; });
  }
  return inputs;
}
} // namespace itk::ocl::reg
