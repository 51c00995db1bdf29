itk_wrap_module(OclImaging)
itk_auto_load_submodules()
itk_end_wrap_module()
