# Compiler settings shared by every target of this project.

# ITK 5.2's tree, or a parent project, may ask for an older standard.
if(NOT CMAKE_CXX_STANDARD OR CMAKE_CXX_STANDARD MATCHES "^(98|11|14)$")
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Rebuilding the shared library then relinks nothing else.
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

# Otherwise these are for ITK or the parent project to choose.
if(OclImaging_STANDS_ALONE)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

  find_program(CCACHE_PROGRAM ccache)
  if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
  endif()
endif()

include(GNUInstallDirs)
if(OclImaging_AS_ITK_MODULE)
  # A module's libraries are installed beside ITK's.
  if(NOT ITK_INSTALL_LIBRARY_DIR)
    set(ITK_INSTALL_LIBRARY_DIR lib)
  endif()
  set(CMAKE_INSTALL_LIBDIR "${ITK_INSTALL_LIBRARY_DIR}")
elseif(OclImaging_STANDS_ALONE AND NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  # An ITK outside the system's folders is then found where the build found it.
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
set(OclImaging_ORIGIN "$ORIGIN")
if(APPLE)
  set(OclImaging_ORIGIN "@loader_path")
endif()
list(PREPEND CMAKE_INSTALL_RPATH "${OclImaging_ORIGIN}" "${OclImaging_ORIGIN}/../${CMAKE_INSTALL_LIBDIR}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wshadow)
  if(OclImaging_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
  endif()
endif()
if(MSVC)
  # ITK's templates make more sections than an ordinary object file holds. The sources are UTF-8.
  add_compile_options(/bigobj /utf-8)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # ITK's library lists are long, and each unused entry costs start-up time.
  add_link_options("LINKER:--as-needed")
endif()

# For sources that are slow to optimise and gain nothing by it. They read arguments and call the libraries, or mostly
# instantiate ITK's CPU code, which runs only in a fall-back.
function(oclimaging_optimise_less)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1>")
  endif()
endfunction()
