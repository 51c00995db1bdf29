// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PairFiles.h"

#include "common/Messages.h"
#include "common/ReadImage.h"
#include "resampling/ElastixResult.h"
#include "resampling/Geometry.h"
#include "resampling/TransformFiles.h"

#include "itkOclDefaultParameterMap.h"
#include "detail/itkOclImageLayout.h"

namespace itk::ocl::apps
{
namespace
{
std::vector<RegistrationImage>
DescribeImages(const std::vector<AnyImage> & images, unsigned int dimension)
{
  // In the order of ComponentType.
  constexpr std::array types{ ScalarType::UInt8,   ScalarType::Int8,   ScalarType::UInt16, ScalarType::Int16,
                              ScalarType::UInt32,  ScalarType::Int32,  ScalarType::UInt64, ScalarType::Int64,
                              ScalarType::Float32, ScalarType::Float64 };

  std::vector<RegistrationImage> described;
  for (const AnyImage & image : images)
  {
    const Grid grid = DropFlatAxes(image.GetGrid(), dimension);
    described.push_back(
      { types[static_cast<std::size_t>(image.GetPixelFormat().Type)],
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
  const auto readImages = [&](const char * flag, std::vector<AnyImage> & images) {
    for (const std::string & file : flags.GetAll(flag))
    {
      const Grid & grid = images.emplace_back(ToScalarImage(ReadImage(file), Quote(file))).GetGrid();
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
