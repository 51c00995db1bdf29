// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_ImageStore_h
#define OclImaging_registration_ImageStore_h

#include "itkOclPass.h"
#include "registration/Inputs.h"

#include <map>

namespace itk::ocl::reg
{
/** Makes volumes from the images on the host, and may keep those images on the device, for all stages. */
class ImageStore
{
public:
  explicit ImageStore(Job & job)
    : m_Job(job)
  {}

  Job &
  GetJob() const
  {
    return m_Job;
  }

  /** If not, each volume costs an upload. */
  void
  SetKeepsImages(bool keeps);

  /** Without passes, the image itself. */
  Volume
  Make(const InputImage & image, const Passes & passes);

private:
  Job &                          m_Job;
  bool                           m_KeepsImages{};
  std::map<const void *, Volume> m_Kept;
};
} // namespace itk::ocl::reg

#endif
