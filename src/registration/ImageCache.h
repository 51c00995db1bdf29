// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_ImageCache_h
#define OclImaging_registration_ImageCache_h

#include "detail/itkOclRegistrationImage.h"
#include "itkOclPass.h"
#include "runtime/EvictableVolume.h"

#include <map>

namespace itk::ocl::reg
{
/** Gives passes the pixels of a registration's images. Resident images are read where they are. Others are uploaded
 * once for all stages, unless the pool needs their memory meanwhile. */
class ImageCache
{
public:
  explicit ImageCache(Job & job)
    : m_Job(job)
  {}

  Job &
  GetJob() const
  {
    return m_Job;
  }

  Source
  SourceOf(const RegistrationImage & image);

  /** The result of the passes or, without any, the image itself. */
  Volume
  Make(const RegistrationImage & image, const Passes & passes);

  /** The same on the host. Without passes, the result does not own the pixels. */
  std::shared_ptr<const void>
  MakeOnHost(const RegistrationImage & image, const Passes & passes);

  /** Passes that must come before any others that read the image's values. At first there are none. */
  Passes &
  FirstPassesOf(const RegistrationImage & image)
  {
    return m_FirstPasses[&image];
  }

private:
  /** The volume has no buffer unless the image is resident on this device, or has a copy there. */
  Volume
  Find(const RegistrationImage & image) const;

  Volume
  Upload(const RegistrationImage & image);

  Job & m_Job;
  /** By their pixels on the host, since one image may have several roles. */
  std::map<const void *, std::shared_ptr<EvictableVolume>> m_Copies;
  std::map<const RegistrationImage *, Passes>              m_FirstPasses;
};

/** The volume is downloaded only if the passes that read it must run in blocks. */
Source
SourceOf(Job & job, const Volume & volume);

Source
SourceOf(const Layout & layout, const std::shared_ptr<const void> & hostPixels);
} // namespace itk::ocl::reg

#endif
