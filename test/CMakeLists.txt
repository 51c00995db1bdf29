if("${itk-module}" STREQUAL "OclImaging-Test")
  # ITK's tree adds this folder beside the module's, so it inherits none of the module's settings.
  set(OclImaging_IN_ITK_TREE ON)
  set(OclImaging_AS_ITK_MODULE ON)
  set(PROJECT_SOURCE_DIR "${OclImaging_SOURCE_DIR}")
  set(PROJECT_BINARY_DIR "${OclImaging_BINARY_DIR}")
  include(../cmake/OclImagingBuildSettings.cmake)
  include(../cmake/OclImagingDependencies.cmake)
  include(../cmake/OclImagingPrecompiledHeaders.cmake)
endif()

if(OclImaging_AS_ITK_MODULE)
  itk_module_test()
  # ITK labels only the tests that its own macros add.
  set_property(DIRECTORY PROPERTY LABELS OclImaging)
  itk_module_config(gtest ITKGoogleTest)
  # In ITK 6, the module names no libraries.
  if(TARGET GTest::gtest)
    set(gtest_LIBRARIES GTest::gtest)
  endif()
else()
  find_package(GTest REQUIRED)
  set(gtest_LIBRARIES GTest::gtest)
endif()
oclimaging_use_itk_io()
# The tests instantiate many stock filters, and their compile time outweighs their run time.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cxx)
add_library(OclImagingTestSupport STATIC ${sources})
target_include_directories(OclImagingTestSupport PUBLIC .)
target_link_libraries(OclImagingTestSupport PUBLIC OclImaging ${gtest_LIBRARIES} ${ITK_LIBRARIES})
oclimaging_precompile_headers(OclImagingTestSupport ${OclImaging_TEST_HEADERS})

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(devices/layer)
  add_dependencies(OclImagingTestSupport OclImagingDeviceLayer)
endif()

# One program, so that it is easy to take to a machine with another device.
file(GLOB sources CONFIGURE_DEPENDS faults/*.cxx filters/*.cxx pipeline/*.cxx runtime/*.cxx)
add_executable(OclImagingTests ${sources})
target_link_libraries(OclImagingTests PRIVATE OclImagingTestSupport ${CMAKE_DL_LIBS})
oclimaging_precompile_headers(OclImagingTests REUSE_FROM OclImagingTestSupport)

# No path is compiled into a test. It looks beside its own program, and in these folders for other layouts of a build.
set(search_path "${PROJECT_BINARY_DIR}:$<TARGET_FILE_DIR:OclImaging>/..")
foreach(program IN ITEMS itkocl elastix-ocl transformix-ocl BrainPyramid)
  if(TARGET ${program})
    string(APPEND search_path ":$<TARGET_FILE_DIR:${program}>")
  endif()
endforeach()

# Copies the files that match to share/<folder> in the build, so that they travel with the tests.
function(copy_for_tests folder pattern)
  file(GLOB files CONFIGURE_DEPENDS "${pattern}")
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/share/${folder}")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "${PROJECT_BINARY_DIR}/share/${folder}/${name}" COPYONLY)
  endforeach()
endfunction()

# For the program cache, PoCL would compile every kernel a second time. Its own cache still works, and the tests of the
# program cache name their own folder.
set(OclImaging_TEST_ENVIRONMENT
  "ITK_OCL_TEST_PATH=${search_path}"
  ITK_OCL_FALLBACK=forbid
  ITK_OCL_CACHE_DIR=
  "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/cache/pocl")

include(GoogleTest)
include(AddTestsByFile.cmake)
add_tests_by_file(OclImagingTests "")

# A simulator that reports every access out of bounds and every race. It is slow, so it gets small cases.
find_program(OCLGRIND_PROGRAM oclgrind)
set(OclImaging_OCLGRIND_FINDINGS
  "Invalid (read|write)|data race|[Dd]ivergence|Unaligned|Oclgrind - OpenCL runtime error|FATAL")
if(OCLGRIND_PROGRAM)
  add_test(NAME Oclgrind COMMAND "${OCLGRIND_PROGRAM}" --check-api --data-races --local-mem-size 16384
    $<TARGET_FILE:OclImagingTests> --gtest_filter=SmallCases.*:OddInputs.*Transforms)
  set_tests_properties(Oclgrind PROPERTIES ENVIRONMENT "ITK_OCL_CACHE_DIR=;ITK_OCL_DEVICE=Oclgrind"
    FAIL_REGULAR_EXPRESSION "${OclImaging_OCLGRIND_FINDINGS}")
endif()

option(OclImaging_LARGE_TESTS "Build the tests that need 64 GB of memory" OFF)
if(OclImaging_LARGE_TESTS)
  add_subdirectory(large)
endif()

foreach(folder IN ITEMS apps devices elastix factories headers layers package processing registration v4)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()

# ITK's target for the whole module holds only what ITK's own macros add.
if(TARGET OclImaging-all)
  get_directory_property(folders SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    add_dependencies(OclImaging-all OclImagingTests ${targets})
  endforeach()
endif()
