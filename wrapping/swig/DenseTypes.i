OCL_RETURN_AS_PYTHON_ENUM(OclDenseMetric)
OCL_RETURN_AS_PYTHON_ENUM(OclRegistrationModel)

// ITK's generator leaves out data members, so SWIG reads the structure from the header, and nothing else.
#define OclImaging_EXPORT
%ignore itk::operator<<;
%ignore itk::OclDenseMetric;
%ignore itk::OclRegistrationModel;
%naturalvar itk::OclRegistrationQuality::Warnings;
%immutable;
%include "@OclImaging_SOURCE_DIR@/include/itkOclDenseRegistrationTypes.h"
%mutable;

%extend itk::OclRegistrationQuality {
  %pythoncode %{
    from itk.oclimaging.record_methods import __repr__
  %}
}

// A copy, which outlives the method and its next update.
%typemap(out) const itk::OclRegistrationQuality & {
  $result = SWIG_NewPointerObj(new itk::OclRegistrationQuality(*$1), $1_descriptor, SWIG_POINTER_OWN);
}

%ignore GetStatus;
%rename(_SetLandmarks) SetLandmarks;
