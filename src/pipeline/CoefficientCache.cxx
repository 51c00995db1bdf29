// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclCoefficientCache.h"

#include "detail/itkOclIntermediate.h"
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
  return m_Coefficients && key == m_Key && region == m_Coefficients->wanted;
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
    const Layout input = WantedOf(pixels);
    m_Coefficients =
      MakeIntermediate(job, pixels, DecomposeSpline(input, TypeOfCoefficients(job, input.type, output), splineOrder));
    m_Key = key;
  }
  return *m_Coefficients;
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
    const Layout input = WantedOf(pixels);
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
