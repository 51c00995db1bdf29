// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclN4BiasFieldCorrectionImageFilter_h
#define itkOclN4BiasFieldCorrectionImageFilter_h

#include "detail/itkOclBiasFieldOps.h"
#include "itkOclImageToImageFilter.h"

#include "itkN4BiasFieldCorrectionImageFilter.h"

namespace itk
{
/** \class OclN4BiasFieldCorrectionImageFilter
 * \brief N4BiasFieldCorrectionImageFilter on an OpenCL device.
 *
 * It has the stock filter's settings, events and lattice of control points. The images must fit the device, or it falls
 * back. Each update on the device starts from no bias, whereas the stock filter adds to its last lattice.
 *
 * \sa OclBSplineControlPointImageFilter
 * \ingroup OclImaging
 */
template <typename TInputImage,
          typename TMaskImage = Image<unsigned char, TInputImage::ImageDimension>,
          typename TOutputImage = TInputImage>
class ITK_TEMPLATE_EXPORT OclN4BiasFieldCorrectionImageFilter
  : public OclImageToImageFilter<TInputImage,
                                 TOutputImage,
                                 N4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OclN4BiasFieldCorrectionImageFilter);

  using Self = OclN4BiasFieldCorrectionImageFilter;
  using Superclass = OclImageToImageFilter<TInputImage,
                                           TOutputImage,
                                           N4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  using typename Superclass::BiasFieldControlPointLatticeType;
  using typename Superclass::RealType;

  itkNewMacro(Self);
  itkTypeMacro(OclN4BiasFieldCorrectionImageFilter, OclImageToImageFilter);

  const BiasFieldControlPointLatticeType *
  GetLogBiasFieldControlPointLattice() const override
  {
    return m_State ? m_State->lattice.GetPointer() : Superclass::GetLogBiasFieldControlPointLattice();
  }

  unsigned int
  GetElapsedIterations() const override
  {
    return m_State ? m_State->elapsedIterations : Superclass::GetElapsedIterations();
  }

  RealType
  GetCurrentConvergenceMeasurement() const override
  {
    return m_State ? m_State->convergence : Superclass::GetCurrentConvergenceMeasurement();
  }

  unsigned int
  GetCurrentLevel() const override
  {
    return m_State ? m_State->level : Superclass::GetCurrentLevel();
  }

protected:
  OclN4BiasFieldCorrectionImageFilter() = default;
  ~OclN4BiasFieldCorrectionImageFilter() override = default;

  void
  DeviceGenerateData(ocl::Execution & execution) override;

  void
  HostGenerateData() override
  {
    m_State.reset();
    Superclass::HostGenerateData();
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  using LatticePointer = typename BiasFieldControlPointLatticeType::Pointer;

  /** What the stock filter keeps private. */
  struct State
  {
    LatticePointer lattice;
    unsigned int   level{};
    unsigned int   elapsedIterations{};
    RealType       convergence{};
  };

  void
  RequireConsistentSettings(const ocl::Job & job) const;

  ocl::BiasFieldInputs
  ReadInputs(ocl::Execution & execution) const;

  /** Returns the lattice of the last iteration. */
  LatticePointer
  EstimateField(ocl::Execution & execution, ocl::Job::Steps & steps);

  LatticePointer
  MakeFirstLattice() const;

  /** Multiplies the spans along each axis by 1 or 2, and gives the lattice its geometry, with the stock code. */
  LatticePointer
  RefineLattice(const BiasFieldControlPointLatticeType * lattice, const typename Superclass::ArrayType & factors) const;

  /** Empty unless the last update began on the device, and did not fall back. */
  std::optional<State> m_State;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkOclN4BiasFieldCorrectionImageFilter.hxx"
#endif

#endif
