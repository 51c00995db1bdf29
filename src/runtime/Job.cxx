// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclJob.h"

#include "runtime/Counters.h"
#include "runtime/DeviceChoice.h"
#include "runtime/Errors.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
namespace
{
Device &
DeviceFor(const std::string & operation, Device * given)
{
  try
  {
    RefuseForkedChild();
    return given ? *given : OpenChosenDevice();
  }
  catch (const OclUnsupportedError & error)
  {
    ThrowUnsupported(operation + ": " + error.GetDescription());
  }
}

/** A GPU that shares the host's memory reaches it by pages and cache lines. Its driver would copy any other buffer,
 * outside the budget, and a larger one would reach past the caller's. */
bool
CanBorrow(const Job & job, const Layout & layout, const void * host)
{
  constexpr std::size_t pageBytes = 4096;
  constexpr std::size_t lineBytes = 64;
  return job.UsesHostMemory() ||
         (job.GetDeviceInfo().SharesHostMemory && !OclRuntime::GetForceSeparateMemory() &&
          reinterpret_cast<std::uintptr_t>(host) % pageBytes == 0 && layout.Bytes() % lineBytes == 0);
}
} // namespace

Job::Job(std::string operation, Device * device)
  : m_Operation(std::move(operation))
  , m_Device(DeviceFor(m_Operation, device))
  , m_UsesHostMemory(m_Device.info.SharesHostMemory && m_Device.info.IsCpu && !OclRuntime::GetForceSeparateMemory())
{}

Job::~Job()
{
  this->Abandon();
}

void
Job::Abandon()
{
  m_Device.Drain();
  m_Deliveries.clear();
  m_ParametersInFlight.clear();
}

const OclDeviceInfo &
Job::GetDeviceInfo() const
{
  return m_Device.info;
}

Volume
Job::Allocate(const Layout & layout, Lifetime lifetime) const
{
  return { layout, m_Device.pool.Take(*this, layout, lifetime) };
}

Volume
Job::Borrow(const Layout & layout, void * host, bool writable) const
{
  this->RequireAllocatable(layout);
  cl_int     status = CL_SUCCESS;
  cl::Buffer handle(m_Device.context,
                    CL_MEM_USE_HOST_PTR | (writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY),
                    layout.Bytes(),
                    host,
                    &status);
  this->Check(status, "sharing the host's buffer of " + layout.Describe());
  return { layout, std::make_shared<Buffer>(Buffer{ &m_Device, std::move(handle), layout.Bytes(), true }) };
}

Volume
Job::ReadHost(const Layout & layout, const void * host, Lifetime lifetime)
{
  // Where images become resident, a lasting volume may outlive the host's buffer.
  const bool borrows = lifetime == Lifetime::Lasting ? m_UsesHostMemory : CanBorrow(*this, layout, host);
  return borrows ? this->Borrow(layout, const_cast<void *>(host), false)
                 : this->Upload(layout, host, layout.region, lifetime);
}

Volume
Job::ReadHostPart(const Layout & buffered, const void * host, const Region & part)
{
  const HostBlock block(buffered, host, part);
  return block.CountRows() == 1 ? this->ReadHost(buffered.With(part), block.GetFirstByte())
                                : this->Upload(buffered, host, part, Lifetime::Scratch);
}

Volume
Job::Upload(const Layout & buffered, const void * host, const Region & part, Lifetime lifetime)
{
  Volume volume = this->Allocate(buffered.With(part), lifetime);
  this->Check(m_Device.staging.Upload({ buffered, host, part }, volume.buffer->handle),
              "uploading " + volume.Describe());
  this->Count(&OclStatistics::Uploads);
  this->Count(&OclStatistics::BytesUploaded, volume.Bytes());
  return volume;
}

Volume
Job::OverwriteHost(const Layout & layout, void * host)
{
  AdviseHugePages(host, layout.Bytes());
  const bool borrows = CanBorrow(*this, layout, host);
  m_Deliveries.push_back(
    { borrows ? this->Borrow(layout, host, true) : this->Allocate(layout, Lifetime::Lasting), host, borrows });
  return m_Deliveries.back().volume;
}

