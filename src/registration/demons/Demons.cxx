// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDemons.h"

#include "detail/itkOclGatherOps.h"
#include "detail/itkOclResidency.h"
#include "detail/itkOclWholeVolumes.h"
#include "registration/DeviceMemory.h"
#include "registration/demons/Field.h"
#include "registration/demons/Force.h"

#include "itkDataObject.h"
#include "itkMath.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
/** ITK scales by a power of two that it holds in an int. */
constexpr double MostSquarings = 30;

/** The image, if the field can be its only pixels, on the device. */
DeviceImage *
AsHolderOnDevice(const Job & job, DataObject & image)
{
  auto * const holder = dynamic_cast<DeviceImage *>(&image);
  return holder && holder->OwnsPixelsAlone() && !job.UsesHostMemory() ? holder : nullptr;
}
} // namespace

class Demons::State
{
public:
  State(Job & owner, const Layout & fieldLayout, const Grid & grid, std::uint64_t imagePixels)
    : job(owner)
    , layout(fieldLayout)
    , reservation(job, 3 * layout.With(ScalarType::Float32).Bytes() + imagePixels * sizeof(float))
    , bench(job, layout.dimension, layout.region)
    , field(bench, { layout.region, grid.indexToPoint, grid.pointToIndex })
  {}

  /** The field is smoothed first, so the result of the last iteration is not. */
  void
  IterateAdditive(const DemonsSettings & settings)
  {
    field.Smooth(settings);
    const Volume & vectors = field.GetVectors();
    force->FindUpdate(settings, vectors, settings.updateSigmas ? field.GetUpdate() : vectors, {});
    if (settings.updateSigmas)
    {
      field.SmoothUpdate(settings);
      field.AddUpdate();
    }
  }

  void
  IterateDiffeomorphic(const DemonsSettings & settings)
  {
    if (!HaveOneGrid(field.GetGrid(), force->GetFixedGrid(), layout.dimension))
    {
      job.Refuse("the initial field lies on another grid than the fixed image. Resample it to that grid.");
    }
    force->FindUpdate(settings, field.GetVectors(), field.GetUpdate(), field.GetScratch());
    field.SmoothUpdate(settings);
    field.ExponentiateUpdate(settings.usesFirstOrderExp ? 0 : this->CountSquarings(settings.maximumStepLength));
    field.ComposeUpdate();
    field.Smooth(settings);
  }

  /** So many that the first step is at most a quarter of a pixel, with ITK's rounding. */
  unsigned int
  CountSquarings(double maximumStepLength)
  {
    const Coordinates & spacing = force->GetFixedSpacing();
    const double        finest = *std::min_element(spacing.begin(), spacing.begin() + layout.dimension);
    const double        count = maximumStepLength > 0 ? std::ceil(2 + std::log(maximumStepLength) / Math::ln2)
                                                      : std::floor(3 + std::log2(field.MeasureUpdate() / finest));
    return static_cast<unsigned int>(std::clamp(count, 0.0, MostSquarings));
  }

  Job &                        job;
  const Layout                 layout;
  const reg::MemoryReservation reservation;
  const dense::Workbench       bench;
  demons::Field                field;
  std::optional<demons::Force> force;
};

Demons::Demons(Job & job, const Layout & field, const Grid & fieldGrid, std::uint64_t imagePixels)
{
  if (field.dimension != 2 && field.dimension != 3)
  {
    job.Refuse("a field of " + field.Describe() + " has no device form. Use images of 2 or 3 dimensions.");
  }
  m_State = std::make_unique<State>(job, field, fieldGrid, imagePixels);
}

Demons::~Demons() = default;

void
Demons::SetImages(const DemonsImage & fixed, const DemonsImage & moving)
{
  m_State->force.emplace(m_State->bench, m_State->layout.region, fixed, moving);
}

void
Demons::SetField(const Source & pixels)
{
  State & state = *m_State;
  state.field.SetVectors(Crop(state.job, CopyAsFloat(state.job, pixels), state.layout.region));
}

std::optional<DemonsMeasures>
Demons::Iterate(const DemonsSettings & settings)
{
  if (settings.gradient > DemonsGradient::MappedMoving)
  {
    m_State->job.Fail("the type of gradient is unknown. Use one of the four that ITK names.");
  }
  settings.isDiffeomorphic ? m_State->IterateDiffeomorphic(settings) : m_State->IterateAdditive(settings);
  return m_State->force.value().Measure();
}

void
Demons::MoveFieldTo(DataObject & image, const std::function<void *()> & allocateOnHost)
{
  State &      state = *m_State;
  const Volume vectors = state.field.GetVectors();
  state.field.SetVectors({});
  DeviceImage * const holder = AsHolderOnDevice(state.job, image);
  const auto          handOver = [&](const Volume & result) {
    state.job.Wait();
    holder->ProvideOwnDataManager().SetDeviceVolume(result);
  };
  WriteFromFloat(state.job, vectors, { state.layout, holder != nullptr, allocateOnHost, handOver });
}

bool
Demons::TakeFieldFrom(DataObject & image, const Source & pixels)
{
  State &             state = *m_State;
  DeviceImage * const holder = AsHolderOnDevice(state.job, image);
  const Volume        held = pixels.findOnDevice();
  if (!holder || !held.buffer || held.region != state.layout.region)
  {
    this->SetField(pixels);
    return true;
  }
  state.field.SetVectors(ReadAsFloat(state.job, pixels));
  holder->GetDataManager()->SetDeviceVolume();
  return false;
}
} // namespace itk::ocl
