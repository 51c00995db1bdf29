// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_RegisterOutputs_h
#define OclImaging_apps_itkocl_RegisterOutputs_h

#include "RegisterInputs.h"

#include "io/OutputFolder.h"
#include "pairs/InputFiles.h"

namespace itk::ocl::apps
{
/** The files that `register` writes for one pair. They appear together in Commit(), and until then the folder is as it
 * was. */
class RegisterOutputs
{
public:
  static constexpr const char * AffineName = "affine.mat";
  static constexpr const char * ReportName = "report.png";
  static constexpr const char * QualityName = "quality.json";

  /** Throws if a file could not be written, or would replace an input. `format` is an extension without its dot. */
  RegisterOutputs(const Flags &          flags,
                  const RegisterInputs & inputs,
                  const std::string &    format,
                  const OtherInputs &    otherInputs);

  /** Takes the place of an earlier run's files. Returns the names of the new ones. */
  io::PathList
  Commit();

  io::OutputFolder Folder;

  /** One for each moving image, and one for each image of labels. */
  std::vector<std::string> WarpedNames;
  std::vector<std::string> LabelNames;
  std::string              ForwardName;
  std::string              InverseName;

private:
  io::PathList m_Inputs;
};
} // namespace itk::ocl::apps

#endif
