# Code written for release 0.1.0 (commit 261d39a), which must still compile and link. Never edit examples/ or names.txt.
cmake_minimum_required(VERSION 3.18)
project(Released LANGUAGES C CXX)

find_package(ITK REQUIRED)
include("${ITK_USE_FILE}")
find_package(OclImaging 0.1 REQUIRED)

file(GLOB examples examples/*.cxx)
foreach(example IN LISTS examples)
  get_filename_component(name "${example}" NAME_WE)
  add_executable(${name} "${example}")
  target_link_libraries(${name} PRIVATE OclImaging::OclImaging ${ITK_LIBRARIES})
endforeach()
target_link_libraries(RegistrationV4 PRIVATE OclImaging::Factories)

# One file for all the headers, because ITK's own take most of the time to compile.
file(STRINGS names.txt lines REGEX "^[^#]")
list(TRANSFORM lines REPLACE "^([^ ].*)" "#include \"\\1\"")
list(JOIN lines "\n" source)
string(REGEX REPLACE "\n  ([A-Za-z0-9:]+)" "\nnamespace names_in_itk { using itk::\\1; }" source "${source}")
file(WRITE "${PROJECT_BINARY_DIR}/Names.cxx" "${source}\n")
add_library(Names OBJECT "${PROJECT_BINARY_DIR}/Names.cxx")
target_link_libraries(Names PRIVATE OclImaging::Elastix OclImaging::Factories)
