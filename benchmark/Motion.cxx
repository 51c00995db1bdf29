// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Times the estimation of motion on a series of a head with known rigid motion and noise, and gives its error.

#include "Timing.h"
#include "detail/itkOclImageLayout.h"
#include "itkOclJob.h"
#include "itkOclRuntime.h"
#include "registration/motion/Motion.h"

#include "itkEuler3DTransform.h"
#include "itkImageFileReader.h"
#include "itkIndexRange.h"
#include "itkLinearInterpolateImageFunction.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <random>

namespace
{
using Volume = itk::Image<float, 3>;
using Rigid = itk::Euler3DTransform<double>;
namespace motion = itk::ocl::motion;

/** Frames of 96x96x60 voxels of 2.4 mm round the head's centre. The first is still. */
struct MovingHead
{
  MovingHead(const Volume & head, int frameCount)
  {
    const auto centre =
      head.TransformIndexToPhysicalPoint<double>(Volume::IndexType{ { 0, 0, 0 } }) +
      (head.TransformIndexToPhysicalPoint<double>(head.GetBufferedRegion().GetUpperIndex()) - head.GetOrigin()) / 2;
    grid->SetRegions(itk::Size<3>{ 96, 96, 60 });
    grid->SetSpacing(2.4);
    grid->SetOrigin(centre - Volume::SpacingType(std::array{ 47.5, 47.5, 29.5 }.data()) * 2.4);

    const auto values = itk::LinearInterpolateImageFunction<Volume>::New();
    values->SetInputImage(&head);
    brightest = *std::max_element(head.GetBufferPointer(), head.GetBufferPointer() + head.GetPixelContainer()->Size());
    std::mt19937                           random(1);
    std::normal_distribution<float>        noise(0, 0.02F * brightest);
    std::uniform_real_distribution<double> upToOne(-1, 1);
    for (int frame = 0; frame < frameCount; ++frame)
    {
      Rigid::ParametersType parameters(6);
      for (unsigned int number = 0; number < 6; ++number)
      {
        parameters[number] = frame == 0 ? 0 : upToOne(random) * (number < 3 ? 0.05 : 3);
      }
      const Rigid::Pointer & toHead = truths.emplace_back(Rigid::New());
      toHead->SetCenter(centre);
      toHead->SetParameters(parameters);
      for (const auto & index : itk::ZeroBasedIndexRange<3>(grid->GetBufferedRegion().GetSize()))
      {
        const auto point = toHead->TransformPoint(grid->TransformIndexToPhysicalPoint<double>(index));
        pixels.push_back((values->IsInsideBuffer(point) ? static_cast<float>(values->Evaluate(point)) : 0) +
                         noise(random));
      }
    }
  }

  /** A point of the reference should reach the same point of the head through every frame. */
  double
  MeanErrorOf(const std::vector<motion::FrameMotion> & motions) const
  {
    double      sum = 0;
    std::size_t count = 0;
    for (itk::OffsetValueType pixel = 0; pixel < grid->GetOffsetTable()[3]; pixel += 101)
    {
      const auto                     point = grid->TransformIndexToPhysicalPoint<double>(grid->ComputeIndex(pixel));
      std::vector<Volume::PointType> reached;
      Volume::SpacingType            mean(0.0);
      for (std::size_t frame = 0; frame < motions.size() && pixels[pixel] > 0.15 * brightest; ++frame)
      {
        reached.push_back(truths[frame]->TransformPoint(motions[frame].map({ point[0], point[1], point[2] }).data()));
        mean += reached.back().GetVectorFromOrigin() / static_cast<double>(motions.size());
      }
      for (const Volume::PointType & found : reached)
      {
        sum += (found.GetVectorFromOrigin() - mean).GetNorm();
        ++count;
      }
    }
    return sum / static_cast<double>(count);
  }

  Volume::Pointer             grid{ Volume::New() };
  float                       brightest{};
  std::vector<Rigid::Pointer> truths;
  std::vector<float>          pixels;
};
} // namespace

int
main(int argc, char ** argv)
try
{
  std::string headFile;
  int         frames = 300;
  CLI::App    app("Times the estimation of a series' rigid motion, with the series on the host.");
  app.add_option("head", headFile, "A volume of a human head, such as ch2.nii.gz")->required();
  app.add_option("--frames", frames, "Default: 300")->check(CLI::Range(2, 10'000));
  CLI11_PARSE(app, argc, argv);

  const MovingHead     head(*itk::ReadImage<Volume>(headFile), frames);
  const motion::Series series{ 3, itk::ocl::GridOf(*head.grid), frames, head.pixels.data() };
  std::printf("%s\n\n| Reference | Time, ms | Mean error, mm |\n|---|--:|--:|\n",
              itk::OclRuntime::GetDevice().Name.c_str());
  for (const motion::Options & options : { motion::Options{}, motion::Options{ false, 0 } })
  {
    const auto estimate = [&] {
      itk::ocl::Job job("motion");
      return motion::EstimateMotion(job, series, options);
    };
    const double error = head.MeanErrorOf(estimate());
    std::printf("| %s | %.0f | %.3f |\n",
                options.reference ? "One frame" : "The mean",
                benchmark::MedianTime(3, estimate),
                error);
  }
  return EXIT_SUCCESS;
}
catch (const std::exception & error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
