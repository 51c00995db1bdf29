if("${ITK_VERSION_MAJOR}.${ITK_VERSION_MINOR}" VERSION_LESS 5.4)
  message(WARNING "OclImaging is left out of Python: its wrapping needs ITK 5.4.")
  return()
endif()

include(WrapMacros.cmake)
include(../cmake/OclImagingFilterList.cmake)

itk_wrap_module(OclImaging)
# No file format appears in the interface. Without them, ITK's tree needs fewer interface files.
list(REMOVE_ITEM WRAPPER_LIBRARY_DEPENDS ${OclImaging_UNLINKED_ITK_MODULES})
# ITK's macros share the process's singletons with a module only if it names ITKCommon.
set(WRAPPER_LIBRARY_LINK_LIBRARIES ITKCommon OclImagingElastix)
set(WRAPPER_SUBMODULE_ORDER itkOclRuntime itkOclImage itkOclPyramidImageFilterBase)
# ITK takes the definitions for its parser from the folder above this one, which must be the module's.
set(WRAPPER_LIBRARY_SOURCE_DIR "${OclImaging_BINARY_DIR}/wrap-files")
oclimaging_write_wrap_files("${WRAPPER_LIBRARY_SOURCE_DIR}")
itk_auto_load_submodules()

# These come last, so that they replace the generated functions of the same names.
string(APPEND ITK_WRAP_PYTHON_LIBRARY_IMPORTS "from itk.oclimaging.public import *\n")
foreach(name IN ITEMS OclDefaultParameterMap OclDenseMetric OclExecutionSite OclFallback OclParameterMap
    OclRegistrationModel OclTransformChain)
  add_python_config_template(${name} itk::${name} ${name} "")
endforeach()
itk_end_wrap_module()

# The pixel loops here are only the fall-back. They get the level that distributions build ITK programs with.
set_target_properties(OclImagingPython PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
target_compile_options(OclImagingPython PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O2>")

file(GLOB python_sources CONFIGURE_DEPENDS oclimaging/*.py)
foreach(source IN LISTS python_sources)
  configure_file("${source}" "${ITK_PYTHON_PACKAGE_DIR}/oclimaging/" COPYONLY)
endforeach()
wrap_itk_python_bindings_install(/itk/oclimaging OclImaging ${python_sources})
