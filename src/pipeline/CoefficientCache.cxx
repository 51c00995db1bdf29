// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclCoefficientCache.h"

#include "detail/itkOclImageDataManager.h"
#include "detail/itkOclResampleOps.h"
#include "detail/itkOclSplineOps.h"

namespace itk::ocl
{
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
  using Bytes = OclImageDataManager<char>;
  if (const Key key = KeyOf(job, image, splineOrder); !this->Holds(key, pixels.wanted))
  {
    this->Clear();
    const Layout input = pixels.buffered.With(pixels.wanted);
    m_Layout = input.With(TypeOfCoefficients(job, input.type, output));
    const auto made = Bytes::New();
    const auto allocateOnHost = [&] {
      made->Reserve(m_Layout.Bytes());
      return made->GetBufferPointer();
    };
    const Sink sink{ m_Layout, true, allocateOnHost, [&](const Volume & result) { made->SetDeviceVolume(result); } };
    RunPasses(job, pixels, { { DecomposeSpline(input, m_Layout.type, splineOrder), sink } });
    m_Coefficients = made;
    m_Key = key;
  }

  auto &     coefficients = dynamic_cast<Bytes &>(*m_Coefficients);
  const auto findOnHost = [&coefficients] {
    coefficients.MoveToHost();
    return coefficients.GetBufferPointer();
  };
  return { m_Layout,
           m_Layout.region,
           [&coefficients] { return coefficients.GetDeviceVolume(); },
           findOnHost,
           [](const Volume &) {} };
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
