%extend @swig_class@ {
  %pythoncode %{
    from itk.oclimaging.dense_methods import SetLandmarks
  %}
}
