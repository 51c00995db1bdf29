// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclMultiResolutionPyramidImageFilter_h
#define itkOclMultiResolutionPyramidImageFilter_h

#include "itkOclPyramidImageFilterBase.h"

namespace itk
{
/** \class OclMultiResolutionPyramidImageFilter
 * \brief MultiResolutionPyramidImageFilter on an OpenCL device.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclMultiResolutionPyramidImageFilter
  : public OclPyramidImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclMultiResolutionPyramidImageFilter);

  using Self = OclMultiResolutionPyramidImageFilter;
  using Superclass = OclPyramidImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclMultiResolutionPyramidImageFilter, OclPyramidImageFilterBase);

protected:
  OclMultiResolutionPyramidImageFilter() = default;
  ~OclMultiResolutionPyramidImageFilter() override = default;
};
} // namespace itk

#endif
