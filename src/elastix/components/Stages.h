// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_Stages_h
#define src_elastix_Stages_h

#include "elastix/files/ItkTransforms.h"
#include "itkOclParameterMap.h"
#include "itkOclTransformFile.h"

namespace itk::ocl::elx
{
/** What the stages of one chain share. */
struct StageContext
{
  const OclFileReaders &               Readers;
  bool                                 UsesDirectionCosines;
  std::vector<std::filesystem::path> & Files;
  std::vector<std::string> &           Warnings;

  /** If given, these take the place of the map's. */
  const Numbers * Parameters{};
};

/** From the map, or from the binary file that it names. */
Numbers
ReadTransformParameters(const OclParameterMap & map, const StageContext & context);

/** The transform of one map, without its initial transform. */
OclAnyTransform::Pointer
BuildStage(const OclParameterMap & map, const StageContext & context);

/** The key that names the file with this stage's data, or null if the map holds the data itself. */
OclImagingElastix_EXPORT const char *
FindDataFileKey(const OclParameterMap & map);
} // namespace itk::ocl::elx

#endif
