// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_RegisterSettings_h
#define apps_itkocl_RegisterSettings_h

#include "detail/itkOclDenseRegistration.h"

#include <CLI/App.hpp>

namespace itk::ocl::apps
{
/** What all the pairs of a batch share. */
struct RegisterSettings
{
  DenseOptions Options;
  std::string  Format{ "nii.gz" };

  /** Otherwise a voxel gets the nearest label. */
  bool VotesOnLabels{};
};

/** A line for a record, which changes with any of them. */
std::string
Describe(const RegisterSettings & settings);

/** The value of --format, without a dot. Throws unless it is an extension. */
std::string
ParseFormat(std::string format);

/** The settings as a command line gives them. */
class SettingOptions
{
public:
  /** This must outlive the command. */
  void
  AddTo(CLI::App & command);

  /** Throws for a value that is out of range. */
  RegisterSettings
  Parse() const;

private:
  RegisterSettings m_Settings;
  std::string      m_Model{ "dense" };
  std::string      m_Metric{ "correlation" };
};
} // namespace itk::ocl::apps

#endif
