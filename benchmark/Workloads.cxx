// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Workloads.h"

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"
#include "itkOclImage.h"
#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclResampleImageFilter.h"
#include "itkOclSmoothingRecursiveGaussianImageFilter.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkIndexRange.h"

#include <random>

namespace benchmark
{
namespace
{
/** The Generic pyramid has no stock twin. Its fall-back is composed of stock filters. */
template <typename TInput, typename TOutput>
class StockGenericPyramid : public itk::OclGenericMultiResolutionPyramidImageFilter<TInput, TOutput>
{
public:
  using Pointer = itk::SmartPointer<StockGenericPyramid>;
  itkSimpleNewMacro(StockGenericPyramid);

protected:
  void
  GenerateData() override
  {
    this->HostGenerateData();
  }
};

template <typename TImage>
Filter
Wrap(itk::ImageSource<TImage> & source, const std::function<void(TImage & output)> & update)
{
  const itk::SmartPointer<itk::ImageSource<TImage>> filter = &source;
  const auto                                        getOutputs = [filter] {
    std::vector<Pixels> outputs;
    for (unsigned int index = 0; index < filter->GetNumberOfIndexedOutputs(); ++index)
    {
      outputs.push_back(
        { itk::ocl::LayoutOf(*filter->GetOutput(index)), filter->GetOutput(index)->GetBufferPointer() });
    }
    return outputs;
  };
  return { [filter, update] { update(*filter->GetOutput()); }, getOutputs };
}

template <typename TPixel, unsigned int VDimension>
class SuiteMaker
{
public:
  explicit SuiteMaker(const Shape & shape)
    : m_Angle(shape.degrees * itk::Math::pi_over_180)
  {
    std::copy(shape.size.begin(), shape.size.end(), m_Size.begin());
    this->FillInput();
  }

  Suite
  Make() const
  {
    const auto fourLevels = [](auto & filter) { filter.SetNumberOfLevels(4); };
    Suite      suite{ { itk::ocl::LayoutOf(*m_Input), m_Input->GetBufferPointer() },
                 { this->Smoothing("W1", 2),
                        this->Smoothing("W1-sigma32", 32),
                        this->Resampling("W2", this->Rotation({ 0, 0, 1 }), false) } };
    if (VDimension == 3)
    {
      suite.workloads.push_back(this->Resampling("W2-about-x", this->Rotation({ 1, 0, 0 }), false));
      suite.workloads.push_back(this->Resampling("W2-about-y", this->Rotation({ 0, 1, 0 }), false));
      suite.workloads.push_back(this->Resampling("W2-oblique", this->Rotation({ 1, 1, 1 }), false));
    }
    suite.workloads.push_back(this->Resampling("W3", this->Spline(), true));
    suite.workloads.push_back(this->MakeWorkload<StockGenericPyramid, itk::OclGenericMultiResolutionPyramidImageFilter>(
      "W4-generic", 1e-5, 2, fourLevels));
    suite.workloads.push_back(
      this->MakeWorkload<itk::MultiResolutionPyramidImageFilter, itk::OclMultiResolutionPyramidImageFilter>(
        "W4-standard", 1e-5, VDimension + 1, fourLevels));
    return suite;
  }

private:
  using HostImage = itk::Image<TPixel, VDimension>;
  using DeviceImage = itk::OclImage<TPixel, VDimension>;
  using TransformPointer = typename itk::Transform<double, VDimension, VDimension>::Pointer;

  void
  FillInput()
  {
    m_Input->SetRegions(m_Size);
    m_Input->Allocate();
    std::array<std::vector<double>, VDimension> waves;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      for (itk::SizeValueType index = 0; index < m_Size[axis]; ++index)
      {
        const double fromFace = std::min(index, m_Size[axis] - 1 - index);
        waves[axis].push_back(std::clamp(fromFace / 8 - 1, 0.0, 1.0) * (0.8 + 0.2 * std::sin(0.07 * index + axis)));
      }
    }
    std::minstd_rand noise(1);
    TPixel *         pixel = m_Input->GetBufferPointer();
    for (const auto & index : itk::ZeroBasedIndexRange<VDimension>(m_Size))
    {
      double value = Range - static_cast<double>(noise() % 200);
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        value *= waves[axis][index[axis]];
      }
      *pixel++ = static_cast<TPixel>(value);
    }
  }

