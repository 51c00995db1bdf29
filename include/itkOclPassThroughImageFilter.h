// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclPassThroughImageFilter_h
#define itkOclPassThroughImageFilter_h

#include "itkOclImageToImageFilter.h"

namespace itk
{
/** \class OclPassThroughImageFilter
 * \brief The base of filters that measure their inputs, and whose output is just the first of them.
 *
 * \ingroup OclImaging
 */
template <typename TImage, typename TParent>
class ITK_TEMPLATE_EXPORT OclPassThroughImageFilter : public OclImageToImageFilter<TImage, TImage, TParent>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclPassThroughImageFilter);

  using Superclass = OclImageToImageFilter<TImage, TImage, TParent>;

  /** The caller wants the measures, so an input that is on the device stays there. */
  void
  Update() override
  {
    ocl::UpdateOnDevice(*this->GetOutput());
  }

protected:
  OclPassThroughImageFilter() = default;
  ~OclPassThroughImageFilter() override = default;

  void
  PassInputThrough()
  {
    this->GraftOutput(const_cast<TImage *>(this->GetInput()));
  }
};
} // namespace itk

#endif
