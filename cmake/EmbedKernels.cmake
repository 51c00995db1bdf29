# Script: writes OUTPUT, a source file that holds each kernels/<Name>.cl as itk::ocl::kernels::<Name>.

set(code "#include \"ops/KernelSources.h\"\n#include \"registration/KernelSources.h\"\n\nnamespace itk::ocl::kernels\n{\n")
foreach(file IN LISTS KERNELS)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(APPEND code "const char * const ${name} = R\"cl(\n#line 1 \"${name}.cl\"\n${text})cl\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}}\n")
