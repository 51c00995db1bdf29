// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_RegisterInputs_h
#define OclImaging_apps_itkocl_RegisterInputs_h

#include "TransformOptions.h"

#include "cli/Flags.h"

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::apps
{
/** What `register` reads for one pair. The flags have elastix's names, as in a batch. */
class RegisterInputs
{
public:
  explicit RegisterInputs(const Flags & flags);

  /** It refers to this object. */
  DenseRequest
  MakeRequest(const DenseOptions & options) const;

  unsigned int
  GetDimension() const
  {
    return m_Dimension;
  }

  io::AnyGrid
  GetGridOf(const io::AnyImage & image) const
  {
    return io::DropFlatAxes(image.GetGrid(), m_Dimension);
  }

  /** Those of one flag, such as -f or -labels. */
  const std::vector<io::AnyImage> &
  GetImages(const std::string & flag) const
  {
    return m_Images.at(flag);
  }

  /** Every file that was read, so that no result replaces one. */
  const io::PathList &
  GetFiles() const
  {
    return m_Files;
  }

private:
  void
  ReadImages(const Flags & flags);

  void
  RequireDimension(const io::AnyImage & image, const std::string & file, const std::string & fixedFile) const;

  std::vector<Coordinates>
  ReadLandmarks(const std::string & file, const io::AnyImage & image);

  unsigned int                                     m_Dimension{};
  std::map<std::string, std::vector<io::AnyImage>> m_Images;
  std::vector<Coordinates>                         m_FixedLandmarks;
  std::vector<Coordinates>                         m_MovingLandmarks;
  OclAnyTransform::Pointer                         m_Initial;
  io::PathList                                     m_Files;
};
} // namespace itk::ocl::apps

#endif
