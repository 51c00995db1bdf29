// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_PairFiles_h
#define OclImaging_apps_elastix_ocl_PairFiles_h

#include "cli/Flags.h"
#include "cli/Log.h"
#include "io/AnyImage.h"
#include "io/ImageFiles.h"

#include "detail/itkOclRegistrar.h"

namespace itk::ocl::apps
{
/** The files of -p, which also say what device to start. */
struct ParameterFiles
{
  explicit ParameterFiles(const Flags & flags);

  std::vector<OclParameterMap> Maps;
  std::vector<std::string>     MapNames;
};

/** What one registration reads. */
struct PairFiles : ParameterFiles
{
  PairFiles(const ParameterFiles & parameters, const Flags & flags, Log & log);

  /** It refers to the images. */
  RegistrationRequest
  MakeRequest() const;

  unsigned int                     Dimension{};
  std::vector<io::AnyImage>        Fixed;
  std::vector<io::AnyImage>        Moving;
  std::vector<io::AnyImage>        FixedMasks;
  std::vector<io::AnyImage>        MovingMasks;
  OclPointFile                     FixedPoints;
  OclPointFile                     MovingPoints;
  std::optional<OclTransformChain> Initial;
  /** Every file that was read, so that no result replaces one. */
  io::PathList Inputs;
};
} // namespace itk::ocl::apps

#endif
