// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProcessingCases.h"

#include "itkOclAddImageFilter.h"
#include "itkOclAndImageFilter.h"
#include "itkOclBinShrinkImageFilter.h"
#include "itkOclBinaryDilateImageFilter.h"
#include "itkOclBinaryFillholeImageFilter.h"
#include "itkOclBinaryThresholdImageFilter.h"
#include "itkOclClampImageFilter.h"
#include "itkOclConnectedComponentImageFilter.h"
#include "itkOclConstantPadImageFilter.h"
#include "itkOclDivideImageFilter.h"
#include "itkOclFlipImageFilter.h"
#include "itkOclGradientAnisotropicDiffusionImageFilter.h"
#include "itkOclGradientMagnitudeImageFilter.h"
#include "itkOclGradientRecursiveGaussianImageFilter.h"
#include "itkOclGrayscaleErodeImageFilter.h"
#include "itkOclHausdorffDistanceImageFilter.h"
#include "itkOclHistogramMatchingImageFilter.h"
#include "itkOclLabelOverlapMeasuresImageFilter.h"
#include "itkOclLabelStatisticsImageFilter.h"
#include "itkOclLabelVotingImageFilter.h"
#include "itkOclLogImageFilter.h"
#include "itkOclMeanImageFilter.h"
#include "itkOclMedianImageFilter.h"
#include "itkOclMinimumMaximumImageFilter.h"
#include "itkOclNeighborhoodOperatorImageFilter.h"
#include "itkOclNormalizeImageFilter.h"
#include "itkOclOtsuThresholdImageFilter.h"
#include "itkOclPermuteAxesImageFilter.h"
#include "itkOclRegionOfInterestImageFilter.h"
#include "itkOclRelabelComponentImageFilter.h"
#include "itkOclRescaleIntensityImageFilter.h"
#include "itkOclShiftScaleImageFilter.h"
#include "itkOclSignedMaurerDistanceMapImageFilter.h"
#include "itkOclSqrtImageFilter.h"

#include "itkFlatStructuringElement.h"
#include "itkIndexRange.h"

#include <random>

