// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Subcommands.h"

#include "itkOclRuntime.h"

#include <iostream>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
void
PrintDevice(const OclDeviceInfo & device)
{
  const char * kind = device.IsGpu ? "GPU" : device.IsCpu ? "CPU" : "accelerator";
  std::cout << device.Index << ": " << device.Name << '\n'
            << "   Platform  " << device.Platform << ", driver " << device.DriverVersion << '\n'
            << "   Kind      " << kind << ", " << device.ComputeUnits << " compute units at " << device.ClockMegahertz
            << " MHz, " << (device.HasDouble ? "with" : "without") << " double precision\n"
            << "   Memory    " << FormatBytes(device.GlobalMemoryBytes)
            << (device.SharesHostMemory ? " shared with the host" : "") << ", largest buffer "
            << FormatBytes(device.LargestAllocationBytes) << ", local " << FormatBytes(device.LocalMemoryBytes) << '\n';
}

void
ListDevices()
{
  for (const OclDeviceInfo & device : OclRuntime::GetDevices())
  {
    PrintDevice(device);
  }

  // When there is none, or none matches the selector, the library's error says what to install or set.
  const OclDeviceInfo chosen = OclRuntime::GetDevice();
  const std::string   selector = OclRuntime::GetDeviceSelector();
  std::cout << "Chosen: " << chosen.Index << ", " << chosen.Name
            << (selector.empty() ? " (set ITK_OCL_DEVICE for another)" : " (ITK_OCL_DEVICE=" + selector + ")") << '\n';
}
} // namespace

void
AddDevicesCommand(CLI::App & program)
{
  program.add_subcommand("devices", "List the OpenCL devices, and say which one is used")->callback(ListDevices);
}
} // namespace itk::ocl::apps
