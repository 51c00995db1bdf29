// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformTask.h"

#include "Reach.h"

#include "elastix/files/TextFile.h"
#include "io/HostMemory.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/WriteImage.h"

#include <set>

namespace itk::ocl::apps
{
using namespace io;

namespace fs = std::filesystem;

bool
TransformTask::WantsTransformFile() const
{
  return std::set<std::string>{ ".h5", ".hdf5", ".mat", ".tfm", ".txt" }.count(elx::ExtensionOf(Output)) != 0;
}

void
TransformTask::WriteTransformFile(const OclAnyTransform & result) const
{
  OutputFolder   folder(Output.parent_path());
  const fs::path name = Output.filename();
  // The writer keeps .txt for elastix's files, but ITK reads its own text under either extension.
  const fs::path written = elx::ExtensionOf(name) == ".txt" ? fs::path(name).replace_extension(".tfm") : name;
  WriteItkTransform(result, folder, written);
  fs::rename(folder.GetTemporaryPath() / written, folder.GetTemporaryPath() / name);
  folder.Commit(Inputs);
}

void
TransformTask::RequireWritableImage(const fs::path & file, const AnyGrid & grid, const PixelFormat & format) const
{
  RequireWritable(file, grid, format);
  if (file.has_filename())
  {
    OutputFolder(file.parent_path()).RequireReplaceable(file.filename(), Inputs);
  }
}

AnyGrid
TransformTask::PlanOutput(TransformQuantity quantity) const
{
  AnyGrid grid = Grids.Fixed.empty() ? Reach(*Transform).FindFieldGrid() : Grids.Fixed;
  if (grid.empty())
  {
    throw std::runtime_error("nothing gives the grid of " + Quote(Output) + "; give the fixed image as --reference");
  }
  const PixelFormat format = FormatOf(quantity, GetDimension());
  RequireWritableImage(Output, grid, format);
  // The file is read back.
  RequireHostMemory(2 * CountBytes(grid, format), DescribePixels(grid, format));
  return grid;
}
} // namespace itk::ocl::apps
