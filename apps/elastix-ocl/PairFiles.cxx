// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PairFiles.h"

#include "io/ElastixImages.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/OutsidePoints.h"
#include "io/ReadImage.h"
#include "io/SingleSlice.h"
#include "io/Warnings.h"

#include "detail/itkOclDirectionCosines.h"
#include "detail/itkOclImageLayout.h"

#include <algorithm>
#include <future>
#include <tuple>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
std::vector<RegistrationImage>
DescribeImages(const std::vector<AnyImage> & images, unsigned int dimension)
{
  std::vector<RegistrationImage> described;
  for (const AnyImage & image : images)
  {
    const AnyGrid grid = DropFlatAxes(image.GetGrid(), dimension);
    described.push_back(
      { image.GetPixelFormat().Type,
        dimension,
        dimension == 2 ? ocl::GridOf(*ImageOnGrid<ImageBase<2>>(grid)) : ocl::GridOf(*ImageOnGrid<ImageBase<3>>(grid)),
        image.GetBuffer() });
  }
  return described;
}

/** An image that another thread has read, which has no log of its own. */
struct ReadResult
{
  AnyImage                 Whole;
  AnyImage                 Scalar;
  std::vector<std::string> Warnings;
};

ReadResult
ReadAndReduce(const std::string & file)
{
  ReadResult         result;
  const WarningScope scope([&result](const std::string & warning) { result.Warnings.push_back(warning); });
  result.Whole = ReadImage(file);
  result.Scalar =
    NameInMemoryError("cannot read " + Quote(file), [&] { return ToScalarImage(result.Whole, Quote(file)); });
  return result;
}
} // namespace

PathList
ListInputFiles(const std::string & flag, const std::filesystem::path & name)
try
{
  return flag == "-t0" ? InitialTransform::ListFiles(name) : FilesOfImage(name);
}
catch (const std::exception &)
{
  // The registration will say what is wrong with it.
  return {};
}

PairFiles::PairFiles(const ParameterFiles & parameters, const Flags & flags, const std::function<void()> & beforeImages)
  : ParameterFiles(parameters)
{
  for (const char * flag : { "-p", "-batch", "-labels" })
  {
    for (const std::string & name : flags.GetAll(flag))
    {
      const PathList files = ListInputFiles(flag, name);
      Inputs.insert(Inputs.end(), files.begin(), files.end());
    }
  }
  const auto readInitial = [&](const ImageGrids & grids) {
    const PathList & files = Initial.emplace(flags.Get("-t0"), flags.Get("-convention"), grids).GetFiles();
    Inputs.insert(Inputs.end(), files.begin(), files.end());
    this->RequireChainWithinLimit(Initial->CountStages(), Quote(flags.Get("-t0")));
  };
  if (!flags.Has("-t0"))
  {
    TransformReader("-convention", flags.Get("-convention")).WarnIfConventionIsUnused();
  }
  else if (!InitialTransform::DependsOnImages(flags.Get("-t0")))
  {
    readInitial({});
  }
  if (beforeImages)
  {
    beforeImages();
  }

  // All are read at once, each in a process of its own.
  std::map<std::string, std::shared_future<ReadResult>> reads;
  for (const char * flag : { "-f", "-m", "-fMask", "-mMask" })
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      if (reads.count(file) == 0)
      {
        reads[file] = std::async(std::launch::async, ReadAndReduce, file);
      }
    }
  }
  const auto readImages = [&](const char * flag, std::vector<AnyImage> & images) {
    for (const std::string & file : flags.GetAll(flag))
    {
      const ReadResult & read = reads[file].get();
      std::for_each(read.Warnings.begin(), read.Warnings.end(), Warn);
      const AnyGrid & grid = read.Scalar.GetGrid();
      if (Dimension == 0)
      {
        // A single slice is a volume, unless the parameters say otherwise.
        Dimension = DropFlatAxes(grid, Maps.front().GetNumber("FixedImageDimension", 3) == 2 ? 2 : 3).size();
      }
      if (Dimension < 2 || Dimension > 3 || DropFlatAxes(grid, Dimension).size() != Dimension)
      {
        throw std::runtime_error(Quote(file) + " has " + FormatSize(grid) +
                                 " pixels; the images and masks must be all 2D or all 3D");
      }
      images.push_back(WithElastixDirection(read.Scalar, Dimension, Quote(file)));
      const PathList files = FilesOfImage(file);
      Inputs.insert(Inputs.end(), files.begin(), files.end());
    }
  };
  readImages("-f", Fixed);
  readImages("-m", Moving);
  readImages("-fMask", FixedMasks);
  readImages("-mMask", MovingMasks);
  const std::string moving = Quote(flags.Get("-m"));
  Source.emplace(WithElastixDirection(reads[flags.Get("-m")].get().Whole, Dimension, moving), moving);
  ResultSources = { flags.Get("-m"), flags.Get("-f") };
  if (flags.Has("-t0") && !Initial)
  {
    readInitial({ this->GetFixedGrid(), DropFlatAxes(Moving.front().GetGrid(), Dimension) });
  }

  for (const auto & [flag, points, images, name] : { std::tuple("-fp", &FixedPoints, &Fixed, "the fixed image"),
                                                     std::tuple("-mp", &MovingPoints, &Moving, "the moving image") })
  {
    if (flags.Has(flag))
    {
      *points = OclPointFile::Read(Inputs.emplace_back(flags.Get(flag)), Dimension);
      GivenPoints given = DescribePoints(*points, flags.Get(flag), PointReading::Lps);
      given.CureForRas = "change the signs of x and y";
      const Grid grid = DescribeImages(*images, Dimension).front().grid;
      const bool usesDirectionCosines = Maps.front().GetBool("UseDirectionCosines", true);
      WarnOfOutsidePoints(given,
                          { name, usesDirectionCosines ? grid : elx::ToWorkingGrid(grid, Dimension), Dimension });
    }
  }
}

RegistrationRequest
PairFiles::MakeRequest() const
{
  return { Maps,
           DescribeImages(Fixed, Dimension),
           DescribeImages(Moving, Dimension),
           DescribeImages(FixedMasks, Dimension),
           DescribeImages(MovingMasks, Dimension),
           FixedPoints,
           MovingPoints,
           {},
           {} };
}
} // namespace itk::ocl::apps
