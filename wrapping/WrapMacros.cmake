# What this module's .wrap files share. These are macros because ITK's keep their state in the caller's variables.

# Adds swig/<name>.i to the interface of the current .wrap file. @variables@ in it are replaced.
macro(ocl_wrap_swig_file name)
  set(ocl_swig_file "${CMAKE_CURRENT_SOURCE_DIR}/swig/${name}.i")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${ocl_swig_file}")
  file(READ "${ocl_swig_file}" ocl_swig_text)
  string(CONFIGURE "${ocl_swig_text}" ocl_swig_text @ONLY)
  string(APPEND ITK_WRAP_PYTHON_SWIG_EXT "${ocl_swig_text}")
endmacro()

# Ends itk_wrap_class(), and adds swig/<name>.i for each class that it wrapped, as @swig_class@.
macro(ocl_end_wrap_class name)
  itk_end_wrap_class()
  string(REGEX MATCHALL "using ${WRAPPER_SWIG_NAME}[A-Za-z0-9]* " ocl_typedefs "${SWIG_INTERFACE_TYPEDEFS}")
  foreach(ocl_typedef IN LISTS ocl_typedefs)
    string(REGEX REPLACE "using | " "" swig_class "${ocl_typedef}")
    ocl_wrap_swig_file(${name})
  endforeach()
endmacro()

# For a filter that moves whole pixels: scalars, colours, and vectors with a component for each axis.
macro(ocl_wrap_image_filter_of_any_pixel)
  itk_wrap_image_filter("${WRAP_ITK_SCALAR};${WRAP_ITK_COLOR}" 2)
  foreach(ocl_dimension IN LISTS ITK_WRAP_IMAGE_DIMS)
    foreach(ocl_type IN LISTS WRAP_ITK_VECTOR_REAL)
      set(ocl_image I${ocl_type}${ocl_dimension}${ocl_dimension})
      itk_wrap_template("${ITKM_${ocl_image}}${ITKM_${ocl_image}}" "${ITKT_${ocl_image}}, ${ITKT_${ocl_image}}")
    endforeach()
  endforeach()
endmacro()

# For a filter whose second input is a mask, of unsigned char.
macro(ocl_wrap_masked_image_filter)
  intersection(ocl_mask_types "${WRAP_ITK_INT}" UC)
  foreach(ocl_type IN LISTS WRAP_ITK_SCALAR)
    itk_wrap_image_filter_combinations(${ocl_type} "${ocl_mask_types}" ${ocl_type})
  endforeach()
endmacro()

# The pixels of label images, which ITK wraps for casts whatever its options say.
unique(WRAP_OCL_CAST_SCALAR "${WRAP_ITK_SCALAR};UC;UI;SI;UL")
