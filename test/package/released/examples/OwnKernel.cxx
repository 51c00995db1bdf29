// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A filter with a kernel of its own: it maps a window of intensities to 0...255, as a viewer does.

#include "itkOclImageToImageFilter.h"
#include "itkOclKernel.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

namespace
{
constexpr const char * windowSource = R"(
__kernel void Window(__global const PIXEL * input, __global uchar * output, float black, float white)
{
  const size_t i = get_global_id(0);
  output[i] = convert_uchar_sat_rte(255.0f * (input[i] - black) / (white - black));
})";

template <typename TInputImage, typename TOutputImage = itk::Image<unsigned char, TInputImage::ImageDimension>>
class WindowFilter : public itk::OclImageToImageFilter<TInputImage, TOutputImage>
{
public:
  using Self = WindowFilter;
  using Pointer = itk::SmartPointer<Self>;
  itkNewMacro(Self);
  itkTypeMacro(WindowFilter, OclImageToImageFilter);

  itkSetMacro(Black, float);
  itkSetMacro(White, float);

protected:
  /** The base class moves the pixels, and compiles and caches the kernel for each PIXEL. */
  void
  DeviceGenerateData(itk::ocl::Execution & execution) override
  {
    const itk::ocl::Volume input = execution.Read(this->GetInput());
    const itk::ocl::Volume output = execution.Overwrite(this->GetOutput());
    itk::ocl::Kernel       kernel(execution, windowSource, "Window", itk::ocl::Defines().Set("PIXEL", input.type));
    kernel.SetArguments(input, output, m_Black, m_White);
    kernel.Launch(cl::NDRange(output.ScalarCount()));
  }

private:
  float m_Black{ 0 };
  float m_White{ 255 };
};
} // namespace

int
main(int argc, char ** argv)
try
{
  if (argc != 5)
  {
    std::cerr << "usage: OwnKernel VOLUME OUTPUT BLACK WHITE\n";
    return 2;
  }
  // This filter has no host code to fall back to. DynamicThreadedGenerateData() would be the place for it.
  itk::OclRuntime::SetFallback(itk::OclFallback::Forbid);

  using Volume = itk::Image<float, 3>;
  const auto window = WindowFilter<Volume>::New();
  window->SetInput(itk::ReadImage<Volume>(argv[1]));
  window->SetBlack(std::stof(argv[3]));
  window->SetWhite(std::stof(argv[4]));
  itk::WriteImage(window->GetOutput(), argv[2]);
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
