// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclCoefficientCache_h
#define itkOclCoefficientCache_h

#include "itkOclResampleOps.h"

#include "itkDataObject.h"

#include <tuple>

namespace itk::ocl
{
/** Keeps an image's B-spline coefficients on the device while the image is unchanged. */
class OclImaging_EXPORT CoefficientCache
{
public:
  /** Calls read() only if it must compute them. */
  const Volume &
  Get(Job &                           job,
      const DataObject &              image,
      unsigned int                    splineOrder,
      ScalarType                      output,
      const std::function<Volume()> & read);

  void
  Clear()
  {
    m_Coefficients = {};
  }

private:
  /** No two changes share a time, so the times also tell images apart. */
  std::tuple<ModifiedTimeType, ModifiedTimeType, unsigned int, const Device *> m_Key;
  Volume                                                                       m_Coefficients;
};
} // namespace itk::ocl

#endif
