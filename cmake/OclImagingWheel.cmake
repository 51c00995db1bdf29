# For a build of the wheel itk-oclimaging. Refuses an ITK from which it would come out empty, or would fail beside PyPI's itk.

if(NOT OclImaging_AS_ITK_MODULE OR NOT ITK_WRAP_PYTHON OR NOT ITK_VERSION MATCHES "^5\\.4")
  message(FATAL_ERROR "The wheel needs the build tree of an ITK 5.4 with ITK_WRAP_PYTHON=ON, and ${ITK_DIR} is not "
    "one. Set ITK_DIR to such a tree; see docs/how-to/itk-python.md.")
endif()
if(ITK_BUILD_SHARED)
  message(FATAL_ERROR "The ITK in ${ITK_DIR} has shared libraries, which PyPI's itk lacks. "
    "Build it with BUILD_SHARED_LIBS=OFF.")
endif()
# The default threader is one setting for the whole process.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT ITKTBB IN_LIST ITK_MODULES_ENABLED)
  message(FATAL_ERROR "The ITK in ${ITK_DIR} lacks TBB, which PyPI's itk makes the default threader, so no filter "
    "could be created. Build it with Module_ITKTBB=ON.")
endif()

# ITK's default would keep the first build's temporary prefix.
set(PY_SITE_PACKAGES_PATH . CACHE STRING "Where the package goes, relative to the prefix" FORCE)
