// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrar_h
#define itkOclRegistrar_h

#include "detail/itkOclRegistrationImage.h"
#include "itkOclPointFile.h"
#include "itkOclTransformChain.h"

#include <map>
#include <set>

namespace itk::ocl
{
struct RegistrationRequest
{
  /** One for each stage. */
  std::vector<OclParameterMap> maps;

  /** Metric n takes image n, or else the first, and mask n, or else none. But one image's one mask serves them all. */
  std::vector<RegistrationImage> fixed;
  std::vector<RegistrationImage> moving;
  std::vector<RegistrationImage> fixedMasks;
  std::vector<RegistrationImage> movingMasks;

  OclPointFile fixedPoints;
  OclPointFile movingPoints;

  /** At most one of these. The transform is between the images' true spaces, whatever UseDirectionCosines says. */
  std::optional<OclTransformChain> initialChain;
  OclAnyTransform::ConstPointer    initialTransform;

  /** By the names that the maps give them. */
  std::map<std::string, RegistrationImage> rigidityImages{};
};

/** A level of a fixed or a moving image, in the space that the stages work in. */
struct PyramidImage
{
  std::string        label; ///< Such as "FixedImagePyramid0".
  Grid               grid;
  std::vector<float> pixels;
};

/** Where a registration is. */
struct RegistrationStatus
{
  unsigned int stage{};
  unsigned int level{};
  unsigned int iteration{};
  double       progress{};

  double              metricValue{};
  std::vector<double> metricValues{}; ///< Before their weights.
  double              stepSize{};
  double              time{}; ///< That of adaptive stochastic gradient descent.
  double              gradientMagnitude{};
  std::string         stopCondition{}; ///< Of the last level that ended.

  /** Of each metric, before its weight and the parameters' scales. Only a multi-metric registration has them. */
  std::vector<double> gradientMagnitudes{};
  /** A sentence that names the keys and values that have no effect in this stage. Empty if there are none. */
  std::string unusedKeys{};
};

/** \class Registrar
 * \brief The part of OclRegistrationMethod that is compiled once: it runs elastix's parameter maps on the device.
 *
 * \ingroup OclImaging
 */
class OclImagingElastix_EXPORT Registrar
{
public:
  enum class Event : std::uint8_t
  {
    StageStart,
    LevelStart,
    Iteration,
    LevelEnd,
    StageEnd
  };
  /** It may throw to stop the registration. */
  using Observer = std::function<void(Event)>;

  /** Checks every stage, with no use of a device, and throws for the first thing that cannot be done, unless
   * that depends on the pixels. The images must outlive the registrar. */
  explicit Registrar(RegistrationRequest request);

  /** The index of the device that OpenCLDeviceType and OpenCLDeviceID ask for, if any map has them. */
  static std::optional<unsigned int>
  FindDevice(const std::vector<OclParameterMap> & maps);

  /** Whether any of the parameter maps or transform maps has a component that takes the last axis as time. */
  static bool
  NamesSeries(const std::vector<OclParameterMap> & maps);

  /** The names that the maps' rigidity penalties give to their images. */
  static std::set<std::string>
  ListRigidityImages(const std::vector<OclParameterMap> & maps);

  /** Unknown keys, and values and inputs that are ignored. Run() adds to them. */
  const std::vector<std::string> &
  GetWarnings() const
  {
    return m_Warnings;
  }

  /** Iterations are reported in runs, some time after the device has done them. */
  void
  Run(const Observer & observer = {});

  const RegistrationStatus &
  GetStatus() const
  {
    return m_Status;
  }

  /** The transform maps of the stages that have ended. They name no initial transform. */
  const std::vector<OclParameterMap> &
  GetTransformMaps() const
  {
    return m_TransformMaps;
  }

  /** The maps that come before those. Empty if an initial transform that is not linear has none. */
  std::optional<std::vector<OclParameterMap>>
  GetInitialMaps() const;

  /** That of the running stage: at the end of a level or, if its transform or its result image is to be written, an
   * iteration. */
  OclParameterMap
  GetCurrentTransformMap() const;

  /** Those of the running level, with WritePyramidImagesAfterEachResolution. */
  const std::vector<PyramidImage> &
  GetPyramidImages() const
  {
    return m_PyramidImages;
  }

  /** The initial transform and the stages that have ended, between the images' true spaces. */
  OclAnyTransform::Pointer
  GetTransform() const;

private:
  class StageReporter;

  RegistrationRequest                   m_Request;
  bool                                  m_UsesDirectionCosines{};
  bool                                  m_IsSeries{};
  std::vector<std::string>              m_Warnings;
  std::vector<std::string>              m_UnusedKeys;
  double                                m_TotalWork{};
  RegistrationStatus                    m_Status;
  std::function<OclParameterMap()>      m_DescribeCurrent;
  std::vector<OclParameterMap>          m_TransformMaps;
  std::vector<OclAnyTransform::Pointer> m_Steps;
  std::vector<PyramidImage>             m_PyramidImages;
};
} // namespace itk::ocl

#endif
