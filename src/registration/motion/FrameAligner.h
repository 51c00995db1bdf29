// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_motion_FrameAligner_h
#define OclImaging_registration_motion_FrameAligner_h

#include "registration/motion/FramePyramid.h"
#include "registration/motion/ReferenceLevel.h"

namespace itk::ocl::motion
{
/** The kernels' work on one level of some frames, whose motions it changes. */
class FrameAligner
{
public:
  /** The motions are those of the level's frames. Both must outlive this. */
  FrameAligner(Job & job, unsigned int dimension, const FrameLevel & level, FrameMotion * motions);

  /** Starts each frame at the whole shift at which it correlates best. */
  void
  SearchShifts(const ReferenceLevel & reference);

  /** Iterates until no frame moves by more than so many pixels. */
  void
  Refine(const ReferenceLevel & reference, double tolerance);

  /** For each pixel of the reference, the sum of the frames that reach it, and their count. */
  std::vector<cl_float2>
  SumFrames() const;

private:
  Kernel
  MakeKernel(const char * name) const;

  /** With the frames' maps as they are now. */
  Volume
  SendStates(std::vector<FrameState> states) const;

  reg::Launcher      m_Launcher;
  unsigned int       m_Dimension;
  const FrameLevel & m_Level;
  cl_int4            m_Size;
  cl_int             m_Count;
  FrameMotion *      m_Motions;
};
} // namespace itk::ocl::motion

#endif
