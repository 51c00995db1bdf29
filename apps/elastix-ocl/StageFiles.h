// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_StageFiles_h
#define OclImaging_apps_elastix_ocl_StageFiles_h

#include "PairFiles.h"
#include "ResultFolder.h"

#include "io/ElastixImages.h"

namespace itk::ocl::apps
{
/** Such as "TransformParameters.1.txt". */
std::string
NameTransformFile(const ParameterFiles & parameters, std::size_t stage);

std::string
NameIterationFile(std::size_t stage, unsigned int level);

/** The whole transform after the stages that have ended, and after `current` if that is given. */
OclTransformChain
MakeChain(const Registrar & registrar, const std::optional<OclParameterMap> & current = {});

/** Adds the files of one stage to a folder, under elastix's names. */
class StageFiles
{
public:
  /** Throws if a key about the files is unusable, or if a file could not be written or would replace an input. */
  StageFiles(const PairFiles & pair, ResultFolder & folder, std::size_t stage, const std::string & initialName);

  void
  AddIteration(const Registrar & registrar);

  void
  AddLevel(const Registrar & registrar, const std::string & iterationTable);

  void
  Finish(const Registrar & registrar);

private:
  /** Such as "result.1.R2.mhd". */
  std::string
  NameOf(const std::string & stem, const std::string & extension, std::optional<unsigned int> level = {}) const;
  bool
  Asks(const char * key, bool fallback, unsigned int level = 0) const;
  std::string
  FormatTransform(OclParameterMap map) const;

  void
  AddResult(const std::string & name, const OclTransformChain & chain);
  void
  AddItkTransform(const std::string & name, OclAnyTransform::Pointer transform);

  const PairFiles &       m_Pair;
  const OclParameterMap & m_Parameters;
  std::size_t             m_Stage;
  io::ResultSettings      m_Result;
  std::string             m_ItkExtension; ///< Empty if no ITK transform is written.
  std::string             m_Extension;    ///< Of the transform files.
  std::string             m_InitialName;  ///< Empty if the stage starts from no transform.
  io::OutputFolder &      m_Folder;
};
} // namespace itk::ocl::apps

#endif
