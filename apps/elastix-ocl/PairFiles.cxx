// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PairFiles.h"

#include "io/ElastixImages.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/TransformFiles.h"

#include "detail/itkOclImageLayout.h"
#include "itkOclDefaultParameterMap.h"

#include <future>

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
} // namespace

ParameterFiles::ParameterFiles(const Flags & flags)
{
  for (const std::string & name : flags.GetAll("-p"))
  {
    const bool isBuiltIn = (name == "translation" || name == "rigid" || name == "affine" || name == "bspline") &&
                           !std::filesystem::is_regular_file(name);
    Maps.push_back(isBuiltIn ? OclDefaultParameterMap(name) : OclParameterMap::Read(name));
    MapNames.push_back(Quote(name));
  }
}

PairFiles::PairFiles(const ParameterFiles & parameters, const Flags & flags, Log & log)
  : ParameterFiles(parameters)
{
  for (const std::string & name : flags.GetAll("-p"))
  {
    Inputs.emplace_back(name);
  }
  // All are read at once, each in a process of its own.
  std::map<std::string, std::shared_future<AnyImage>> reads;
  for (const char * flag : { "-f", "-m", "-fMask", "-mMask" })
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      if (reads.count(file) == 0)
      {
        reads[file] = std::async(std::launch::async, [file] { return ToScalarImage(ReadImage(file), Quote(file)); });
      }
    }
  }
  const auto readImages = [&](const char * flag, std::vector<AnyImage> & images) {
    for (const std::string & file : flags.GetAll(flag))
    {
      const AnyGrid & grid = images.emplace_back(reads[file].get()).GetGrid();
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
      const PathList files = FilesOfImage(file);
      Inputs.insert(Inputs.end(), files.begin(), files.end());
    }
  };
  readImages("-f", Fixed);
  readImages("-m", Moving);
  readImages("-fMask", FixedMasks);
  readImages("-mMask", MovingMasks);

  for (const auto & [flag, points] : { std::pair("-fp", &FixedPoints), std::pair("-mp", &MovingPoints) })
  {
    if (flags.Has(flag))
    {
      *points = OclPointFile::Read(Inputs.emplace_back(flags.Get(flag)), Dimension);
    }
  }
  if (flags.Has("-t0"))
  {
    const PathList files = FilesOfChain(Initial.emplace(ReadChain(flags.Get("-t0"))));
    Inputs.insert(Inputs.end(), files.begin(), files.end());
    for (const std::string & warning : Initial->GetWarnings())
    {
      log.Warn(warning);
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
           Initial,
           {} };
}
} // namespace itk::ocl::apps