Volume
Job::ModifyHost(const Layout & layout, void * host)
{
  m_Deliveries.push_back({ m_UsesHostMemory ? this->Borrow(layout, host, true)
                                            : this->Upload(layout, host, layout.region, Lifetime::Scratch),
                           host,
                           m_UsesHostMemory });
  return m_Deliveries.back().volume;
}

void
Job::DeliverTo(const Volume & volume, void * host)
{
  m_Deliveries.push_back({ volume, host, false });
}

void
Job::Download(const Volume & volume, void * host)
{
  AdviseHugePages(host, volume.Bytes());
  this->Check(m_Device.staging.Download(volume.buffer->handle, { volume, host }), "downloading " + volume.Describe());
  this->Count(&OclStatistics::Downloads);
  this->Count(&OclStatistics::BytesDownloaded, volume.Bytes());
}

void
Job::UploadBlock(const Layout & buffered, const void * host, const Volume & block)
{
  this->Check(m_Device.blockUploads.Upload({ buffered, host, block.region }, block.buffer->handle),
              "uploading " + block.Describe());
  this->Count(&OclStatistics::Uploads);
  this->Count(&OclStatistics::BytesUploaded, block.Bytes());
}

void
Job::DownloadBlock(const Volume & block, const Layout & buffered, void * host)
{
  this->Check(m_Device.blockDownloads.Download(block.buffer->handle, { buffered, host, block.region }),
              "downloading " + block.Describe());
  this->Count(&OclStatistics::Downloads);
  this->Count(&OclStatistics::BytesDownloaded, block.Bytes());
}

Volume
Job::SendParameters(const void * values, ScalarType type, std::size_t count)
{
  Layout layout{ type, 1, 1, {} };
  layout.region.size[0] = static_cast<std::int64_t>(count);
  Volume volume = this->Allocate(layout);

  // A blocking write would wait for the kernels before it, so the job keeps a copy instead.
  const auto * const        first = static_cast<const char *>(values);
  const std::vector<char> & copy = m_ParametersInFlight.emplace_back(first, first + layout.Bytes());
  this->Check(m_Device.queue.enqueueWriteBuffer(volume.buffer->handle, CL_FALSE, 0, copy.size(), copy.data()),
              "sending " + layout.Describe());
  this->Count(&OclStatistics::ParameterBytes, copy.size());
  return volume;
}

Volume
Job::SendConstants(const void * values, ScalarType type, std::size_t count)
{
  const Layout layout{ type, 1, 1, { {}, { static_cast<std::int64_t>(count), 1, 1, 1 } } };
  if (count == 0 || layout.Bytes() > ConstantCache::LargestBytes)
  {
    return this->SendParameters(values, type, count);
  }
  return { layout, m_Device.constants.Get(*this, { static_cast<const char *>(values), layout.Bytes() }) };
}

Volume
Job::SendLargeParameters(const Layout & layout, const void * values)
{
  Volume volume = this->Allocate(layout);
  this->Check(m_Device.staging.Upload({ layout, values }, volume.buffer->handle), "sending " + layout.Describe());
  this->Count(&OclStatistics::ParameterBytes, layout.Bytes());
  return volume;
}

void
Job::ReceiveParameters(const Volume & volume, void * values) const
{
  // While a read waits for the kernels, NVIDIA's driver shuts out the other lanes.
  if (m_Device.laneCount > 1)
  {
    this->Check(m_Device.Drain(), "waiting for " + volume.Describe());
  }
  this->Check(m_Device.queue.enqueueReadBuffer(volume.buffer->handle, CL_TRUE, 0, volume.Bytes(), values),
              "receiving " + volume.Describe());
}

