// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_PairFiles_h
#define OclImaging_apps_elastix_ocl_PairFiles_h

#include "command/Flags.h"
#include "command/Log.h"
#include "common/AnyImage.h"
#include "common/ImageFiles.h"

#include "itkOclRegistrar.h"

namespace itk::ocl::apps
{
/** What one registration reads. */
struct PairFiles
{
  /** The parameter files alone, which say what device to start. */
  void
  ReadMaps(const Flags & flags);

  void
  ReadRest(const Flags & flags, Log & log);

  /** It refers to the images. */
  RegistrationRequest
  MakeRequest() const;

  std::vector<OclParameterMap>     Maps;
  std::vector<std::string>         MapNames;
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