namespace benchmark
{
namespace
{
using namespace itk;
using Inputs = ProcessingInputs;
using Element = FlatStructuringElement<3>;
using Components = Image<unsigned int, 3>;

template <typename TImage>
typename TImage::Pointer
Allocate(const Size<3> & size)
{
  const auto image = OclImage<typename TImage::PixelType, 3>::New();
  image->SetRegions(size);
  image->Allocate();
  return image;
}

template <typename TImage>
void
MoveToDevice(const std::array<SmartPointer<TImage>, 2> & images)
{
  for (const auto & image : images)
  {
    static_cast<OclImage<typename TImage::PixelType, 3> &>(*image).MoveToDevice();
  }
}

template <typename TOutput, typename TStock>
TStock *
PrepareOurs(OclImageSource<TOutput, TStock> & filter)
{
  filter.SetResidentOutput(true);
  return &filter;
}

template <typename TInput, typename TStock>
TStock *
PrepareOurs(OclImageSink<TInput, TStock> & filter)
{
  return &filter;
}

template <typename TOurs, typename TConfigure>
ProcessingCase
CaseOf(const char * name, double bytesPerVoxel, TConfigure configure)
{
  return { name, bytesPerVoxel, [configure](const Inputs & inputs, bool isOurs) -> ProcessObject::Pointer {
            using Stock = std::remove_pointer_t<decltype(PrepareOurs(std::declval<TOurs &>()))>;
            const typename TOurs::Pointer ours = TOurs::New();
            const typename Stock::Pointer filter = isOurs ? typename Stock::Pointer(PrepareOurs(*ours)) : Stock::New();
            configure(*filter, inputs);
            return filter.GetPointer();
          } };
}

const auto OnVolume = [](auto & filter, const Inputs & inputs) { filter.SetInput(inputs.volumes[0]); };
const auto OnMask = [](auto & filter, const Inputs & inputs) { filter.SetInput(inputs.masks[0]); };
const auto OnVolumes = [](auto & filter, const Inputs & inputs) {
  filter.SetInput1(inputs.volumes[0]);
  filter.SetInput2(inputs.volumes[1]);
};
const auto OnMasks = [](auto & filter, const Inputs & inputs) {
  filter.SetInput1(inputs.masks[0]);
  filter.SetInput2(inputs.masks[1]);
};

template <typename TBase, typename TSettings>
auto
With(TBase base, TSettings settings)
{
  return [=](auto & filter, const Inputs & inputs) {
    base(filter, inputs);
    settings(filter);
  };
}

template <typename TBase>
auto
WithRadius(TBase base, SizeValueType radius)
{
  return With(base, [radius](auto & filter) { filter.SetRadius(radius); });
}

std::vector<ProcessingCase>
PixelwiseCases()
{
  const auto toBytes = [](auto & filter) { filter.SetOutputMinimum(0), filter.SetOutputMaximum(255); };
  return { CaseOf<OclAddImageFilter<Volume>>("Add", 12, OnVolumes),
           CaseOf<OclDivideImageFilter<Volume, Volume, Volume>>("Divide", 12, OnVolumes),
           CaseOf<OclAndImageFilter<Mask>>("And", 3, OnMasks),
           CaseOf<OclSqrtImageFilter<Volume, Volume>>("Sqrt", 8, OnVolume),
           CaseOf<OclLogImageFilter<Volume, Volume>>("Log", 8, OnVolume),
           CaseOf<OclShiftScaleImageFilter<Volume, Volume>>(
             "ShiftScale", 8, With(OnVolume, [](auto & filter) { filter.SetScale(2); })),
           CaseOf<OclClampImageFilter<Volume, Volume>>(
             "Clamp", 8, With(OnVolume, [](auto & filter) { filter.SetBounds(300, 600); })),
           CaseOf<OclBinaryThresholdImageFilter<Volume, Mask>>(
             "BinaryThreshold", 5, With(OnVolume, [](auto & filter) { filter.SetLowerThreshold(600); })),
           CaseOf<OclRescaleIntensityImageFilter<Volume>>("RescaleIntensity", 12, With(OnVolume, toBytes)),
           CaseOf<OclNormalizeImageFilter<Volume, Volume>>("Normalize", 12, OnVolume),
           CaseOf<OclOtsuThresholdImageFilter<Volume, Mask>>("OtsuThreshold", 13, OnVolume),
           CaseOf<OclHistogramMatchingImageFilter<Volume, Volume>>(
             "HistogramMatching", 32, [](auto & filter, const Inputs & inputs) {
               filter.SetSourceImage(inputs.volumes[0]);
               filter.SetReferenceImage(inputs.volumes[1]);
             }) };
}

std::vector<ProcessingCase>
NeighborhoodCases()
{
  const auto cube = [](auto & filter) {
    Neighborhood<float, 3> weights;
    weights.SetRadius(1);
    std::iota(weights.Begin(), weights.End(), 1);
    filter.SetOperator(weights);
  };
  const auto ball = [](auto & filter) { filter.SetKernel(Element::Ball(Size<3>::Filled(3))); };
  using Gradient = Image<CovariantVector<float, 3>, 3>;
  return {
    CaseOf<OclMeanImageFilter<Volume, Volume>>("Mean", 8, OnVolume),
    CaseOf<OclMeanImageFilter<Volume, Volume>>("Mean-2", 8, WithRadius(OnVolume, 2)),
    CaseOf<OclMedianImageFilter<Volume, Volume>>("Median", 8, OnVolume),
    CaseOf<OclMedianImageFilter<Volume, Volume>>("Median-2", 8, WithRadius(OnVolume, 2)),
    CaseOf<OclNeighborhoodOperatorImageFilter<Volume, Volume>>("NeighborhoodOperator", 8, With(OnVolume, cube)),
    CaseOf<OclGradientMagnitudeImageFilter<Volume, Volume>>("GradientMagnitude", 8, OnVolume),
    CaseOf<OclGradientRecursiveGaussianImageFilter<Volume, Gradient>>("GradientRecursiveGaussian", 16, OnVolume),
    CaseOf<OclGradientAnisotropicDiffusionImageFilter<Volume, Volume>>("GradientAnisotropicDiffusion", 12, OnVolume),
    CaseOf<OclBinaryDilateImageFilter<Mask, Mask, Element>>("BinaryDilate", 2, WithRadius(OnMask, 1)),
    CaseOf<OclBinaryDilateImageFilter<Mask, Mask, Element>>("BinaryDilate-ball-3", 2, With(OnMask, ball)),
    CaseOf<OclGrayscaleErodeImageFilter<Volume, Volume, Element>>("GrayscaleErode", 8, WithRadius(OnVolume, 1)),
    CaseOf<OclGrayscaleErodeImageFilter<Volume, Volume, Element>>("GrayscaleErode-ball-3", 8, With(OnVolume, ball))
  };
}

std::vector<ProcessingCase>
LabelCases()
{
  return { CaseOf<OclConnectedComponentImageFilter<Mask, Components>>("ConnectedComponent", 5, OnMask),
           CaseOf<OclRelabelComponentImageFilter<Labels, Labels>>(
             "RelabelComponent", 6, [](auto & filter, const Inputs & inputs) { filter.SetInput(inputs.labels[0]); }),
           CaseOf<OclBinaryFillholeImageFilter<Mask>>("BinaryFillhole", 2, OnMask),
           CaseOf<OclSignedMaurerDistanceMapImageFilter<Mask, Volume>>("SignedMaurerDistanceMap", 5, OnMask),
           CaseOf<OclHausdorffDistanceImageFilter<Mask, Mask>>("HausdorffDistance", 2, OnMasks),
           CaseOf<OclMinimumMaximumImageFilter<Volume>>("MinimumMaximum", 4, OnVolume),
           CaseOf<OclLabelStatisticsImageFilter<Volume, Labels>>("LabelStatistics",
                                                                 6,
                                                                 [](auto & filter, const Inputs & inputs) {
                                                                   filter.SetInput(inputs.volumes[0]);
                                                                   filter.SetLabelInput(inputs.labels[0]);
                                                                 }),
           CaseOf<OclLabelOverlapMeasuresImageFilter<Labels>>("LabelOverlapMeasures",
                                                              4,
                                                              [](auto & filter, const Inputs & inputs) {
                                                                filter.SetSourceImage(inputs.labels[0]);
                                                                filter.SetTargetImage(inputs.labels[1]);
                                                              }),
           CaseOf<OclLabelVotingImageFilter<Labels>>("LabelVoting", 8, [](auto & filter, const Inputs & inputs) {
             for (const unsigned int voter : { 0, 1, 2 })
             {
               filter.SetInput(voter, inputs.labels[voter % 2]);
             }
             filter.SetLabelForUndecidedPixels(0);
           }) };
}

std::vector<ProcessingCase>
GridCases()
{
  const auto inner = [](auto & filter) {
    auto region = filter.GetInput()->GetLargestPossibleRegion();
    region.ShrinkByRadius(1);
    filter.SetRegionOfInterest(region);
  };
  return { CaseOf<OclRegionOfInterestImageFilter<Volume, Volume>>("RegionOfInterest", 8, With(OnVolume, inner)),
           CaseOf<OclConstantPadImageFilter<Volume, Volume>>("ConstantPad",
                                                             8,
                                                             With(OnVolume,
                                                                  [](auto & filter) {
                                                                    filter.SetPadBound({ 1, 1, 1 });
                                                                  })),
           CaseOf<OclFlipImageFilter<Volume>>(
             "Flip", 8, With(OnVolume, [](auto & filter) { filter.SetFlipAxes(FixedArray<bool, 3>(true)); })),
           CaseOf<OclPermuteAxesImageFilter<Volume>>(
             "PermuteAxes",
             8,
             With(OnVolume,
                  [](auto & filter) {
                    filter.SetOrder(FixedArray<unsigned int, 3>(std::array{ 2U, 1U, 0U }));
                  })),
           CaseOf<OclBinShrinkImageFilter<Volume, Volume>>(
             "BinShrink", 4.5, With(OnVolume, [](auto & filter) { filter.SetShrinkFactors(2); })) };
}
} // namespace

ProcessingInputs::ProcessingInputs(const itk::Size<3> & size, bool areResident)
{
  std::minstd_rand random(1);
  for (const int side : { 0, 1 })
  {
    float *          value = (volumes[side] = Allocate<Volume>(size))->GetBufferPointer();
    unsigned char *  flag = (masks[side] = Allocate<Mask>(size))->GetBufferPointer();
    unsigned short * label = (labels[side] = Allocate<Labels>(size))->GetBufferPointer();
    for (const Index<3> & index : ZeroBasedIndexRange<3>(size))
    {
      float wave = 0;
      int   cell = 0;
      for (unsigned int axis = 0; axis < 3; ++axis)
      {
        const float place = static_cast<float>(index[axis] + 2 * side) / static_cast<float>(size[axis] + 2);
        wave += std::sin(20 * place);
        cell = 5 * cell + static_cast<int>(4 * place + 0.15F * (wave + 3));
      }
      *value = 500 + 140 * wave + static_cast<float>(random() % 4096) / 128;
      *flag++ = *value++ > 600 ? 255 : 0;
      *label++ = wave > -1 ? cell + 1 : 0;
    }
  }
  if (areResident)
  {
    MoveToDevice(volumes);
    MoveToDevice(masks);
    MoveToDevice(labels);
  }
}

std::vector<ProcessingCase>
ListProcessingCases()
{
  std::vector<ProcessingCase> all;
  for (const std::vector<ProcessingCase> & family :
       { PixelwiseCases(), NeighborhoodCases(), LabelCases(), GridCases() })
  {
    all.insert(all.end(), family.begin(), family.end());
  }
  return all;
}
} // namespace benchmark
