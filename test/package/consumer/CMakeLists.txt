# A user's project. FROM says where it gets the module: package, git (with URL) or itk.
cmake_minimum_required(VERSION 3.18)
project(Consumer LANGUAGES CXX)

# A project that already uses ITK chooses its own components, and must keep them.
if(FIND_ITK_FIRST)
  enable_language(C)
  find_package(ITK REQUIRED COMPONENTS ITKCommon)
endif()
set(chosen "${ITK_LIBRARIES}")

if(FROM STREQUAL "itk")
  enable_language(C)
  find_package(ITK REQUIRED COMPONENTS OclImaging)
  include("${ITK_USE_FILE}")
elseif(FROM STREQUAL "git")
  include(FetchContent)
  FetchContent_Declare(OclImaging GIT_REPOSITORY "${URL}" GIT_TAG main)
  FetchContent_MakeAvailable(OclImaging)
else()
  find_package(OclImaging 0.1 REQUIRED)
endif()

if(FIND_ITK_FIRST AND NOT ITK_LIBRARIES STREQUAL chosen)
  message(FATAL_ERROR "Adding OclImaging changed ITK_LIBRARIES")
endif()

# One program for each library, so that each must bring all that it needs.
add_custom_target(check)
foreach(library IN ITEMS OclImaging Elastix)
  add_executable(Use${library} Use${library}.cxx)
  if(FROM STREQUAL "itk")
    target_link_libraries(Use${library} PRIVATE ${ITK_LIBRARIES})
  else()
    target_link_libraries(Use${library} PRIVATE OclImaging::${library})
  endif()
  add_custom_target(check${library} COMMAND Use${library})
  add_dependencies(check check${library})
endforeach()
