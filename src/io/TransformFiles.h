// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TransformFiles_h
#define src_io_TransformFiles_h

#include "io/AnyImage.h"
#include "io/OutputFolder.h"

#include "itkOclTransformChain.h"

// The library's readers, with the programs' guards against damaged files.
namespace itk::ocl::io
{
/** Adds the transforms to ITK's factories now, which the first use of one would do otherwise. */
void
RegisterTransformTypes();

/** Adds the file to those that the folder will commit. The transform must have no unstorable part. */
void
WriteItkTransform(const OclAnyTransform & transform, const OutputFolder & folder, const std::filesystem::path & name);

OclAnyTransform::Pointer
ReadItkTransform(const std::filesystem::path & file);

/** They also find files that are cut short. A File transform may name what TransformReader reads by itself. */
OclFileReaders
CheckedReaders();

OclTransformChain
ReadChain(const std::filesystem::path & file);

/** With the data files of its deformation fields. */
PathList
FilesOfChain(const OclTransformChain & chain);

/** `field` is 2D or 3D, with a component for each axis. */
OclAnyTransform::Pointer
ToFieldTransform(const AnyImage & field);
} // namespace itk::ocl::io

#endif
