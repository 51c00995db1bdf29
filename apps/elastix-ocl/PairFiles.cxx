// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PairFiles.h"

#include "io/ElastixImages.h"
#include "io/Messages.h"
#include "io/OutsidePoints.h"
#include "io/ReadImage.h"
#include "io/SingleFrame.h"
#include "io/SingleSlice.h"
#include "pairs/DescribeImage.h"
#include "pairs/InParallel.h"
#include "pairs/InputFiles.h"

#include "detail/itkOclDirectionCosines.h"

#include <algorithm>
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
  described.reserve(images.size());
  for (const AnyImage & image : images)
  {
    described.push_back(DescribeImage(image, std::min<unsigned int>(dimension, image.GetGrid().size())));
  }
  return described;
}

struct ReadResult
{
  AnyImage Whole;
  AnyImage Scalar;
};

ReadResult
ReadAndReduce(const std::string & file)
{
  const AnyImage whole = ReadImage(file);
  return { whole, NameInMemoryError("cannot read " + Quote(file), [&] { return ToScalarImage(whole, Quote(file)); }) };
}
} // namespace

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
  std::map<std::string, InParallel<ReadResult>> reads;
  for (const char * flag : { "-f", "-m", "-fMask", "-mMask" })
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      reads.try_emplace(file, [file] { return ReadAndReduce(file); });
    }
  }
  const std::set<std::string> rigidityNames = Registrar::ListRigidityImages(Maps);
  for (const std::string & file : rigidityNames)
  {
    if (std::error_code unreadable; !std::filesystem::exists(file, unreadable))
    {
      throw std::runtime_error("the rigidity image " + Quote(file) +
                               " that a parameter file names is not found; give its path from the working folder");
    }
    reads.try_emplace(file, [file] { return ReadAndReduce(file); });
  }
  const auto takeImage = [&](const std::string & file, bool isMask = false) {
    const ReadResult & read = reads.at(file).Get();
    const AnyGrid &    grid = read.Scalar.GetGrid();
    if (Dimension == 0)
    {
      // A single slice is a volume, unless the parameters say otherwise.
      Dimension = DropFlatAxes(grid, Maps.front().GetNumber("FixedImageDimension", 3) == 2 ? 2 : 3).size();
      IsSeries =
        Dimension == 4 || (Dimension == 3 && (Registrar::NamesSeries(Maps) || (Initial && Initial->IsSeries())));
    }

    if (IsSeries && !isMask && Dimension == 3 && Maps.front().GetNumber("FixedImageDimension", 0) != 3)
    {
      RefuseSingleFrame(file, grid, "say (FixedImageDimension 3) in the first parameter file");
    }

    // One frame of a mask serves a whole series.
    const std::size_t own = DropFlatAxes(grid, Dimension).size();
    if (Dimension < 2 || Dimension > 4 || (own != Dimension && !(IsSeries && isMask && own + 1 == Dimension)))
    {
      throw std::runtime_error(Quote(file) + " has " + FormatSize(grid) +
                               " pixels; the images and masks must be all 2D, all 3D or all 4D");
    }
    const PathList files = FilesOfImage(file);
    Inputs.insert(Inputs.end(), files.begin(), files.end());
    return WithElastixDirection(read.Scalar, Dimension, Quote(file));
  };
  for (const auto & [flag, images] : { std::pair("-f", &Fixed),
                                       std::pair("-m", &Moving),
                                       std::pair("-fMask", &FixedMasks),
                                       std::pair("-mMask", &MovingMasks) })
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      images->push_back(takeImage(file, images == &FixedMasks || images == &MovingMasks));
    }
  }
  for (const std::string & file : rigidityNames)
  {
    RigidityImages[file] = takeImage(file);
  }

  const std::string moving = Quote(flags.Get("-m"));
  Source.emplace(WithElastixDirection(reads.at(flags.Get("-m")).Get().Whole, Dimension, moving), moving);
  ResultSources = { flags.Get("-m"), flags.Get("-f") };
  if (flags.Has("-t0") && !Initial)
  {
    readInitial({ this->GetFixedGrid(), DropFlatAxes(Moving.front().GetGrid(), Dimension) });
  }
  if (Initial)
  {
    Initial->RequireSuitable(this->GetFixedGrid(), IsSeries);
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
  std::map<std::string, RegistrationImage> rigidityImages;
  for (const auto & [name, image] : RigidityImages)
  {
    rigidityImages[name] = DescribeImage(image, Dimension);
  }
  return { Maps,
           DescribeImages(Fixed, Dimension),
           DescribeImages(Moving, Dimension),
           DescribeImages(FixedMasks, Dimension),
           DescribeImages(MovingMasks, Dimension),
           FixedPoints,
           MovingPoints,
           {},
           {},
           rigidityImages };
}
} // namespace itk::ocl::apps
