# Checks that each folder uses only those below it:  cmake -DSOURCE_DIR=<the project> -P CheckLayers.cmake

cmake_minimum_required(VERSION 3.18)

# From the top. Folders that share a line may not use each other.
set(layers
  "apps/itkocl|apps/elastix-ocl|apps/transformix-ocl|python|wrapping|examples|benchmark"
  "apps/pairs|apps/pieces"
  apps/cli
  src/io
  src/factories
  include
  include/detail
  src/elastix
  src/registration
  src/pipeline
  src/mapping
  src/ops
  src/blocks
  src/runtime)

# A header under include/ belongs to the layer of the source that implements it, which is the source that includes it
# first. A header with no such source belongs to its own folder, unless it is listed here.
set(headers_of_src/factories Factories FieldWork Override OverrideWork RegistrationOverride RegistrationOverrides)
set(headers_of_src/pipeline ImageDataManager)
set(headers_of_src/mapping AdditiveTransform ImageLayout ImageMapping SeriesTransform TransformTree)
set(headers_of_src/runtime DeviceScope Exception OpenCL ScalarTypes ScalarValue)
set(headers_of_src/ops Neighborhood)

set(rank 0)
foreach(line IN LISTS layers)
  string(REPLACE "|" ";" folders "${line}")
  foreach(folder IN LISTS folders)
    set(rank_of_${folder} ${rank})
  endforeach()
  math(EXPR rank "${rank} + 1")
endforeach()

# Sets layer_of_<file> to the nearest enclosing layer. A kernel is in the layer of the sources of the same folder name.
function(find_layer file)
  string(REGEX REPLACE "^kernels/" "src/" folder "${file}")
  while(folder AND NOT DEFINED rank_of_${folder})
    get_filename_component(folder "${folder}" DIRECTORY)
  endwhile()
  if(NOT folder)
    message(FATAL_ERROR "${file} is in no layer. Move it, or add its folder to ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  set(layer_of_${file} "${folder}" PARENT_SCOPE)
endfunction()

# Sets uses_of_<file> to the project's files that it includes, in their order, and then the kernels that it names.
function(find_uses file)
  get_filename_component(own_folder "${file}" DIRECTORY)
  file(READ "${SOURCE_DIR}/${file}" text)
  string(REGEX MATCHALL "\n# *include *[\"<][^\">]+" lines "\n${text}")
  list(TRANSFORM lines REPLACE ".*[\"<]" "")
  set(uses "")
  foreach(name IN LISTS lines)
    foreach(folder IN ITEMS "${own_folder}" include include/detail src apps kernels .)
      get_filename_component(path "${folder}/${name}" ABSOLUTE BASE_DIR "${SOURCE_DIR}")
      file(RELATIVE_PATH path "${SOURCE_DIR}" "${path}")
      if(DEFINED layer_of_${path})
        list(APPEND uses "${path}")
        break()
      endif()
    endforeach()
  endforeach()
  string(REGEX MATCHALL "kernels::[A-Za-z0-9]+" names "${text}")
  foreach(name IN LISTS names)
    list(APPEND uses ${file_of_${name}})
  endforeach()
  set(uses_of_${file} "${uses}" PARENT_SCOPE)
endfunction()

get_filename_component(SOURCE_DIR "${SOURCE_DIR}" ABSOLUTE)
set(files "")
foreach(folder IN ITEMS apps benchmark examples include kernels python src wrapping)
  file(GLOB_RECURSE found RELATIVE "${SOURCE_DIR}" "${SOURCE_DIR}/${folder}/*")
  list(APPEND files ${found})
endforeach()
list(FILTER files INCLUDE REGEX "\\.(cl|cxx|h|hxx|i)$")
if(NOT files)
  message(FATAL_ERROR "There are no sources in ${SOURCE_DIR}")
endif()

foreach(file IN LISTS files)
  find_layer("${file}")
  if(file MATCHES "/([^/]+)\\.cl$")
    set(file_of_kernels::${CMAKE_MATCH_1} "${file}")
  endif()
endforeach()

foreach(file IN LISTS files)
  find_uses("${file}")
  if(file MATCHES "^src/.*\\.cxx$" AND uses_of_${file} MATCHES "^(include/[^;]*)")
    set(header "${CMAKE_MATCH_1}")
    # Of several sources that start with one header, the lowest decides.
    if(NOT implemented_${header} OR rank_of_${layer_of_${file}} GREATER rank_of_${layer_of_${header}})
      set(layer_of_${header} "${layer_of_${file}}")
      set(implemented_${header} ON)
    endif()
  endif()
endforeach()

foreach(layer IN LISTS layers)
  foreach(name IN LISTS headers_of_${layer})
    set(layer_of_include/itkOcl${name}.h "${layer}")
    set(layer_of_include/detail/itkOcl${name}.h "${layer}")
  endforeach()
endforeach()

set(violations "")
foreach(file IN LISTS files)
  set(layer "${layer_of_${file}}")
  foreach(used IN LISTS uses_of_${file})
    set(used_layer "${layer_of_${used}}")
    if(NOT used_layer STREQUAL layer AND NOT rank_of_${used_layer} GREATER rank_of_${layer})
      string(APPEND violations "  ${file} (${layer}) uses ${used} (${used_layer})\n")
    endif()
  endforeach()
endforeach()
if(violations)
  message(FATAL_ERROR "These files use a layer that is not below their own:\n${violations}")
endif()
list(LENGTH files count)
message(STATUS "All ${count} files keep to their layers")
