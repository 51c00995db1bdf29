// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclCoefficientCache.h"

namespace itk::ocl
{
const Volume &
CoefficientCache::Get(Job &                           job,
                      const DataObject &              image,
                      unsigned int                    splineOrder,
                      ScalarType                      output,
                      const std::function<Volume()> & read)
{
  const decltype(m_Key) key(image.GetMTime(), image.GetUpdateMTime(), splineOrder, &job.GetDevice());
  if (!m_Coefficients.buffer || key != m_Key)
  {
    this->Clear();
    Volume coefficients = MakeCoefficients(job, read(), splineOrder, output);
    // A failure in the queue must not leave wrong coefficients behind.
    job.Wait();
    m_Coefficients = std::move(coefficients);
    m_Key = key;
  }
  return m_Coefficients;
}
} // namespace itk::ocl
