# Copy this file to Modules/Remote/ in ITK's source tree. ITK then clones the module when Module_OclImaging is ON.

set(Module_OclImaging_GIT_REPOSITORY "" CACHE STRING "The URL or path of OclImaging's git repository")
mark_as_advanced(Module_OclImaging_GIT_REPOSITORY)
if(Module_OclImaging AND NOT Module_OclImaging_GIT_REPOSITORY AND NOT ITK_FORBID_DOWNLOADS)
  message(FATAL_ERROR "Set Module_OclImaging_GIT_REPOSITORY to the URL or path of OclImaging's git repository.")
endif()

itk_fetch_module(OclImaging
  "Filters and registration pyramids that give ITK's answer on any OpenCL device."
  MODULE_COMPLIANCE_LEVEL 2
  GIT_REPOSITORY "${Module_OclImaging_GIT_REPOSITORY}"
  GIT_TAG main
)
