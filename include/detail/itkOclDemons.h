// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDemons_h
#define itkOclDemons_h

#include "detail/itkOclGeometry.h"
#include "itkOclPass.h"

#include <optional>

/** \file
 * The iterations of ITK's Demons and diffeomorphic Demons, on whole 2D or 3D images and in float. */

namespace itk
{
class DataObject;
}

namespace itk::ocl
{
/** A scalar image, of which all the buffered pixels count. */
struct DemonsImage
{
  Source      pixels;
  Grid        grid;
  Coordinates spacing{};
};

/** Whose gradient drives the update. The values are those of ITK's ESMDemonsRegistrationFunction. */
enum class DemonsGradient : std::uint8_t
{
  Symmetric,
  Fixed,
  WarpedMoving,
  MappedMoving
};

/** They may change from one iteration to the next. */
struct DemonsSettings
{
  DemonsGradient gradient{ DemonsGradient::Fixed };
  double         intensityDifferenceThreshold{};

  /** In pixels. Empty for no smoothing. */
  std::optional<Coordinates> fieldSigmas;
  std::optional<Coordinates> updateSigmas;
  double                     maximumError{};
  unsigned int               maximumKernelWidth{};

  /** The rest applies only if this is set. */
  bool   isDiffeomorphic{};
  double maximumStepLength{};
  bool   usesFirstOrderExp{};
};

/** Of the pixels that land inside the moving image. */
struct DemonsMeasures
{
  double meanSquaredDifference{};
  double rmsChange{};
};

/** \class Demons
 * \brief One run of a Demons filter. The field is either here, on the device, or in the filter's output.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Demons
{
public:
  /** Waits for other registrations that leave no room for this one. The field starts out as zero. */
  Demons(Job & job, const Layout & field, const Grid & fieldGrid, std::uint64_t imagePixels);
  Demons(const Demons &) = delete;
  Demons &
  operator=(const Demons &) = delete;
  ~Demons();

  void
  SetImages(const DemonsImage & fixed, const DemonsImage & moving);

  /** Copies the field's region of the pixels. */
  void
  SetField(const Source & pixels);

  /** Empty if no pixel lands inside the moving image. */
  std::optional<DemonsMeasures>
  Iterate(const DemonsSettings & settings);

  /** Gives the field to the image. It stays on the device if the image can hold it there. */
  void
  MoveFieldTo(DataObject & image, const std::function<void *()> & allocateOnHost);

  /** Takes the field back from that image, with any changes. Returns whether the image still holds it. */
  bool
  TakeFieldFrom(DataObject & image, const Source & pixels);

private:
  class State;
  std::unique_ptr<State> m_State;
};
} // namespace itk::ocl

#endif
