// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_PairFiles_h
#define OclImaging_apps_elastix_ocl_PairFiles_h

#include "command/Flags.h"
#include "command/Log.h"
#include "common/AnyImage.h"
#include "common/ImageFiles.h"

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
  std::vector<AnyImage>            Fixed;
  std::vector<AnyImage>            Moving;
  std::vector<AnyImage>            FixedMasks;
  std::vector<AnyImage>            MovingMasks;
  OclPointFile                     FixedPoints;
  OclPointFile                     MovingPoints;
  std::optional<OclTransformChain> Initial;
  /** Every file that was read, so that no result replaces one. */
  PathList Inputs;
};
} // namespace itk::ocl::apps

#endif
