// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclJob_h
#define itkOclJob_h

#include "itkOclRuntime.h"
#include "itkOclVolume.h"

#include <functional>
#include <vector>

namespace itk::ocl
{
class Device;

enum class Lifetime : std::uint8_t
{
  Scratch, ///< Soon freed, so it may borrow a larger buffer.
  Lasting  ///< Held until the job ends, or longer.
};

/** \class Job
 * \brief One operation's use of one device: its memory, transfers, progress and errors.
 *
 * Work is queued and completes in Finish(). Host memory given to a job must outlive it. However a job
 * ends, nothing of it is left on the queue. A job belongs to one thread.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT Job
{
public:
  /** Runs on the given device, or else on the chosen one. The operation's name starts every message. */
  explicit Job(std::string operation, Device * device = nullptr);
  Job(const Job &) = delete;
  Job &
  operator=(const Job &) = delete;
  ~Job();

  Device &
  GetDevice() const
  {
    return m_Device;
  }

  const OclDeviceInfo &
  GetDeviceInfo() const;

  /** Whether kernels work directly on the host's buffers. */
  bool
  UsesHostMemory() const
  {
    return m_UsesHostMemory;
  }

  /** Device memory with undefined content. */
  Volume
  Allocate(const Layout & layout, Lifetime lifetime = Lifetime::Scratch) const;

  /** The host's pixels, for kernels to read. */
  Volume
  ReadHost(const Layout & layout, const void * host, Lifetime lifetime = Lifetime::Scratch);

  /** The same for a part of the host's buffer. */
  Volume
  ReadHostPart(const Layout & buffered, const void * host, const Region & part);

  /** A volume for kernels to fill. Its pixels are in the host's buffer after Finish(). */
  Volume
  OverwriteHost(const Layout & layout, void * host);

  /** The host's pixels, for kernels to change. They are back in the host's buffer after Finish(). */
  Volume
  ModifyHost(const Layout & layout, void * host);

  /** Has Finish() copy the volume to the host. */
  void
  DeliverTo(const Volume & volume, void * host);

  /** Fills the block from its part of a buffer on the host, while kernels run. None of them may use the block.
   * One other thread may call this, while the job's own calls DownloadBlock(). */
  void
  UploadBlock(const Layout & buffered, const void * host, const Volume & block);

  /** The reverse of UploadBlock(). */
  void
  DownloadBlock(const Volume & block, const Layout & buffered, void * host);

  /** Copies the pixels to the host, and waits for them. */
  void
  Download(const Volume & volume, void * host);

  /** Weights or a table, for kernels to read. */
  Volume
  SendParameters(const void * values, ScalarType type, std::size_t count);

  /** The same for values that no kernel changes. If they are few and were sent before, they are not sent again. */
  Volume
  SendConstants(const void * values, ScalarType type, std::size_t count);

  /** The same for many values, such as a displacement field: faster, but it may wait for the kernels before it. */
  Volume
  SendLargeParameters(const Layout & layout, const void * values);

  /** Waits for the kernels, and copies a few numbers that they wrote. */
  void
  ReceiveParameters(const Volume & volume, void * values) const;

  /** Starts the queued kernels. */
  void
  Flush() const;

  /** Waits for the kernels. */
  void
  Wait();

  /** Adds to OclStatistics::PointsMappedOnHost. */
  void
  CountHostMapping(std::uint64_t points)
  {
    this->Count(&OclStatistics::PointsMappedOnHost, points);
  }

  /** Records that the host maps all the points of a block, which the device then interpolates at. */
  void
  NoteHostMapping()
  {
    m_MapsOnHost = true;
  }

  bool
  MapsOnHost() const
  {
    return m_MapsOnHost;
  }

  /** Waits for the kernels, and delivers what the host is due. */
  void
  Finish();

  /** Whether anything was launched since the last wait, or is still due to the host. */
  bool
  HasUnfinishedWork() const
  {
    return m_Statistics.Launches != m_AwaitedLaunches || !m_Deliveries.empty();
  }

  /** After a failure: waits until nothing is queued, and forgets what the host was due. */
  void
  Abandon();

  /** Throws ExceptionObject, naming the operation and the device. */
  [[noreturn]] void
  Fail(const std::string & causeAndCure) const;

  /** Throws OclUnsupportedError, naming the operation and the device. */
  [[noreturn]] void
  Refuse(const std::string & causeAndCure) const;

  /** Throws OclOutOfMemoryError, naming the operation and the device. */
  [[noreturn]] void
  RefuseForMemory(const std::string & causeAndCure) const;

  /** Fails unless the OpenCL status is success, with OclOutOfMemoryError if that is the cause. */
  void
  Check(int status, const std::string & action) const;

  /** Refuses a layout that exceeds the device's largest buffer. */
  void
  RequireAllocatable(const Layout & layout) const;

  /** This job's share of the transfer and launch counters. */
  const OclStatistics &
  GetStatistics() const
  {
    return m_Statistics;
  }

  /** Calls the observer with the fraction done, after each step. It may throw to stop the job.
   * With waitForDevice, a step counts as done when the device has finished it, not when it is queued. */
  void
  ObserveProgress(std::function<void(double)> observer, bool waitForDevice);

  /** Divides the current step into equal steps for as long as it lives. */
  class OclImaging_EXPORT Steps
  {
  public:
    Steps(Job & job, std::size_t count);
    Steps(const Steps &) = delete;
    Steps &
    operator=(const Steps &) = delete;
    ~Steps();

    /** Ends a step and reports it. */
    void
    Next();

  private:
    Job &  m_Job;
    double m_OuterStart;
    double m_OuterWidth;
  };


private:
  friend class Kernel;

  struct Delivery
  {
    Volume volume;
    void * host;
    bool   isBorrowed;
  };

  Volume
  Borrow(const Layout & layout, void * host, bool writable) const;

  Volume
  Upload(const Layout & buffered, const void * host, const Region & part, Lifetime lifetime);

  void
  Count(std::uint64_t OclStatistics::*counter, std::uint64_t amount = 1);


  std::string                    m_Operation;
  Device &                       m_Device;
  bool                           m_UsesHostMemory;
  OclStatistics                  m_Statistics;
  std::vector<Delivery>          m_Deliveries;
  std::vector<std::vector<char>> m_ParametersInFlight;
  std::function<void(double)>    m_ProgressObserver;
  bool                           m_ProgressWaits{ false };
  bool                           m_MapsOnHost{ false };
  std::uint64_t                  m_AwaitedLaunches{ 0 };
  double                         m_Progress{ 0 };
  double                         m_StepStart{ 0 };
  double                         m_StepWidth{ 1 };
};
} // namespace itk::ocl

#endif
