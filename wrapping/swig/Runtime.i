OCL_RETURN_AS_PYTHON_ENUM(OclExecutionSite)
OCL_RETURN_AS_PYTHON_ENUM(OclFallback)

%typemap(check) itkOclFallback {
  if ($1 != itkOclFallback::Warn && $1 != itkOclFallback::Forbid) {
    SWIG_exception_fail(SWIG_ValueError, "Unknown fall-back. Use itk.OclFallback.Warn or itk.OclFallback.Forbid.");
  }
}

%pythonprepend itkOclRuntime::SetCacheDirectory %{
    import os
    directory = os.fspath(directory)
%}
%pythonprepend itkOclRuntime::SetDeviceSelector %{
    selector = str(selector) if isinstance(selector, int) else selector
%}

// ITK's generator leaves out data members, so SWIG reads the structures from the header, and nothing else.
#define OclImaging_EXPORT
%ignore itk::operator<<;
%ignore itk::OclExecutionSite;
%ignore itk::OclFallback;
%ignore itk::OclRuntime;
%ignore itkOclRuntime::itkOclRuntime;
%apply unsigned long long { std::uint64_t };
%immutable;
%include "@OclImaging_SOURCE_DIR@/include/itkOclRuntime.h"
%mutable;
%template() std::vector<itk::OclDeviceInfo>;

%extend itk::OclDeviceInfo {
  %pythoncode %{
    from itk.oclimaging.record_methods import __repr__
  %}
}
%extend itk::OclStatistics {
  %pythoncode %{
    from itk.oclimaging.record_methods import __repr__
  %}
}
