// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_StageFiles_h
#define OclImaging_apps_elastix_ocl_StageFiles_h

#include "PairFiles.h"

#include "io/ElastixImages.h"
#include "io/OutputFolder.h"

namespace itk::ocl::apps
{
/** The files of one stage, under elastix's names. They appear together, in Finish(). */
class StageFiles
{
public:
  /** Throws if a key about the files is unusable, or if a file could not be written or would replace an input. */
  StageFiles(const PairFiles & pair, const std::filesystem::path & folder, std::size_t stage, Log & log);

  void
  AddIteration(const Registrar & registrar);

  void
  AddLevel(const Registrar & registrar, const std::string & iterationTable);

  /** Returns the names of the files. */
  io::PathList
  Finish(const Registrar & registrar);

private:
  /** Such as "result.1.R2.mhd". */
  std::string
  NameOf(const std::string & stem, const std::string & extension, std::optional<unsigned int> level = {}) const;
  bool
  Asks(const char * key, bool fallback, unsigned int level = 0) const;

  void
  AddTransform(const std::string & name, OclParameterMap map);
  void
  AddResult(const std::string & name, const OclTransformChain & chain);
  void
  AddItkTransform(const std::string & name, OclAnyTransform::Pointer transform);
  OclTransformChain
  MakeChain(std::vector<OclParameterMap> maps) const;

  const PairFiles &       m_Pair;
  const OclParameterMap & m_Parameters;
  std::size_t             m_Stage;
  Log &                   m_Log;
  io::ResultSettings      m_Result;
  std::string             m_ItkExtension; ///< Empty if no ITK transform is written.
  std::string             m_Extension;    ///< Of the transform files.
  std::string             m_InitialName;
  io::OutputFolder        m_Folder;
};
} // namespace itk::ocl::apps

#endif
