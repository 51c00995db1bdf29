// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclException_h
#define itkOclException_h

#include "OclImagingExport.h"
#include "itkMacro.h"

namespace itk
{
/** \class OclUnsupportedError
 * \brief The work cannot run on the device: there is none, it is too small, or a setting has no device form.
 *
 * A filter answers it by running the stock code. It reaches the caller when fall-back is forbidden.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclUnsupportedError : public ExceptionObject
{
public:
  using ExceptionObject::ExceptionObject;
  ~OclUnsupportedError() noexcept override;

  itkTypeMacro(OclUnsupportedError, ExceptionObject);
};

/** \class OclOutOfMemoryError
 * \brief The device's memory, or the budget, ran out.
 *
 * The filters answer it with smaller blocks. It gets further only when the smallest block fails.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclOutOfMemoryError : public OclUnsupportedError
{
public:
  using OclUnsupportedError::OclUnsupportedError;
  ~OclOutOfMemoryError() noexcept override;

  itkTypeMacro(OclOutOfMemoryError, OclUnsupportedError);
};
} // namespace itk

#endif
