// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_MotionReport_h
#define apps_itkocl_MotionReport_h

#include "io/AnyImage.h"
#include "registration/motion/Motion.h"

namespace itk::ocl::apps
{
/** The rigid part of each frame's motion, as a table and as a picture. */
class MotionReport
{
public:
  /** A turn counts as the arc that it makes at the radius. */
  MotionReport(const motion::Series & series, const std::vector<motion::FrameMotion> & motions, double radius);

  std::string
  FormatCsv() const;

  io::AnyImage
  Draw() const;

  std::string
  Summarize() const;

  /** Of frames that fit far worse than the rest. */
  void
  WarnOfMisfits() const;

private:
  struct Column
  {
    std::string         name;
    std::vector<double> values{};
  };

  std::vector<Column> m_Shifts;
  std::vector<Column> m_Turns;
  Column              m_Displacement{ "framewise_displacement" };
  Column              m_Misfit{ "misfit" };
};
} // namespace itk::ocl::apps

#endif
