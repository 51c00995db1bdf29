# Script: installs BUILD_DIR, then builds and runs a project that knows only the installed files.

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}: ${status}\n${output}")
  endif()
endfunction()

file(REMOVE_RECURSE "${WORK_DIR}")
run("${CMAKE_COMMAND}" --install "${BUILD_DIR}" --config "${CONFIG}" --prefix "${WORK_DIR}/first")
# A package that remembers where it was installed fails after this.
set(prefix "${WORK_DIR}/moved prefix")
file(RENAME "${WORK_DIR}/first" "${prefix}")

if(HAS_PROGRAMS)
  run("${prefix}/${BINDIR}/itkocl" devices)
endif()

list(APPEND PREFIX_PATH "${prefix}")
list(JOIN PREFIX_PATH ":" search_path)
set(ENV{CMAKE_PREFIX_PATH} "${search_path}:$ENV{CMAKE_PREFIX_PATH}")
set(configure "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer" -B "${WORK_DIR}/consumer" -G "${GENERATOR}"
  "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}")
foreach(find_itk_first OFF ON)
  run(${configure} -DFIND_ITK_FIRST=${find_itk_first})
  run("${CMAKE_COMMAND}" --build "${WORK_DIR}/consumer" --target check)
endforeach()
file(REMOVE_RECURSE "${WORK_DIR}")
