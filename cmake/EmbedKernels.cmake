# Script: writes KernelSources.h and KernelSources.cxx, which hold each of the KERNELS, <Name>.cl, as
# itk::ocl::kernels::<Name>.

foreach(file IN LISTS KERNELS)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(APPEND declarations "extern const char * const ${name};\n")
  string(APPEND definitions "const char * const ${name} = R\"cl(\n#line 1 \"${name}.cl\"\n${text})cl\";\n")
endforeach()

# The header keeps its date unless a kernel comes or goes, so editing a kernel recompiles one file.
file(CONFIGURE OUTPUT KernelSources.h CONTENT "#pragma once\n\nnamespace itk::ocl::kernels\n{\n${declarations}}\n")
file(WRITE KernelSources.cxx "#include \"KernelSources.h\"\n\nnamespace itk::ocl::kernels\n{\n${definitions}}\n")
