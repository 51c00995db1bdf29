// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "resampling/TransformFiles.h"

#include "common/ForkServer.h"
#include "common/IsolatedWrite.h"
#include "common/Messages.h"
#include "common/ReadImage.h"
#include "common/ReaderGuard.h"
#include "resampling/Geometry.h"

#include "itkImage.h"

#include <algorithm>
#include <mutex>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

/** HDF5 is not thread-safe. */
std::mutex transformFileMutex;

template <unsigned int VDimension>
DataObject::Pointer
ToField(const AnyImage & image)
{
  const auto field =
    ImageOnGrid<Image<Vector<double, VDimension>, VDimension>>(DropFlatAxes(image.GetGrid(), VDimension));
  field->Allocate();
  double * const    values = field->GetBufferPointer()->GetDataPointer();
  const std::size_t count = image.GetNumberOfPixels() * VDimension;
  ConvertValues(image.GetBuffer(), { image.GetPixelFormat().Type }, values, { ComponentType::Float64 }, count);
  if (!std::all_of(values, values + count, [](double value) { return std::abs(value) <= OclFileLimits::Magnitude; }))
  {
    throw std::range_error("the field holds a displacement that is not a finite number");
  }
  return field.GetPointer();
}

DataObject::Pointer
ToField(const AnyImage & image)
{
  return image.GetPixelFormat().Components == 2 ? ToField<2>(image) : ToField<3>(image);
}

DataObject::Pointer
ReadField(const fs::path & file)
{
  const AnyImage      image = ReadImage(file);
  const PixelFormat & format = image.GetPixelFormat();
  if (format.Components < 2 || format.Components > 3 || format.Kind == IOPixelEnum::RGB ||
      DropFlatAxes(image.GetGrid(), format.Components).size() != format.Components)
  {
    throw OclFileError(file,
                       0,
                       "a displacement field needs vectors of 2 components in 2D, or 3 in 3D, but this image has " +
                         FormatSize(image.GetGrid()) + " pixels of " + std::to_string(format.Components));
  }
  try
  {
    return ToField(image);
  }
  catch (const std::range_error & error)
  {
    throw OclFileError(file, 0, error.what());
  }
}
} // namespace

void
RegisterTransformTypes()
{
  OclMakeTransform("TranslationTransform_double_2_2", {}, { 0, 0 });
}

OclAnyTransform::Pointer
ReadItkTransform(const fs::path & file)
{
  const std::string crash = Quote(file) + ": it is damaged (ITK's reader crashed on it)";
  if (!ForkServer::IsRunning())
  {
    const ReaderGuard guard(crash);
    return OclReadTransformFile(file);
  }

  // A file that another process has read without harm needs no guard.
  const Channel child = ForkServer::Start(
    [](const Channel & parent) { parent.SendOutcomeOf([&] { ReadItkTransform(parent.ReceiveText()); }); });
  try
  {
    child.SendText(file);
    child.ReceiveOutcome();
  }
  catch (const ChannelClosed &)
  {
    throw std::runtime_error(crash);
  }
  const std::lock_guard lock(transformFileMutex);
  return OclReadTransformFile(file);
}

void
WriteItkTransform(OclAnyTransform & transform, const OutputFolder & folder, const fs::path & name)
{
  try
  {
    const std::lock_guard lock(transformFileMutex);
    WriteInChildProcess([&] { OclWriteTransformFile(transform, folder.GetStagingPath() / name); });
  }
  catch (const std::system_error & error)
  {
    throw std::system_error(error.code(), "cannot write " + Quote(folder.GetPath() / name));
  }
}

OclAnyTransform::Pointer
ReadFieldTransform(const fs::path & file)
{
  return OclMakeFieldTransform(*ReadField(file));
}

OclFileReaders
CheckedReaders()
{
  return { ReadItkTransform, ReadField };
}

OclTransformChain
ReadChain(const fs::path & file)
{
  return OclTransformChain(file, CheckedReaders());
}

PathList
FilesOfChain(const OclTransformChain & chain)
{
  PathList files;
  for (const fs::path & file : chain.GetFiles())
  {
    const PathList parts = FilesOfImage(file);
    files.insert(files.end(), parts.begin(), parts.end());
  }
  return files;
}

OclAnyTransform::Pointer
ToFieldTransform(const AnyImage & field)
{
  return OclMakeFieldTransform(*ToField(field));
}
} // namespace itk::ocl::apps
