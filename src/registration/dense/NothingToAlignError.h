// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_NothingToAlignError_h
#define OclImaging_registration_dense_NothingToAlignError_h

#include "OclImagingExport.h"

#include "itkMacro.h"

namespace itk::ocl::dense
{
/** The request is sound, but an image is blank, or the two have no detail where they overlap. */
class OclImaging_EXPORT NothingToAlignError : public ExceptionObject
{
public:
  explicit NothingToAlignError(const std::string & causeAndCure)
    : ExceptionObject("OclImaging", 0, causeAndCure, "")
  {}
};
} // namespace itk::ocl::dense

#endif
