// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclResidency_h
#define itkOclResidency_h

#include "detail/itkOclDataManager.h"

#include <vector>

/** \file
 * Decides whether an update may leave an image on the device. docs/design.md states the rule. */

namespace itk
{
class DataObject;
}

namespace itk::ocl
{
/** An OclImage or OclVectorImage, without its template arguments. */
class OclImaging_EXPORT DeviceImage
{
public:
  /** Null while the image has a plain container, as it does after Initialize() or a graft of an Image. */
  virtual OclDataManager *
  GetDataManager() const = 0;

  /** Whether no other image, and no caller of SetImportPointer(), expects results in the current buffer. */
  virtual bool
  OwnsPixelsAlone() const = 0;

  /** The image's data manager, after replacing a container that is plain or is not the image's alone. */
  virtual OclDataManager &
  ProvideOwnDataManager() = 0;

protected:
  virtual ~DeviceImage();

  /** Does nothing where the chosen device works on the host's memory. */
  void
  Upload(const Layout & layout, const void * host);
};

/** Downloads the object if it is an image on a device. */
OclImaging_EXPORT void
MoveToHost(const DataObject * object);

/** Like Update(), for a consumer that can read the device. */
OclImaging_EXPORT void
UpdateOnDevice(DataObject & object);

/** One step of the update that the current thread is in. */
class OclImaging_EXPORT UpdateScope
{
public:
  UpdateScope(const UpdateScope &) = delete;
  UpdateScope &
  operator=(const UpdateScope &) = delete;
  virtual ~UpdateScope();

protected:
  UpdateScope();

  UpdateScope * const m_Outer;
};

/** Marks that a consumer which can read the device is about to update these objects, in this order. */
class OclImaging_EXPORT DeviceConsumerScope : public UpdateScope
{
public:
  explicit DeviceConsumerScope(std::vector<DataObject *> objects);

  /** Whether it is the consumer itself that updates the image now, and not a filter further upstream. */
  bool
  Claim(const DataObject & image);

private:
  std::vector<DataObject *> m_Objects;
  std::size_t               m_Next{ 0 };
};

/** The name in release 0.1. */
using DevicePull = DeviceConsumerScope;

/** Marks that an OclImage is being updated. */
class OclImaging_EXPORT ImageRequest : public UpdateScope
{
public:
  explicit ImageRequest(const DataObject & image);

  /** Whether the innermost request is for this output, from a consumer that can read the device. */
  static bool
  AcceptsDevice(const DataObject * output);

  /** For any other consumer, downloads the image and the other outputs of its source. */
  void
  Deliver() const;

private:
  const DataObject & m_Image;
  bool               m_AcceptsDevice;
};
} // namespace itk::ocl

#endif
