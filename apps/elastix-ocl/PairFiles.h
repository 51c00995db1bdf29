// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_PairFiles_h
#define OclImaging_apps_elastix_ocl_PairFiles_h

#include "InitialTransform.h"
#include "ParameterFiles.h"

#include "io/ImageFiles.h"
#include "io/MovingImage.h"

#include <chrono>

namespace itk::ocl::apps
{
/** What one registration reads. */
struct PairFiles : ParameterFiles
{
  /** Calls beforeImages() once the small files are known to be good. */
  PairFiles(const ParameterFiles & parameters, const Flags & flags, const std::function<void()> & beforeImages = {});

  /** It refers to the images, and lacks the initial transform. */
  RegistrationRequest
  MakeRequest() const;

  io::AnyGrid
  GetFixedGrid() const
  {
    return io::DropFlatAxes(Fixed.front().GetGrid(), Dimension);
  }

  std::chrono::steady_clock::time_point ReadStart{ std::chrono::steady_clock::now() };

  unsigned int Dimension{};

  /** Whether the last axis is time. */
  bool IsSeries{};
  /** With one component. */
  std::vector<io::AnyImage>           Fixed;
  std::vector<io::AnyImage>           Moving;
  std::vector<io::AnyImage>           FixedMasks;
  std::vector<io::AnyImage>           MovingMasks;
  std::map<std::string, io::AnyImage> RigidityImages;
  /** The first moving image with all its channels, for the result images. */
  std::optional<io::MovingImage>  Source;
  OclPointFile                    FixedPoints;
  OclPointFile                    MovingPoints;
  std::optional<InitialTransform> Initial;
  io::ImageSources                ResultSources;
  /** Every file that the flags name, so that no result replaces one. */
  io::PathList Inputs;
};
} // namespace itk::ocl::apps

#endif
