// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Call.h"
#include "io/Messages.h"
#include "itkOclRuntime.h"

namespace itk::ocl::python
{
namespace
{
/** `error` is the package's class for all but a lack of memory, and bad arguments. */
void
TranslateError(const std::exception_ptr & thrown, void * error)
{
  try
  {
    std::rethrow_exception(thrown);
  }
  catch (const nb::python_error &)
  {
    throw;
  }
  catch (const std::invalid_argument &)
  {
    throw;
  }
  catch (const std::exception & cause)
  {
    std::string text = io::DescribeError(cause);
    if (text.find("No OpenCL platform") != std::string::npos)
    {
      text += " `pip install 'oclimaging[cpu]'` brings one for the CPU.";
    }
    PyErr_Format(io::IsMemoryError(cause) ? PyExc_MemoryError : static_cast<PyObject *>(error), "%s", text.c_str());
  }
}

void
BindRuntime(nb::module_ & module)
{
  nb::class_<OclDeviceInfo>(module, "Device", "One usable OpenCL device.")
    .def_ro("index", &OclDeviceInfo::Index)
    .def_ro("name", &OclDeviceInfo::Name)
    .def_ro("platform", &OclDeviceInfo::Platform)
    .def_ro("is_gpu", &OclDeviceInfo::IsGpu)
    .def_ro("has_double", &OclDeviceInfo::HasDouble)
    .def_ro("memory_bytes", &OclDeviceInfo::GlobalMemoryBytes)
    .def("__repr__", [](const OclDeviceInfo & device) {
      return "<Device " + std::to_string(device.Index) + ": " + device.Name + '>';
    });

  module.def(
    "devices", [] { return WithoutGil(OclRuntime::GetDevices); }, "Every usable OpenCL device.");
  module.def(
    "device", [] { return WithoutGil(OclRuntime::GetDevice); }, "The device that the work runs on.");
  module.def("select_device", OclRuntime::SetDeviceSelector);
  module.def("set_memory_limit",
             OclRuntime::SetMemoryLimit,
             nb::arg("bytes"),
             "The budget of each device. With 0, it is nine tenths of the device's memory.");
  module.def(
    "count_transfers",
    [] { return std::pair(OclRuntime::GetStatistics().Uploads, OclRuntime::GetStatistics().Downloads); },
    "How many images this process has copied to a device, and how many back.");
}
} // namespace
} // namespace itk::ocl::python

NB_MODULE(_core, module)
{
  using namespace itk::ocl::python;

  const nb::object error = nb::steal(PyErr_NewExceptionWithDoc(
    "oclimaging.Error", "The work has failed. The text names the cause and the cure.", PyExc_RuntimeError, nullptr));
  module.attr("Error") = error;
  module.attr("version") = PACKAGE_VERSION;
  nb::register_exception_translator(TranslateError, error.ptr());

  nb::module_::import_("atexit").attr("register")(nb::cpp_function(EndCallsAtExit));

  BindRuntime(module);
  BindImage(module);
  BindTransform(module);
  BindFiles(module);
  BindOperations(module);
  BindFilters(module);
  BindHistograms(module);
  BindRegistration(module);
}
