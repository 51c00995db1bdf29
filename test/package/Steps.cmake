# What the scripts in this folder share.

cmake_minimum_required(VERSION 3.18)
file(REMOVE_RECURSE "${WORK_DIR}")
file(MAKE_DIRECTORY "${WORK_DIR}")

# Runs a command that must succeed, and sets `output` to all that it printed.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}: ${status}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\" in:\n${text}")
  endif()
endfunction()

# Sets `package` to the file that CPack makes.
function(make_package generator extension)
  run("${CMAKE_CPACK_COMMAND}" --config "${BUILD_DIR}/CPackConfig.cmake" -G ${generator} -C "${CONFIG}" -B made)
  file(GLOB made "${WORK_DIR}/made/*.${extension}")
  file(REMOVE_RECURSE "${WORK_DIR}/made/_CPack_Packages")
  set(package "${made}" PARENT_SCOPE)
endfunction()

# The source and build folders exist while a test runs, so a package that leans on them would work by accident.
function(expect_self_contained prefix)
  file(GLOB_RECURSE scripts "${prefix}/*.cmake")
  foreach(script IN LISTS scripts)
    file(READ "${script}" text)
    foreach(folder IN ITEMS "${SOURCE_DIR}" "${BUILD_DIR}")
      string(FIND "${text}" "${folder}/" position)
      if(position GREATER_EQUAL 0)
        message(FATAL_ERROR "${script} names ${folder}")
      endif()
    endforeach()
  endforeach()

  if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    file(GLOB_RECURSE binaries "${prefix}/${BINDIR}/*" "${prefix}/*.so")
    foreach(binary IN LISTS binaries)
      run(ldd "${binary}")
      string(REPLACE "${prefix}/" "<prefix>/" loaded "${output}")
      if(loaded MATCHES "not found|OclImaging[^ ]* => [^<]")
        message(FATAL_ERROR "${binary} does not load its libraries from the package:\n${output}")
      endif()
    endforeach()
  endif()
endfunction()

# Makes the pyramid of an 8 x 8 image of sevens, on the device.
function(expect_pyramid prefix)
  if(NOT HAS_PROGRAMS)
    return()
  endif()
  string(ASCII 7 seven)
  string(REPEAT "${seven}" 64 pixels)
  file(WRITE "${WORK_DIR}/in.mha"
    "ObjectType = Image\nNDims = 2\nDimSize = 8 8\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n${pixels}")
  run("${CMAKE_COMMAND}" -E env ITK_OCL_LOG=1
    "${prefix}/${BINDIR}/itkocl" pyramid in.mha levels --levels 2 --format mhd --pixel-type uint8)
  expect("${output}" "\\[ocl\\] [A-Za-z]*Pyramid")
  file(READ "${WORK_DIR}/levels/level0.raw" coarsest HEX)
  string(REPEAT "07" 16 expected)
  expect("${coarsest}" "^${expected}$")
endfunction()

# Sets `autoload_folder` to the plug-in's folder, or to nothing if this build has no plug-in.
function(expect_plugin prefix)
  set(folder "")
  if(HAS_PLUGIN)
    set(folder "${prefix}/lib/OclImaging/autoload")
    file(GLOB files RELATIVE "${folder}" "${folder}/*")
    expect("${files}" "^OclImagingAutoload\\.[a-z]+$")
    if(HAS_PROGRAMS)
      run("${prefix}/${BINDIR}/itkocl" autoload)
      file(RELATIVE_PATH tail "${WORK_DIR}" "${folder}")
      expect("${output}" "ITK_AUTOLOAD_PATH='[^']*/${tail}'")
    endif()
  endif()
  set(autoload_folder "${folder}" PARENT_SCOPE)
endfunction()

# Configures the project in `folder` with the tools of this build. The other arguments are its settings.
function(configure_project folder)
  # Through a file, because run() would split the list.
  file(WRITE "${WORK_DIR}/search.cmake" "set(CMAKE_PREFIX_PATH [[${PREFIX_PATH}]] CACHE STRING \"\" FORCE)")
  set(ENV{CXXFLAGS} "${FLAGS}")
  set(ENV{LDFLAGS} "${LINKER_FLAGS}")
  run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}" -B ${folder} -G "${GENERATOR}"
    -C "${WORK_DIR}/search.cmake" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER}"
    ${ARGN})
endfunction()

function(run_consumer)
  run("${CMAKE_COMMAND}" --build consumer --target check --parallel 1)
endfunction()
