# Defines OclImagingNifti2: the static libnifti2, with a prefix on each symbol.
#
# ITK has its own copy of the library for version 1, whose functions have the same names and take other structures.
# If both were linked as they are, the order of loading would decide which of them each caller gets.

find_package(ZLIB REQUIRED)
find_path(nifti2_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
add_library(OclImagingNifti2 INTERFACE)

set(folder "${CMAKE_CURRENT_BINARY_DIR}/nifti2")
set(symbols "")
foreach(name IN ITEMS nifti2 znz)
  find_library(${name}_LIBRARY lib${name}.a REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${${name}_LIBRARY}")
  execute_process(COMMAND "${CMAKE_NM}" -g -P "${${name}_LIBRARY}" OUTPUT_VARIABLE table)
  string(REGEX MATCHALL "\n[A-Za-z0-9_]+ [BDRT] " defined "${table}")
  list(APPEND symbols ${defined})
endforeach()
list(TRANSFORM symbols REPLACE "\n([^ ]+) . " "\\1 itkocl_\\1\n" OUTPUT_VARIABLE renames)
list(TRANSFORM renames PREPEND "#define " OUTPUT_VARIABLE macros)
string(CONCAT renames ${renames})
string(CONCAT macros ${macros})
file(CONFIGURE OUTPUT "${folder}/renames.txt" CONTENT "${renames}")
file(CONFIGURE OUTPUT "${folder}/PrefixedNifti2.h" CONTENT "${macros}#include \"${nifti2_INCLUDE_DIR}/nifti2_io.h\"\n")

foreach(name IN ITEMS nifti2 znz)
  set(copy "${folder}/lib${name}.a")
  if("${${name}_LIBRARY}" IS_NEWER_THAN "${copy}" OR "${folder}/renames.txt" IS_NEWER_THAN "${copy}")
    execute_process(COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${folder}/renames.txt" "${${name}_LIBRARY}" "${copy}"
      RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "objcopy could not copy ${${name}_LIBRARY}. Install binutils, or set CMAKE_OBJCOPY.")
    endif()
  endif()
  target_link_libraries(OclImagingNifti2 INTERFACE "${copy}")
endforeach()
target_include_directories(OclImagingNifti2 SYSTEM INTERFACE "${folder}" "${nifti2_INCLUDE_DIR}")
target_link_libraries(OclImagingNifti2 INTERFACE ZLIB::ZLIB)
