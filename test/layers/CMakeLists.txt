function(add_layers_test name folder)
  add_test(NAME layers.${name}
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${folder}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLayers.cmake")
endfunction()

add_layers_test(EachFolderUsesOnlyThoseBelow "${PROJECT_SOURCE_DIR}")

# The check must find each kind of violation in a small tree where `file` holds `text`.
function(expect_violation name file text message)
  set(tree "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(WRITE "${tree}/apps/itkocl/Program.h" "")
  file(WRITE "${tree}/include/itkOclFilter.h" "")
  file(WRITE "${tree}/include/detail/itkOclOperation.h" "")
  file(WRITE "${tree}/kernels/ops/Operation.cl" "")
  file(WRITE "${tree}/src/ops/Operation.cxx" "#include \"detail/itkOclOperation.h\"\n")
  file(WRITE "${tree}/${file}" "${text}\n")
  add_layers_test(${name} "${tree}")
  set_tests_properties(layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${file} ${message}")
endfunction()

expect_violation(FindsAHeaderImplementedAbove src/blocks/A.h "#include \"detail/itkOclOperation.h\""
  ".src/blocks. uses include/detail/itkOclOperation.h .src/ops.")
expect_violation(FindsAFilterUsedFromBelow src/pipeline/A.h "#  include <itkOclFilter.h>"
  ".src/pipeline. uses include/itkOclFilter.h .include.")
expect_violation(FindsAKernelFromAbove src/runtime/A.cxx "Build(kernels::Operation)"
  ".src/runtime. uses kernels/ops/Operation.cl .src/ops.")
expect_violation(FindsOneProgramUsingAnother apps/elastix-ocl/A.h "#include \"../itkocl/Program.h\""
  ".apps/elastix-ocl. uses apps/itkocl/Program.h .apps/itkocl.")
expect_violation(FindsAFolderInNoLayer src/other/A.h "" "is in no layer")
