// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "InverseField.h"
#include "Reach.h"
#include "TransformTask.h"
#include "Voxels.h"

#include "elastix/files/AffineMap.h"
#include "io/Messages.h"
#include "io/Warnings.h"
#include "io/WriteImage.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

void
WriteExactInverse(const TransformTask & task, const fs::path & errorFile)
{
  const auto linear = FindLinearMap(*task.Transform);
  if (!linear)
  {
    throw std::runtime_error("cannot write " + Quote(task.Output) +
                             ": the transform deforms, so its inverse is a displacement field; give an image's name, "
                             "such as inverse.nii.gz, and the moving image as --reference");
  }
  if (!errorFile.empty())
  {
    throw std::runtime_error("the inverse of a linear transform is exact, and has no image of errors; drop --error");
  }
  const unsigned int dimension = task.GetDimension();
  task.WriteTransformFile(*elx::MakeAffineTransform(InvertLinearMap(*linear, dimension), dimension));
}

/** Writes both images, or neither. */
void
WriteImages(const InverseField & inverse, const TransformTask & task, const fs::path & errorFile)
{
  OutputFolder folder(task.Output.parent_path());
  WriteImage(inverse.Vectors, folder, task.Output.filename());
  if (!errorFile.empty())
  {
    folder.RequireReplaceable(task.Inputs);
    WriteImage(inverse.Errors, errorFile, task.Inputs);
  }
  folder.Commit(task.Inputs);
}

void
Report(const InverseField & inverse, const AnyGrid & grid, bool hasErrorFile)
{
  const Voxels   voxels(grid);
  const auto     dimension = static_cast<unsigned int>(grid.size());
  const Places & inverted = inverse.Inverted;
  fmt::print("{} of {} voxels have an inverse", inverted.Count, voxels.Count());
  if (inverted.Count != 0)
  {
    fmt::print(", with a mean error of {:.2g} voxel and a largest of {:.2g}",
               inverted.Sum / static_cast<double>(inverted.Count) / voxels.GetUnit(),
               inverted.Largest / voxels.GetUnit());
  }
  fmt::print("\n");

  const auto warn = [&](const Places & places, const std::string & cause, const char * consequence) {
    if (places.Count != 0)
    {
      Warn(fmt::format("{}, within {}; {}, and the error is up to {:.3g} ({:.3g} voxels), at {}{}",
                       cause,
                       places.DescribeBox(dimension),
                       consequence,
                       places.Largest,
                       places.Largest / voxels.GetUnit(),
                       FormatPoint(places.WorstPoint, dimension),
                       hasErrorFile ? "" : "; --error writes an image of it"));
    }
  };
  warn(inverse.Folded, "the transform folds", "the inverse there is one of several points");
  warn(
    inverse.Missed, fmt::format("no inverse was found for {} voxels", inverse.Missed.Count), "they get the best point");
  warn(inverse.Unreached,
       fmt::format("{} voxels lie beyond the transform's reach", inverse.Unreached.Count),
       "the inverse goes on smoothly there");
}
} // namespace

void
RunInvert(const TransformTask & task, const fs::path & errorFile)
{
  if (task.WantsTransformFile())
  {
    WriteExactInverse(task, errorFile);
    return;
  }
  const AnyGrid & grid = task.Grids.Moving;
  if (grid.empty())
  {
    throw std::runtime_error("nothing gives the grid of " + Quote(task.Output) +
                             "; give the moving image as --reference");
  }
  task.RequireWritableImage(task.Output, grid, FormatOf(TransformQuantity::Displacement, task.GetDimension()));
  if (!errorFile.empty())
  {
    task.RequireWritableImage(errorFile, grid, { ScalarType::Float32 });
    if (fs::weakly_canonical(fs::absolute(errorFile)) == fs::weakly_canonical(fs::absolute(task.Output)))
    {
      throw std::runtime_error("--error names the file of the inverse, " + Quote(errorFile) + "; give it another name");
    }
  }
  const InverseField inverse = ComputeInverseField(*task.Transform, grid);
  WriteImages(inverse, task, errorFile);
  Report(inverse, grid, !errorFile.empty());
}
} // namespace itk::ocl::apps
