// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclCoefficientCache.h"

#include "detail/itkOclResampleOps.h"
#include "detail/itkOclSplineOps.h"
#include "runtime/EvictableVolume.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
struct CoefficientCache::Coefficients
{
  static constexpr HostAllocator Allocator{ [](std::size_t bytes) -> void * { return new char[bytes]; },
                                            [](void * pixels) { delete[] static_cast<char *>(pixels); } };

  std::shared_ptr<EvictableVolume> onDevice;
  std::unique_ptr<char[]>          onHost;
};

auto
CoefficientCache::KeyOf(const Job & job, const DataObject & image, unsigned int splineOrder) -> Key
{
  return { image.GetMTime(), image.GetUpdateMTime(), splineOrder, &job.GetDevice() };
}

bool
CoefficientCache::Holds(const Key & key, const Region & region) const
{
  return m_Coefficients && key == m_Key && region == m_Layout.region;
}

Source
CoefficientCache::Get(Job &              job,
                      const DataObject & image,
                      const Source &     pixels,
                      unsigned int       splineOrder,
                      ScalarType         output)
{
  if (const Key key = KeyOf(job, image, splineOrder); !this->Holds(key, pixels.wanted))
  {
    this->Clear();
    const Layout input = pixels.buffered.With(pixels.wanted);
    m_Layout = input.With(TypeOfCoefficients(job, input.type, output));
    const auto made = std::make_shared<Coefficients>();
    const auto allocateOnHost = [&] {
      *made = {};
      made->onHost = AllocateOnHost(m_Layout);
      return made->onHost.get();
    };
    const auto keep = [&](const Volume & result) {
      *made = { EvictableVolume::Create(result, &Coefficients::Allocator), nullptr };
    };
    const Sink sink{ m_Layout, true, allocateOnHost, keep };
    RunPasses(job, pixels, { { DecomposeSpline(input, m_Layout.type, splineOrder), sink } });
    m_Coefficients = made;
    m_Key = key;
  }

  Coefficients & held = *m_Coefficients;
  const auto     findOnHost = [&held] {
    if (!held.onHost)
    {
      held.onHost.reset(static_cast<char *>(held.onDevice->MoveOut()));
    }
    return held.onHost.get();
  };
  const auto findOnDevice = [&held] { return held.onDevice ? held.onDevice->Use() : Volume(); };
  return { m_Layout, m_Layout.region, findOnDevice, findOnHost, [](const Volume &) {} };
}

void
CoefficientCache::Run(Job &              job,
                      const DataObject & image,
                      const Source &     pixels,
                      unsigned int       splineOrder,
                      const Product &    product)
{
  const ScalarType output = product.sink.layout.type;
  if (!this->Holds(KeyOf(job, image, splineOrder), pixels.wanted))
  {
    this->Clear();
    const Layout input = pixels.buffered.With(pixels.wanted);
    const Layout coefficients = input.With(TypeOfCoefficients(job, input.type, output));
    Passes       passes = DecomposeSpline(input, coefficients.type, splineOrder);
    if (!FitsInOnePiece(job, pixels, { passes, { coefficients, true } }))
    {
      Append(passes, product.passes);
      RunPasses(job, pixels, { { passes, product.sink } });
      return;
    }
  }
  RunPasses(job, this->Get(job, image, pixels, splineOrder, output), { product });
}
} // namespace itk::ocl
