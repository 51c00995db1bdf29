cmake_minimum_required(VERSION 3.18)
project(Consumer LANGUAGES CXX)

# A project that already uses ITK chooses its own components, and must keep them.
if(FIND_ITK_FIRST)
  enable_language(C)
  find_package(ITK REQUIRED COMPONENTS ITKCommon)
  set(chosen "${ITK_LIBRARIES}")
endif()

find_package(OclImaging 0.1 REQUIRED)

if(FIND_ITK_FIRST AND NOT ITK_LIBRARIES STREQUAL chosen)
  message(FATAL_ERROR "find_package(OclImaging) changed ITK_LIBRARIES")
endif()

add_executable(Consumer Consumer.cxx)
target_link_libraries(Consumer PRIVATE OclImaging::OclImaging)
add_custom_target(check COMMAND Consumer)
