// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformFile_h
#define itkOclTransformFile_h

#include "itkDataObject.h"
#include "itkOclFileError.h"
#include "itkTransformBase.h"

#include <functional>
#include <vector>

/** \file
 * Transforms whose dimension is known only at run time, and ITK's files for them. Failures throw OclFileError. */

namespace itk
{
/** Here always a Transform<double, 2, 2> or a Transform<double, 3, 3>. */
using OclAnyTransform = TransformBaseTemplate<double>;

/** Reads ITK's text (.tfm, .txt), MATLAB (.mat) or HDF5 (.h5, .hdf5) format. Float transforms become double. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclReadTransformFile(const std::filesystem::path & file);

/** Whether the file is in one of those formats, by its extension, or for ITK's text also by its first line. */
OclImagingElastix_EXPORT bool
OclIsTransformFile(const std::filesystem::path & file);

/** Reads an Image<Vector<double, D>, D> of 2 or 3 dimensions, through the image formats that the program registers.
 * The result is in ITK's convention, also for a file that NiftyReg or Slicer has marked, or that has the NIfTI intent
 * 1006. */
OclImagingElastix_EXPORT DataObject::Pointer
                         OclReadDisplacementField(const std::filesystem::path & file);

/** A DisplacementFieldTransform that interpolates such an image linearly. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclMakeFieldTransform(DataObject & field);

/** Makes one of ITK's transforms from its name in a file, such as "AffineTransform_double_3_3", and checks the numbers.
 */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclMakeTransform(const std::string &         typeName,
                                          const std::vector<double> & fixedParameters,
                                          const std::vector<double> & parameters);

/** A translation by nothing, in 2 or 3 dimensions. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclMakeIdentityTransform(unsigned int dimension);

/** The transform that moves a point by each of `steps` in turn: a flat CompositeTransform, or the only step. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclComposeTransforms(const std::vector<OclAnyTransform::Pointer> & steps);

/** The same, but always a CompositeTransform. */
OclImagingElastix_EXPORT OclAnyTransform::Pointer
                         OclMakeCompositeTransform(const std::vector<OclAnyTransform::Pointer> & steps);

/** The part of a transform that stock ITK could not read back from a file, in words, or an empty string. */
OclImagingElastix_EXPORT std::string
                         OclFindUnstorablePart(const OclAnyTransform & transform);

/** Writes .h5, .hdf5, .mat or .tfm. Throws if the transform has an unstorable part. A .mat file holds no
 * composite, so a linear one becomes one AffineTransform there, and any other is refused. */
OclImagingElastix_EXPORT void
OclWriteTransformFile(OclAnyTransform & transform, const std::filesystem::path & file);

/** \class OclFileReaders
 * \brief How the files that an elastix transform names are read. A program may add its own checks.
 *
 * \ingroup OclImaging
 */
struct OclFileReaders
{
  std::function<OclAnyTransform::Pointer(const std::filesystem::path &)> ReadTransform{ OclReadTransformFile };
  std::function<DataObject::Pointer(const std::filesystem::path &)>      ReadField{ OclReadDisplacementField };
};
} // namespace itk

#endif
