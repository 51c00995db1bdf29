// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/SingleFrame.h"

#include "io/Frames.h"
#include "io/Messages.h"
#include "io/formats/nifti/NiftiHeader.h"

namespace itk::ocl::io
{
namespace
{
/** A NIfTI file with components has five axes, whether or not time is among them. */
bool
IsNiftiWithTime(const std::filesystem::path & file)
{
  const std::optional<NiftiFiles> files = FindNiftiFiles(file);
  return files && HasNiftiHeader(files->Header) && ReadNiftiHeader(*files)->ndim == TimeAxis + 1;
}
} // namespace

void
RefuseSingleFrame(const std::filesystem::path & file, const AnyGrid & grid, const std::string & cure)
{
  if (CountFrames(grid) == 1 && (grid.size() > TimeAxis || IsNiftiWithTime(file)))
  {
    throw std::runtime_error(Quote(file) + " is one frame of " + FormatSize(FrameGridOf(grid)) +
                             " pixels; give a series of several or, if its slices are the frames, " + cure);
  }
}
} // namespace itk::ocl::io
