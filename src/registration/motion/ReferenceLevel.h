// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_motion_ReferenceLevel_h
#define OclImaging_registration_motion_ReferenceLevel_h

#include "registration/Launcher.h"
#include "registration/motion/Motion.h"

#include "vnl/vnl_matrix.h"

namespace itk::ocl::motion
{
using reg::AffineMap;
using reg::float4;

#include "kernels/registration/motion/MotionTypes.cl"

/** What SumResiduals() gives for a frame. */
using ResidualSums = std::array<double, 16>;

/** \brief One level of the image that the frames are aligned to.
 *
 * The method is Gauss and Newton's in its inverse compositional form (Baker and Matthews, 2004), in which only the
 * reference is differentiated. So all frames and iterations share one matrix, and a frame's noise pulls it nowhere. */
class ReferenceLevel
{
public:
  /** A change of a frame that lowers its residuals. */
  struct Step
  {
    Affine map;    ///< Comes before the frame's own.
    double length; ///< About how many pixels that moves the frame's edge.
    double gain;   ///< A factor of the frame's gain.
    double offset; ///< In units of the gain.
  };

  ReferenceLevel(const Grid &        grid,
                 unsigned int        dimension,
                 std::vector<float>  pixels,
                 const Coordinates & centre,
                 bool                isAffine);

  Step
  FindStep(const ResidualSums & sums) const;

  const std::vector<float> &
  GetPixels() const
  {
    return m_Pixels;
  }

  /** The steepest points. There are none if the image is flat. */
  const std::vector<MotionSample> &
  GetSamples() const
  {
    return m_Samples;
  }

  /** That of a frame that is as bright as the reference. It lacks the map. */
  FrameState
  GetFirstState() const;

  /** The pixels at each edge that the smoothing has spoilt. */
  const Coordinates &
  GetMargin() const
  {
    return m_Margin;
  }

private:
  void
  ChooseSamples(const Grid & grid);

  void
  Normalize();

  void
  InvertNormalMatrix();

  unsigned int              m_Dimension;
  std::vector<float>        m_Pixels;
  Coordinates               m_Centre;
  bool                      m_IsAffine;
  double                    m_Radius;
  double                    m_PixelSize;
  Coordinates               m_Margin{};
  std::vector<MotionSample> m_Samples;
  double                    m_Mean{};
  double                    m_Deviation{ 1 };
  vnl_matrix<double>        m_SumsToStep;
};
} // namespace itk::ocl::motion

#endif
