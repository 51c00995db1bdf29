// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TransformFiles.h"

#include "elastix/files/FieldFile.h"
#include "io/ForkServer.h"
#include "io/ItkImages.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/SingleSlice.h"
#include "io/TransformReader.h"
#include "io/WriteFile.h"

#include "itkMultiTransform.h"

#include <cerrno>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** What a file holds of one transform, to pass between processes. */
struct StoredStep
{
  std::string         TypeName;
  std::vector<double> FixedParameters;
  std::vector<double> Parameters;

  auto
  Tie()
  {
    return std::tie(TypeName, FixedParameters, Parameters);
  }
};

/** In the order in which they move a point. A composite is an empty one and then its parts. */
using StoredSteps = std::vector<StoredStep>;

template <unsigned int VDimension>
void
AppendSteps(const OclAnyTransform & transform, StoredSteps & steps)
{
  StoredStep & step = steps.emplace_back();
  step.TypeName = transform.GetTransformTypeAsString();
  if (const auto * const composite = dynamic_cast<const MultiTransform<double, VDimension, VDimension> *>(&transform))
  {
    for (auto part = composite->GetNumberOfTransforms(); part-- > 0;)
    {
      AppendSteps<VDimension>(*composite->GetNthTransformConstPointer(part), steps);
    }
    return;
  }
  const auto & fixedParameters = transform.GetFixedParameters();
  const auto & parameters = transform.GetParameters();
  step.FixedParameters.assign(fixedParameters.begin(), fixedParameters.end());
  step.Parameters.assign(parameters.begin(), parameters.end());
}

StoredSteps
ToSteps(const OclAnyTransform & transform)
{
  StoredSteps steps;
  (transform.GetInputSpaceDimension() == 2 ? AppendSteps<2> : AppendSteps<3>)(transform, steps);
  return steps;
}

OclAnyTransform::Pointer
FromSteps(const StoredSteps & stored)
{
  std::vector<OclAnyTransform::Pointer> steps;
  for (const StoredStep & step : stored)
  {
    steps.push_back(OclMakeTransform(step.TypeName, step.FixedParameters, step.Parameters));
  }
  return OclComposeTransforms(steps);
}

StoredSteps
ReadSteps(const fs::path & file)
{
  return ToSteps(*OclReadTransformFile(file));
}

void
WriteSteps(const StoredSteps & steps, const fs::path & file)
{
  errno = 0;
  try
  {
    OclWriteTransformFile(*FromSteps(steps), file);
  }
  catch (...)
  {
    RequireNoStorageError();
    throw;
  }
  RequireNoStorageError();
}

template <unsigned int VDimension>
DataObject::Pointer
ToField(const AnyImage & image)
{
  using Field = Image<Vector<double, VDimension>, VDimension>;
  if (image.GetPixelFormat().Type == ScalarType::Float64)
  {
    const auto view = ViewAsItkImage<Field>(image, image.GetGrid());
    // The observer keeps the pixels for as long as the container lives.
    view->GetPixelContainer()->AddObserver(DeleteEvent(), [image](const EventObject &) {});
    return view.GetPointer();
  }
  const auto field = ImageOnGrid<Field>(image.GetGrid());
  field->Allocate();
  ConvertValues(image.GetBuffer(),
                { image.GetPixelFormat().Type },
                field->GetBufferPointer(),
                { ScalarType::Float64 },
                image.GetNumberOfPixels() * VDimension);
  return field.GetPointer();
}

DataObject::Pointer
ToField(const AnyImage & image)
{
  return image.GetPixelFormat().Components == 2 ? ToField<2>(image) : ToField<3>(image);
}

/** The reader of fields has made a plane of a single slice, and kept its direction. */
AnyImage
AsElastixSeesField(AnyImage vectors, const fs::path & file)
{
  if (vectors.GetGrid().size() != 2)
  {
    return vectors;
  }
  const AnyGrid stored = ReadImageHeader(file).Axes;
  if (stored.size() == 2)
  {
    return vectors;
  }
  AnyGrid       grid = vectors.GetGrid();
  const AnyGrid seen = DropFlatAxes(WithElastixDirection(stored, 2, Quote(file)), 2);
  grid[0].Direction = seen[0].Direction;
  grid[1].Direction = seen[1].Direction;
  return { grid, vectors.GetPixelFormat(), { vectors.GetBuffer(), [vectors](std::byte *) {} } };
}
} // namespace

void
RegisterTransformTypes()
{
  OclMakeIdentityTransform(2);
}

OclAnyTransform::Pointer
ReadItkTransform(const fs::path & file)
{
  try
  {
    return FromSteps(CallIsolated(ReadSteps, file));
  }
  catch (const ChannelClosed &)
  {
    throw OclFileError(file, 0, "it is damaged (ITK's reader crashed on it)");
  }
  catch (const OclFileError & error)
  {
    throw file == error.GetFile() ? OclFileError(error) : OclFileError(file, 0, error.what());
  }
}

void
WriteItkTransform(const OclAnyTransform & transform, const OutputFolder & folder, const fs::path & name)
{
  WriteInFolder(folder, name, [&](const fs::path & file) { CallIsolated(WriteSteps, ToSteps(transform), file); });
}

OclFileReaders
CheckedReaders()
{
  const auto readField = [](const fs::path & file) {
    const FieldImage field = ReadFieldImage(file);
    elx::RequireDisplacements(field.Kind, file);
    return ToField(AsElastixSeesField(field.Vectors, file));
  };
  return { [](const fs::path & file) { return TransformReader().Read(file); }, readField };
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
} // namespace itk::ocl::io
