// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_TransformTask_h
#define apps_itkocl_TransformTask_h

#include "io/AnyTransformix.h"
#include "io/ImageFiles.h"
#include "io/TransformReader.h"
#include "io/points/PointFile.h"

namespace itk::ocl::apps
{
/** What the commands that work on a transform have in common, once the files of their arguments are read. */
struct TransformTask
{
  OclAnyTransform::Pointer Transform;
  io::ImageGrids           Grids; ///< Those that are known have the transform's dimension.
  io::PathList             Inputs;
  std::filesystem::path    Output;

  unsigned int
  GetDimension() const
  {
    return Transform->GetInputSpaceDimension();
  }

  /** Whether the output is one of ITK's transform files, and not an image. */
  bool
  WantsTransformFile() const;

  void
  WriteTransformFile(const OclAnyTransform & result) const;

  /** Throws now what writing such an image would throw after the work. */
  void
  RequireWritableImage(const std::filesystem::path & file,
                       const io::AnyGrid &           grid,
                       const io::PixelFormat &       format) const;

  /** The fixed grid or else that of a field with which the transform starts. Throws unless the output can hold the
   * quantity. */
  io::AnyGrid
  PlanOutput(io::TransformQuantity quantity) const;
};

/** `errorFile` may be empty. */
void
RunInvert(const TransformTask & task, const std::filesystem::path & errorFile);

void
RunCompose(const TransformTask & task);

void
RunPoints(const TransformTask & task, const io::PointSource & source, bool isInverse);

enum class JacobianForm : std::uint8_t
{
  Determinant,
  Logarithm,
  Matrix
};

void
RunJacobian(const TransformTask & task, JacobianForm form);
} // namespace itk::ocl::apps

#endif
