// ITK converts no Python object to an Array2D.
%pythonprepend SetRescaleSchedule %{
    from itk.oclimaging.schedules import as_factors
    schedule = as_factors(schedule)
%}
%pythonprepend SetSmoothingSchedule %{
    from itk.oclimaging.schedules import as_sigmas
    schedule = as_sigmas(schedule)
%}
