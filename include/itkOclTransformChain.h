// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformChain_h
#define itkOclTransformChain_h

#include "itkImageBase.h"
#include "itkOclParameterMap.h"
#include "itkOclTransformFile.h"
#include "itkTransform.h"

namespace itk
{
/** \class OclTransformChain
 * \brief The result of an elastix registration: its transform maps, and the ITK transform that they describe.
 *
 * The maps are in the order of the registration's stages, which is the order in which they move a point of the fixed
 * image. The last one also describes the output. Every transform is checked and built on construction, which throws
 * OclFileError for anything that cannot be used.
 *
 * \ingroup OclImaging
 */
class OclImagingElastix_EXPORT OclTransformChain
{
public:
  /** Reads a transform file and the initial transforms that it names. */
  explicit OclTransformChain(const std::filesystem::path & lastFile, const OclFileReaders & readers = {});

  /** The order of `maps` makes the chain; the initial transforms that they name are ignored. */
  explicit OclTransformChain(std::vector<OclParameterMap> maps, const OclFileReaders & readers = {});

  /** Writes TransformParameters.0.txt (or .toml) and so on, and returns the last file. They name each other with no
   * folder, so the folder can be moved, unless ITK_OCL_ABSOLUTE_PATHS is 1. A file that a stage names is copied too,
   * unless it is in two parts. */
  std::filesystem::path
  Write(const std::filesystem::path & folder, OclParameterMap::Syntax syntax = OclParameterMap::Syntax::Text) const;

  const std::vector<OclParameterMap> &
  GetMaps() const
  {
    return m_Maps;
  }

  /** 2 or 3 or, for a series of volumes, 4. */
  unsigned int
  GetDimension() const
  {
    return m_Transform->GetInputSpaceDimension();
  }

  /** Whether the last axis is time, and each frame has a transform of its own. The transform is then an
   * OclSeriesTransform. */
  bool
  IsSeries() const;

  /** Maps points of the fixed image to points of the moving image. */
  OclAnyTransform *
  GetAnyTransform() const
  {
    return m_Transform;
  }

  template <unsigned int VDimension>
  Transform<double, VDimension, VDimension> *
  GetTransform() const
  {
    RequireDimension(VDimension);
    return static_cast<Transform<double, VDimension, VDimension> *>(GetAnyTransform());
  }

  /** If not, the transform is meant for copies of both images whose direction is the identity. */
  bool
  UsesDirectionCosines() const
  {
    return m_Maps.back().GetBool("UseDirectionCosines", true);
  }

  /** The fixed image's geometry with its true direction, in an image without pixels. Empty if the map has no Size. */
  template <unsigned int VDimension>
  typename ImageBase<VDimension>::Pointer
  GetOutputGrid() const;

  /** Every file that was read. */
  const std::vector<std::filesystem::path> &
  GetFiles() const
  {
    return m_Files;
  }

  /** One line for each unknown key, and for each file that was found elsewhere than named. */
  const std::vector<std::string> &
  GetWarnings() const
  {
    return m_Warnings;
  }

private:
  void
  Build(const OclFileReaders & readers);

  void
  RequireDimension(unsigned int dimension) const;

  std::vector<OclParameterMap>       m_Maps;
  OclAnyTransform::Pointer           m_Transform;
  std::vector<std::filesystem::path> m_Files;
  std::vector<std::string>           m_Warnings;
};
} // namespace itk

#endif
