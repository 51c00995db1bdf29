// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclCoefficientCache.h"

#include "itkOclImageDataManager.h"
#include "itkOclResampleOps.h"
#include "itkOclSplineOps.h"

namespace itk::ocl
{
Source
CoefficientCache::Get(Job &              job,
                      const DataObject & image,
                      const Source &     pixels,
                      unsigned int       splineOrder,
                      ScalarType         output)
{
  using Bytes = OclImageDataManager<char>;
  const decltype(m_Key) key(image.GetMTime(), image.GetUpdateMTime(), splineOrder, &job.GetDevice());
  if (!m_Coefficients || key != m_Key || m_Layout.region != pixels.wanted)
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
} // namespace itk::ocl
