// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RegisterOutputs.h"

#include "QualityFile.h"

#include "io/AnyTransformix.h"
#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"
#include "pairs/CompletionRecord.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** Pictures and DICOM hold no vectors, but are what a user may want of the warped image. */
std::string
ChooseFieldFormat(const std::filesystem::path & folder, const std::string & format, const AnyGrid & grid)
{
  try
  {
    RequireWritable(folder / ("forward." + format), grid, FormatOf(TransformQuantity::Displacement, grid.size()));
    return format;
  }
  catch (const std::runtime_error &)
  {
    // Any cause but the format shows again.
    RequireWritable(folder / "forward.nii.gz", grid, FormatOf(TransformQuantity::Displacement, grid.size()));
    Warn("the format " + Quote(format) + " cannot hold the displacement fields, so they are written as nii.gz");
    return "nii.gz";
  }
}
} // namespace

RegisterOutputs::RegisterOutputs(const Flags &          flags,
                                 const RegisterInputs & inputs,
                                 const std::string &    format,
                                 const OtherInputs &    otherInputs)
  : Folder(flags.Get("-out"))
  , m_Inputs(inputs.GetFiles())
{
  for (const auto & input : otherInputs)
  {
    m_Inputs.push_back(input.first);
  }
  const AnyGrid grid = inputs.GetGridOf(inputs.GetImages("-f").front());
  const auto    nameEach = [&](const std::string & stem, const char * flag) {
    std::vector<std::string> names;
    for (const AnyImage & image : inputs.GetImages(flag))
    {
      names.push_back(fmt::format("{}{}.{}", stem, names.empty() ? "" : std::to_string(names.size()), format));
      RequireWritable(Folder.GetPath() / names.back(), grid, image.GetPixelFormat());
      Folder.RequireReplaceable(names.back(), m_Inputs);
    }
    return names;
  };
  WarpedNames = nameEach("warped", "-m");
  LabelNames = nameEach("labels", "-labels");
  const std::string fieldFormat = ChooseFieldFormat(Folder.GetPath(), format, grid);
  ForwardName = "forward." + fieldFormat;
  InverseName = "inverse." + fieldFormat;
  for (const char * name : { ForwardName.c_str(), InverseName.c_str(), AffineName, ReportName, QualityName })
  {
    Folder.RequireReplaceable(name, m_Inputs);
  }
}

PathList
RegisterOutputs::Commit()
{
  // No file of another run may pass for one of this.
  for (const std::filesystem::path & name : ReadResultNames(Folder.GetPath() / QualityName))
  {
    Folder.RemoveOnCommit(name);
  }
  if (!CompletionRecord::ListAllFiles(Folder.GetPath()).empty())
  {
    Folder.RemoveOnCommit(CompletionRecord::Name);
  }
  return Folder.Commit(m_Inputs);
}
} // namespace itk::ocl::apps
