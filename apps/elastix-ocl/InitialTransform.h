// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_InitialTransform_h
#define OclImaging_apps_elastix_ocl_InitialTransform_h

#include "ResultFolder.h"

#include "io/TransformReader.h"

#include "detail/itkOclRegistrar.h"

namespace itk::ocl::apps
{
/** The transform of -t0: a chain of elastix, or a file of another tool. */
class InitialTransform
{
public:
  /** `convention` is the value of -convention, or empty. */
  InitialTransform(const std::filesystem::path & file, const std::string & convention, const io::ImageGrids & grids);

  /** Whether the constructor may need the grids. */
  static bool
  DependsOnImages(const std::filesystem::path & file);

  const io::PathList &
  GetFiles() const
  {
    return m_Files;
  }

  std::size_t
  CountStages() const;

  bool
  IsSeries() const;

  /** Throws unless such images can start from it. The registrar would blame the copy that Store() makes. */
  void
  RequireSuitable(const io::AnyGrid & fixed, bool isSeries) const;

  /** Writes it into the folder as a chain that names nothing outside, and that transformix 5.0 can read if any could.
   * Returns that chain, whose files last until the folder's commit. */
  OclTransformChain
  Store(ResultFolder & folder, const RegistrationRequest & request) const;

private:
  std::filesystem::path        m_File;
  unsigned int                 m_Dimension{};
  io::TransformReader          m_Reader;
  std::vector<OclParameterMap> m_Maps;
  OclAnyTransform::Pointer     m_Transform; ///< Only if there are no maps.
  io::PathList                 m_Files;
};
} // namespace itk::ocl::apps

#endif