  /** Integers may differ by a grey level for each pass that truncates them. */
  template <template <typename...> class TStock, template <typename...> class TOurs, typename TConfigure>
  Workload
  MakeWorkload(const std::string & name, double tolerance, int truncations, const TConfigure & configure) const
  {
    const auto onHost = [input = m_Input, configure](auto filter) {
      filter->SetInput(input);
      configure(*filter);
      return Wrap<HostImage>(*filter, [](HostImage & output) { output.Update(); });
    };
    const auto resident = [pixels = m_Input, configure] {
      const auto input = DeviceImage::New();
      input->Graft(pixels);
      input->MoveToDevice();
      const auto filter = TOurs<DeviceImage, DeviceImage>::New();
      filter->SetInput(input);
      configure(*filter);
      return Wrap<DeviceImage>(*filter, [input](DeviceImage & output) {
        // Nothing that depends on the input may be reused.
        input->Modified();
        output.UpdateOnDevice();
      });
    };
    return { name,
             [onHost] { return onHost(TStock<HostImage, HostImage>::New()); },
             [onHost] { return onHost(TOurs<HostImage, HostImage>::New()); },
             resident,
             std::is_integral_v<TPixel> ? truncations / Range : tolerance };
  }

  Workload
  Smoothing(const std::string & name, double sigma) const
  {
    return this
      ->MakeWorkload<itk::SmoothingRecursiveGaussianImageFilter, itk::OclSmoothingRecursiveGaussianImageFilter>(
        name, 1e-5, 1, [sigma](auto & filter) { filter.SetSigma(sigma); });
  }

  Workload
  Resampling(const std::string & name, const TransformPointer & transform, bool isCubic) const
  {
    return this->MakeWorkload<itk::ResampleImageFilter, itk::OclResampleImageFilter>(name, 1e-4, 1, [=](auto & filter) {
      filter.SetOutputParametersFromImage(filter.GetInput());
      filter.SetTransform(transform);
      if (isCubic)
      {
        filter.SetInterpolator(
          itk::BSplineInterpolateImageFunction<typename std::decay_t<decltype(filter)>::InputImageType>::New());
      }
    });
  }

  /** About the centre. */
  TransformPointer
  Rotation([[maybe_unused]] const std::array<double, 3> & axis) const
  {
    const auto                     transform = itk::AffineTransform<double, VDimension>::New();
    itk::Point<double, VDimension> centre;
    std::transform(m_Size.begin(), m_Size.end(), centre.begin(), [](double side) { return side / 2; });
    transform->SetCenter(centre);
    if constexpr (VDimension == 3)
    {
      transform->Rotate3D(axis.data(), m_Angle);
    }
    else
    {
      transform->Rotate2D(m_Angle);
    }
    transform->SetTranslation(itk::Vector<double, VDimension>(0.25));
    return transform;
  }

  /** A node every 16 voxels, each moved by up to 4. */
  TransformPointer
  Spline() const
  {
    using SplineTransform = itk::BSplineTransform<double, VDimension, 3>;
    typename SplineTransform::MeshSizeType           mesh;
    typename SplineTransform::PhysicalDimensionsType lengths;
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      mesh[axis] = (m_Size[axis] + 15) / 16;
      lengths[axis] = 16.0 * mesh[axis];
    }
    const auto transform = SplineTransform::New();
    transform->SetTransformDomainPhysicalDimensions(lengths);
    transform->SetTransformDomainMeshSize(mesh);
    typename SplineTransform::ParametersType parameters(transform->GetNumberOfParameters());
    std::minstd_rand                         random(1);
    std::generate(
      parameters.begin(), parameters.end(), [&random] { return static_cast<double>(random() % 8001) / 1000 - 4; });
    transform->SetParametersByValue(parameters);
    return transform;
  }

  double                      m_Angle;
  itk::Size<VDimension>       m_Size{};
  typename HostImage::Pointer m_Input = HostImage::New();
};
} // namespace

Suite
MakeSuite(const Shape & shape)
{
  if (shape.size.size() == 3)
  {
    return shape.has16Bits ? SuiteMaker<std::uint16_t, 3>(shape).Make() : SuiteMaker<float, 3>(shape).Make();
  }
  if (shape.has16Bits)
  {
    throw std::invalid_argument("16-bit pixels are measured in 3D only. Give three sides.");
  }
  return SuiteMaker<float, 2>(shape).Make();
}
} // namespace benchmark
