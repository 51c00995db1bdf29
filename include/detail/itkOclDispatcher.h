// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDispatcher_h
#define itkOclDispatcher_h

#include "itkOclExecution.h"

#include "itkProcessObject.h"

namespace itk::ocl
{
/** \class Dispatcher
 * \brief The part of OclImageToImageFilter that is compiled once: it runs a filter on the device, or falls back.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Dispatcher
{
public:
  explicit Dispatcher(ProcessObject & filter)
    : m_Filter(filter)
  {}

  /** Runs the pipeline's update of an output, such that inputs may stay on the device. A filter that streams updates
   * its inputs once for each piece. */
  void
  Update(const DataObject * output, const std::function<void()> & stockUpdate, unsigned int pieces = 1);

  /** Says which of those pieces comes next, for the reports of progress. */
  void
  SetPiece(unsigned int piece)
  {
    m_Piece = piece;
  }

  void
  Generate(const std::function<void(Execution &)> & onDevice, const std::function<void()> & onHost);

  /** Runs the stock code by choice: with no warning, and even if fall-back is forbidden. */
  void
  GenerateOnHost(const std::function<void()> & onHost);

  /** Whether this thread is inside a filter's stock code, where every filter that is reached stays on the host. */
  static bool
  IsInStockCode();

  OclExecutionSite
  GetLastSite() const
  {
    return m_LastSite;
  }

private:
  void
  GenerateOnDevice(const std::function<void(Execution &)> & onDevice);

  void
  ReportProgress(double fraction) const;

  ProcessObject &  m_Filter;
  bool             m_ConsumerReadsDevice{ false };
  OclExecutionSite m_LastSite{ OclExecutionSite::None };
  unsigned int     m_Piece{ 0 };
  unsigned int     m_Pieces{ 1 };
};

/** Runs work that is no filter's and makes no image on the device, or falls back as a filter does. */
OclImaging_EXPORT OclExecutionSite
Dispatch(const Object &                           worker,
         const std::function<void(Execution &)> & onDevice,
         const std::function<void()> &            onHost);

/** Runs such work's stock code by choice: with no warning, and even if fall-back is forbidden. */
OclImaging_EXPORT OclExecutionSite
DispatchToHost(const Object & worker, const std::function<void()> & onHost);
} // namespace itk::ocl

#endif
