// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclOverrides_h
#define itkOclOverrides_h

#include "detail/itkOclListedOverrides.h"
#include "itkOclFactories.h"

/** \file
 * Overrides for the types that OclFactories::Register() does not cover. OclFactories::Unregister() removes them. */

namespace itk
{
/** Makes New() on the stock filter that TOclFilter derives from return TOclFilter. \ingroup OclImaging */
template <typename TOclFilter>
void
RegisterOclOverride(OclObjectFactory & factory = OclObjectFactory::GetRegistered())
{
  ocl::Override<TOclFilter>::AddTo(factory);
}

/** Overrides the cast, shrink, resample and recursive Gaussian filters from TInputImage to TOutputImage. For scalar
 * pixels, also the other smoothing, pyramid, masking and statistics filters. The mask is of unsigned char or like the
 * input. \ingroup OclImaging */
template <typename TInputImage, typename TOutputImage = TInputImage>
void
RegisterOclOverrides(OclObjectFactory & factory = OclObjectFactory::GetRegistered())
{
  ocl::AddListedOverrides<TInputImage, TOutputImage>(factory);
}
} // namespace itk

#endif
