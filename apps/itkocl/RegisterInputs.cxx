// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RegisterInputs.h"

#include "Reach.h"

#include "io/ElastixImages.h"
#include "io/Frames.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "pairs/DescribeImage.h"
#include "pairs/InParallel.h"

#include "itkOclPointFile.h"

namespace itk::ocl::apps
{
using namespace io;

RegisterInputs::RegisterInputs(const Flags & flags)
{
  this->ReadImages(flags);
  const AnyImage & fixed = this->GetImages("-f").front();
  const AnyImage & moving = this->GetImages("-m").front();
  if (flags.Has("-fp") || flags.Has("-mp"))
  {
    flags.Require("-fp");
    flags.Require("-mp");
    m_FixedLandmarks = this->ReadLandmarks(flags.Get("-fp"), fixed);
    m_MovingLandmarks = this->ReadLandmarks(flags.Get("-mp"), moving);
  }

  const Transforms initial = TransformOptions(flags.GetAll("-t0"), flags.Get("-convention"))
                               .Read({ this->GetGridOf(fixed), this->GetGridOf(moving) });
  m_Initial = initial.Composed;
  m_Files.insert(m_Files.end(), initial.Files.begin(), initial.Files.end());
  if (m_Initial && m_Initial->GetInputSpaceDimension() != m_Dimension)
  {
    throw std::runtime_error(Quote(flags.Get("-t0")) + " is not a " + std::to_string(m_Dimension) +
                             "D transform; give one for these images, or leave out --initial");
  }
  if (flags.Has("-batch"))
  {
    m_Files.emplace_back(flags.Get("-batch"));
  }
}

void
RegisterInputs::ReadImages(const Flags & flags)
{
  const auto                                  imageFlags = { "-f", "-m", "-fMask", "-mMask", "-labels" };
  std::map<std::string, InParallel<AnyImage>> reads;
  for (const char * flag : imageFlags)
  {
    for (const std::string & file : flags.GetAll(flag))
    {
      reads.try_emplace(file, [file] { return ReadImage(file); });
    }
  }
  m_Dimension = DropFlatAxes(reads.at(flags.Get("-f")).Get().GetGrid(), 2).size();
  for (const std::string flag : imageFlags)
  {
    const bool              isMask = flag == "-fMask" || flag == "-mMask";
    std::vector<AnyImage> & images = m_Images[flag];
    for (const std::string & file : flags.GetAll(flag))
    {
      const AnyImage & image = reads.at(file).Get();
      this->RequireDimension(image, file, flags.Get("-f"));
      images.push_back(isMask ? ToScalarImage(image, Quote(file)) : image);
      const PathList files = FilesOfImage(file);
      m_Files.insert(m_Files.end(), files.begin(), files.end());
    }
    if (isMask && images.size() > 1)
    {
      throw std::runtime_error("there are several masks for one side; give one, which serves all its channels");
    }
  }
}

void
RegisterInputs::RequireDimension(const AnyImage & image, const std::string & file, const std::string & fixedFile) const
{
  const AnyGrid     grid = DropFlatAxes(image.GetGrid(), 2);
  const std::string found = Quote(file) + " has " + FormatSize(image.GetGrid()) + " pixels";
  if (grid.size() < 2 || grid.size() > 3)
  {
    throw std::runtime_error(found + "; give a 2D or 3D image" +
                             (CountFrames(grid) > 1 ? ", such as one of its frames" : ""));
  }
  if (grid.size() != m_Dimension)
  {
    RequireWholeSeries(grid.size() == 2 ? file : fixedFile);
    throw std::runtime_error(found + ", but " + Quote(fixedFile) + " is " + std::to_string(m_Dimension) +
                             "D; give images that are all 2D or all 3D");
  }
  if (grid.size() == 2 &&
      std::abs(grid[0].Direction[0] * grid[1].Direction[1] - grid[0].Direction[1] * grid[1].Direction[0]) < 0.1)
  {
    throw std::runtime_error(
      Quote(file) + " is one slice that stands upright in space; save it as a 2D image, or give the whole volume");
  }
}

std::vector<Coordinates>
RegisterInputs::ReadLandmarks(const std::string & file, const AnyImage & image)
{
  const OclPointFile given = OclPointFile::Read(m_Files.emplace_back(file), m_Dimension);
  const Affine toPoint = given.AreIndices ? DescribeGrid(this->GetGridOf(image)).indexToPoint : Affine::Identity();
  std::vector<Coordinates> points;
  for (const std::vector<double> & numbers : given.Points)
  {
    Coordinates point{};
    std::copy(numbers.begin(), numbers.end(), point.begin());
    points.push_back(toPoint(point));
  }
  return points;
}

DenseRequest
RegisterInputs::MakeRequest(const DenseOptions & options) const
{
  DenseRequest request;
  for (const auto & [flag, images] : { std::pair("-f", &request.fixed), std::pair("-m", &request.moving) })
  {
    for (const AnyImage & image : this->GetImages(flag))
    {
      images->push_back(DescribeImage(image, m_Dimension));
    }
  }
  for (const auto & [flag, mask] :
       { std::pair("-fMask", &request.fixedMask), std::pair("-mMask", &request.movingMask) })
  {
    for (const AnyImage & image : this->GetImages(flag))
    {
      *mask = DescribeImage(image, m_Dimension);
    }
  }
  request.fixedLandmarks = m_FixedLandmarks;
  request.movingLandmarks = m_MovingLandmarks;
  if (m_Initial)
  {
    request.initialTransform = Describe(*m_Initial);
  }
  request.options = options;
  return request;
}
} // namespace itk::ocl::apps
