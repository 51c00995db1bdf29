%extend @swig_class@ {
  %pythoncode %{
    from itk.oclimaging.filter_methods import GetInput, GetOutput, SetResidentOutput, __internal_call__
  %}
}
