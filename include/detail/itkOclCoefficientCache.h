// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclCoefficientCache_h
#define itkOclCoefficientCache_h

#include "itkOclPass.h"

#include "itkDataObject.h"

#include <optional>
#include <tuple>

namespace itk::ocl
{
/** Keeps an image's B-spline coefficients while the image is unchanged: on the device, as long as there is room. */
class OclImaging_EXPORT CoefficientCache
{
public:
  /** The coefficients of the pixels' wanted region, for an output of the given type. It reads the pixels only if it
   * must compute them. */
  Source
  Get(Job & job, const DataObject & image, const Source & pixels, unsigned int splineOrder, ScalarType output);

  /** Makes a product whose passes read the coefficients. If there is no room to compute them in one piece, each block
   * computes its own, which spares them a trip to the host and back, and none are kept. */
  void
  Run(Job & job, const DataObject & image, const Source & pixels, unsigned int splineOrder, const Product & product);

  void
  Clear()
  {
    m_Coefficients.reset();
  }

private:
  /** No two changes share a time, so the times also tell images apart. */
  using Key = std::tuple<ModifiedTimeType, ModifiedTimeType, unsigned int, const Device *>;

  static Key
  KeyOf(const Job & job, const DataObject & image, unsigned int splineOrder);

  bool
  Holds(const Key & key, const Region & region) const;

  Key                   m_Key;
  std::optional<Source> m_Coefficients;
};
} // namespace itk::ocl

#endif
