#ifndef OCL_RETURN_AS_PYTHON_ENUM
%define OCL_RETURN_AS_PYTHON_ENUM(name)
%typemap(out) itk##name {
  PyObject * const enums = PyImport_ImportModule("itk.oclimaging.enums");
  if (!enums) SWIG_fail;
  $result = PyObject_CallMethod(enums, #name, "i", static_cast<int>($1));
  Py_DECREF(enums);
  if (!$result) SWIG_fail;
}
%enddef
#endif
