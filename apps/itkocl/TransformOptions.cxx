// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformOptions.h"

#include "io/AnyTransformix.h"
#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr const char * ConventionOption = "--convention";

OclAnyTransform::Pointer
ToPhysicalTransform(const OclTransformChain & chain, const AnyGrid & moving, bool isLast)
{
  for (const std::string & warning : chain.GetWarnings())
  {
    Warn(warning);
  }
  if (!chain.UsesDirectionCosines() && !isLast)
  {
    throw chain.GetMaps().back().MakeError("UseDirectionCosines",
                                           "without them, this must be the last --transform; transformix-ocl -export "
                                           "converts it to a transform that may go anywhere");
  }
  if (moving.empty())
  {
    if (!chain.UsesDirectionCosines())
    {
      throw chain.GetMaps().back().MakeError(
        "UseDirectionCosines",
        "without them, the transform has a meaning only with the moving image; give that as --moving");
    }
    return chain.GetAnyTransform();
  }
  // The part of a slice's direction that lies in the plane may be singular, and only one kind of chain needs it.
  const AnyGrid fitted = FitToTransform(moving, chain.GetDimension(), "the input");
  // This program's options take the place of the file's keys about resampling.
  return AnyTransformix(chain, OclParameterMap())
    .GetPhysicalTransform(chain.UsesDirectionCosines() ? AnyGrid() : fitted);
}
} // namespace

void
TransformOptions::AddTo(CLI::App & command)
{
  command
    .add_option("--transform",
                m_Files,
                "An ITK transform file, a field, a plain matrix or an elastix file. If repeated, a point of the result "
                "goes through them in the order given")
    ->type_name("T")
    ->allow_extra_args(false);
  command
    .add_option(ConventionOption, m_Convention, "The tool that wrote the plain matrices, or the space that they map in")
    ->type_name("NAME")
    ->transform(CLI::IsMember(TransformReader::ListConventions(), CLI::ignore_case));
}

void
TransformOptions::TakeArguments(const std::vector<std::string> & files)
{
  if (files.empty() == m_Files.empty())
  {
    throw CLI::ValidationError(
      files.empty() ? "give a transform, and then the name of the result"
                    : "give all the transforms with --transform or all without it, so that their order is clear");
  }
  m_Files.insert(m_Files.end(), files.begin(), files.end());
}

Transforms
TransformOptions::Read(const ImageGrids & grids) const
{
  TransformReader                       reader(ConventionOption, m_Convention);
  Transforms                            transforms;
  std::vector<OclAnyTransform::Pointer> steps;
  for (const std::string & name : m_Files)
  {
    PathList files;
    if (TransformReader::IsElastixFile(name))
    {
      const OclTransformChain chain = reader.ReadChain(name);
      if (chain.IsSeries())
      {
        throw std::runtime_error(Quote(name) +
                                 " has a transform for each frame of a series; apply it with transformix-ocl");
      }
      if (steps.empty() && chain.GetMaps().back().Has("Size"))
      {
        transforms.FixedGrid = AnyTransformix(chain, OclParameterMap()).GetOutputGrid();
      }
      steps.push_back(ToPhysicalTransform(chain, grids.Moving, &name == &m_Files.back()));
      files = FilesOfChain(chain);
      transforms.StartsWithElastix |= chain.UsesDirectionCosines() && &name == &m_Files.front();
      transforms.EndsWithElastix = chain.UsesDirectionCosines() && &name == &m_Files.back();
    }
    else
    {
      // One of FSL's transforms hands FSL's coordinates to the next, so any grid may stand for the image between them.
      steps.push_back(reader.Read(name, { steps.empty() ? grids.Fixed : grids.Moving, grids.Moving }));
      files = FilesOfImage(name);
    }
    transforms.Files.insert(transforms.Files.end(), files.begin(), files.end());
    if (steps.back()->GetInputSpaceDimension() != steps.front()->GetInputSpaceDimension())
    {
      throw std::runtime_error(Quote(name) + " and " + Quote(m_Files.front()) + " differ in dimension");
    }
    if (reader.CountFslFiles() != 0 && reader.CountFslFiles() != steps.size())
    {
      throw std::runtime_error(Quote(name) + " and " + Quote(m_Files.front()) +
                               " cannot be combined: a transform of FSL needs the images on both its sides, so it goes "
                               "only with others of FSL; resample in two steps");
    }
  }
  reader.WarnIfConventionIsUnused();
  if (!steps.empty())
  {
    transforms.Composed = OclComposeTransforms(steps);
  }
  return transforms;
}
} // namespace itk::ocl::apps
