// The parts of the registration's argument types that itk.oclimaging builds on. Their headers are beyond SWIG, so
// some strings here stand for paths.

%rename(itkOclParameterMap) itk::OclParameterMap;
%rename(itkOclDefaultParameterMap) itk::OclDefaultParameterMap;
%rename(itkOclTransformChain) itk::OclTransformChain;
%rename(OclRegistrationStatus) itk::ocl::RegistrationStatus;

namespace itk
{
class OclParameterMap
{
public:
  static OclParameterMap Read(const std::string & file);
  void Write(const std::string & file) const;
  void Set(const std::string & key, std::vector<std::string> values);

  %extend {
    std::vector<std::string> GetKeys() const
    {
      std::vector<std::string> keys;
      for (const auto & entry : $self->GetEntries())
      {
        keys.push_back(entry.Key);
      }
      return keys;
    }
    std::vector<std::string> GetValues(const std::string & key) const
    {
      return $self->Has(key) ? $self->Find(key)->Values : std::vector<std::string>();
    }
  }
};

OclParameterMap OclDefaultParameterMap(const std::string & kind, unsigned int numberOfResolutions);
}

%template() std::vector<itk::OclParameterMap>;

namespace itk
{
class OclTransformChain
{
public:
  OclTransformChain(const std::string & lastFile);
  OclTransformChain(std::vector<itk::OclParameterMap> maps);
  std::vector<itk::OclParameterMap> GetMaps() const;
  unsigned int GetDimension() const;
  bool UsesDirectionCosines() const;
  std::vector<std::string> GetWarnings() const;

  %extend {
    std::string Write(const std::string & folder) const
    {
      return $self->Write(folder).string();
    }
    itkLightObject_Pointer MakeComposite() const
    {
      return itk::OclMakeCompositeTransform({ $self->GetAnyTransform() }).GetPointer();
    }
  }
};

namespace ocl
{
%naturalvar RegistrationStatus::metricValues;
%naturalvar RegistrationStatus::gradientMagnitudes;
struct RegistrationStatus
{
  const unsigned int stage;
  const unsigned int level;
  const unsigned int iteration;
  const double progress;
  const double metricValue;
  const std::vector<double> metricValues;
  const double stepSize;
  const double time;
  const double gradientMagnitude;
  const std::string stopCondition;
  const std::vector<double> gradientMagnitudes;
  const std::string unusedKeys;

  %pythoncode %{
    from itk.oclimaging.record_methods import __repr__
  %}
};
}
}

// Copies, which outlive the method and its next iteration.
%typemap(out) const itk::ocl::RegistrationStatus & {
  $result = SWIG_NewPointerObj(new itk::ocl::RegistrationStatus(*$1), $1_descriptor, SWIG_POINTER_OWN);
}
%typemap(out) const std::vector<itk::OclParameterMap> & {
  $result = swig::from(*$1);
}

%ignore SetInitialTransformChain;
%ignore GetInitialTransformChain;
%ignore GetCorrespondingPoints;
%rename(_SetCorrespondingPoints) SetCorrespondingPoints;
%rename(_SetParameterMaps) SetParameterMaps;
%rename(_GetParameterMaps) GetParameterMaps;
%rename(_GetTransformParameterMaps) GetTransformParameterMaps;