void
Job::Finish()
{
  this->Wait();
  for (const auto & [volume, host, isBorrowed] : std::exchange(m_Deliveries, {}))
  {
    if (isBorrowed)
    {
      // Mapping copies nothing here, but only it guarantees that the host sees the kernels' writes.
      const cl::Buffer & handle = volume.buffer->handle;
      cl_int             status = CL_SUCCESS;
      void * const       mapped =
        m_Device.queue.enqueueMapBuffer(handle, CL_TRUE, CL_MAP_READ, 0, volume.Bytes(), nullptr, nullptr, &status);
      this->Check(status != CL_SUCCESS ? status : m_Device.queue.enqueueUnmapMemObject(handle, mapped),
                  "mapping " + volume.Describe());
    }
    else
    {
      this->Download(volume, host);
    }
  }
}

void
Job::Flush() const
{
  this->Check(m_Device.queue.flush(), "starting the queued kernels");
}

void
Job::Wait()
{
  this->Check(m_Device.Drain(), "running the queued kernels");
  m_AwaitedLaunches = m_Statistics.Launches;
  m_ParametersInFlight.clear();
}

void
Job::Fail(const std::string & causeAndCure) const
{
  ThrowError(m_Operation + " on " + m_Device.info.Name + ": " + causeAndCure);
}

void
Job::Refuse(const std::string & causeAndCure) const
{
  ThrowUnsupported(m_Operation + " on " + m_Device.info.Name + ": " + causeAndCure);
}

void
Job::RefuseForMemory(const std::string & causeAndCure) const
{
  throw OclOutOfMemoryError("OclImaging", 0, m_Operation + " on " + m_Device.info.Name + ": " + causeAndCure, "");
}

void
Job::Check(int status, const std::string & action) const
{
  if (status != CL_SUCCESS)
  {
    const std::string message = action + " failed, with " + FormatBytes(OclRuntime::GetStatistics().LiveBytes) +
                                " of " + FormatBytes(m_Device.info.GlobalMemoryBytes) +
                                " in use: " + ExplainStatus(status);
    IsOutOfMemory(status) ? this->RefuseForMemory(message) : this->Refuse(message);
  }
}

void
Job::RequireAllocatable(const Layout & layout) const
{
  if (layout.Bytes() > m_Device.info.LargestAllocationBytes)
  {
    this->RefuseForMemory("a buffer of " + layout.Describe() + " exceeds the device's largest, " +
                          FormatBytes(m_Device.info.LargestAllocationBytes) +
                          ". Request a smaller region, or choose another device with ITK_OCL_DEVICE.");
  }
}

void
Job::Count(std::uint64_t OclStatistics::*counter, std::uint64_t amount)
{
  // The lock also covers the job's own counters, to which the thread that uploads blocks adds.
  Counters::Update([&](OclStatistics & all) {
    all.*counter += amount;
    m_Statistics.*counter += amount;
  });
}

void
Job::ObserveProgress(std::function<void(double)> observer, bool waitForDevice)
{
  m_ProgressObserver = std::move(observer);
  m_ProgressWaits = waitForDevice;
}

Job::Steps::Steps(Job & job, std::size_t count)
  : m_Job(job)
  , m_OuterStart(job.m_StepStart)
  , m_OuterWidth(job.m_StepWidth)
{
  job.m_StepWidth /= static_cast<double>(std::max<std::size_t>(count, 1));
}

Job::Steps::~Steps()
{
  m_Job.m_StepStart = m_OuterStart;
  m_Job.m_StepWidth = m_OuterWidth;
}

void
Job::Steps::Next()
{
  m_Job.m_StepStart += m_Job.m_StepWidth;
  if (m_Job.m_ProgressWaits)
  {
    m_Job.Wait();
  }
  if (m_Job.m_ProgressObserver)
  {
    // Work that starts again with smaller blocks must not seem to go backwards.
    m_Job.m_Progress = std::max(m_Job.m_Progress, m_Job.m_StepStart);
    m_Job.m_ProgressObserver(m_Job.m_Progress);
  }
}
} // namespace itk::ocl
