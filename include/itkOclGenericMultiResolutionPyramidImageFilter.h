// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGenericMultiResolutionPyramidImageFilter_h
#define itkOclGenericMultiResolutionPyramidImageFilter_h

#include "itkOclPyramidImageFilterBase.h"

namespace itk
{
/** \class OclGenericMultiResolutionPyramidImageFilter
 * \brief A pyramid with separate schedules for shrinking and for smoothing, like elastix's Generic pyramid.
 *
 * Both schedules have a row for each level, coarsest first, and a column for each axis. Every level is made
 * from the input: a recursive Gaussian, then linear resampling or, on request, shrinking. A sigma of 0, or a
 * length under 4 pixels, leaves an axis unsmoothed.
 *
 * \ingroup OclImaging
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT OclGenericMultiResolutionPyramidImageFilter
  : public OclPyramidImageFilterBase<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclGenericMultiResolutionPyramidImageFilter);

  using Self = OclGenericMultiResolutionPyramidImageFilter;
  using Superclass = OclPyramidImageFilterBase<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  itkTypeMacro(OclGenericMultiResolutionPyramidImageFilter, OclPyramidImageFilterBase);

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;

  using typename Superclass::ScheduleType;
  using RescaleScheduleType = ScheduleType;
  using SmoothingScheduleType = Array2D<double>;

  /** A new number of levels resets both schedules. */
  void
  SetNumberOfLevels(unsigned int count) override;

  /** The shrink factors; the same as SetSchedule(), except that a wrong shape throws. The default halves them at each
   * level, down to 1. */
  void
  SetRescaleSchedule(const RescaleScheduleType & schedule);
  const RescaleScheduleType &
  GetRescaleSchedule() const
  {
    return this->GetSchedule();
  }

  /** Keeps every level at full size. */
  void
  SetRescaleScheduleToUnity()
  {
    this->SetStartingShrinkFactors(1U);
  }

  /** The sigmas, in physical units. The default is factor * spacing / 2, but 0 where the last level's factor is 1. */
  void
  SetSmoothingSchedule(const SmoothingScheduleType & schedule);

  /** The schedule that was set, or else the default for the input's current spacing. */
  SmoothingScheduleType
  GetSmoothingSchedule() const;

  /** Turns smoothing off. */
  void
  SetSmoothingScheduleToZero();

  /** Saves memory: computes the current level alone, and frees the others. */
  itkSetMacro(ComputeOnlyForCurrentLevel, bool);
  itkGetConstMacro(ComputeOnlyForCurrentLevel, bool);
  itkBooleanMacro(ComputeOnlyForCurrentLevel);

  void
  SetCurrentLevel(unsigned int level);
  itkGetConstMacro(CurrentLevel, unsigned int);

  /** The most local memory, in bytes, that a work group may use. It limits neither the lines' length nor the accuracy.
   */
  itkSetMacro(MaximumLocalBufferSize, SizeValueType);
  itkGetConstMacro(MaximumLocalBufferSize, SizeValueType);

  void
  Update() override;

protected:
  OclGenericMultiResolutionPyramidImageFilter() = default;
  ~OclGenericMultiResolutionPyramidImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override;

  void
  HostGenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  /** Frees the other levels. Coarsest first, so that the finest can take over their scratch buffer. */
  std::vector<unsigned int>
  SelectLevels();

  /** In physical units, with 0 for each axis that is not smoothed. */
  FixedArray<double, ImageDimension>
  GetEffectiveSigmas(unsigned int level) const;

  typename TOutputImage::Pointer
  SmoothOnHost(unsigned int level) const;

  void
  RequireShape(const char * name, unsigned int rows, unsigned int columns) const;

  SmoothingScheduleType m_SmoothingSchedule; // Empty: the default.
  bool                  m_ComputeOnlyForCurrentLevel{ false };
  unsigned int          m_CurrentLevel{ 0 };
  SizeValueType         m_MaximumLocalBufferSize{ ocl::DefaultMaximumLocalBufferSize };
};
} // namespace itk

#include "itkOclGenericMultiResolutionPyramidImageFilter.hxx"

#endif
