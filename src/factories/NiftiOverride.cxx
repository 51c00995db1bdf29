// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "NiftiOverride.h"

#include "ParallelGzip.h"

#include "itkMultiThreaderBase.h"
#include "itkNiftiImageIO.h"
#include "itksys/SystemTools.hxx"

#include <filesystem>
#include <fstream>
#include <random>

#if __has_include(<sys/resource.h>)
#  include <sys/resource.h>
#endif

namespace itk::ocl
{
namespace
{
namespace fs = std::filesystem;

/** A smaller image has too few pieces to share out. */
constexpr ImageIOBase::SizeType LeastBytes = 4 << 20;

/** A file beyond the process's limit would end the program. */
bool
HasRoomFor(const fs::path & file, std::uintmax_t bytes)
{
#ifdef RLIMIT_FSIZE
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < bytes)
  {
    return false;
  }
#endif
  return fs::space(fs::absolute(file).parent_path()).available >= bytes;
}

class NiftiOverride final : public NiftiImageIO
{
public:
  using Pointer = SmartPointer<NiftiOverride>;
  itkFactorylessNewMacro(NiftiOverride);

  void
  Write(const void * buffer) override
  {
    const bool pays = itksys::SystemTools::StringEndsWith(m_FileName, ".nii.gz") &&
                      this->GetImageSizeInBytes() >= LeastBytes &&
                      MultiThreaderBase::GetGlobalDefaultNumberOfThreads() > 1;
    if (!pays || !this->WriteThroughPlainFile(buffer))
    {
      NiftiImageIO::Write(buffer);
    }
  }

private:
  /** ITK writes the file's content, so that only its compression is ours. If anything fails, ITK's own attempt follows,
   * and reports what is wrong with the image or the folder. */
  bool
  WriteThroughPlainFile(const void * buffer)
  {
    const std::string target = m_FileName;
    fs::path          plain = target;
    bool              isWritten = false;
    try
    {
      m_FileName = plain.replace_filename(".ocl-" + std::to_string(std::random_device()()) + ".nii").string();
      // The plain file and the compressed one exist side by side.
      if (HasRoomFor(plain, 2 * static_cast<std::uintmax_t>(this->GetImageSizeInBytes())) && std::ofstream(plain))
      {
        NiftiImageIO::Write(buffer);
        std::ifstream input(plain, std::ios::binary);
        // Some versions of ITK do not notice a full disk.
        isWritten = fs::file_size(plain) >= static_cast<std::uintmax_t>(this->GetImageSizeInBytes()) + HeaderBytes;
        // Where an open file can be removed, an interrupted program then leaves none behind.
        std::remove(m_FileName.c_str());
        std::ofstream output(target, std::ios::binary);
        isWritten = isWritten && CompressInParallel(input, output);
      }
    }
    catch (const std::exception &)
    {
      isWritten = false;
    }
    if (m_FileName != target)
    {
      std::remove(std::exchange(m_FileName, target).c_str());
    }
    return isWritten;
  }

  static constexpr std::uintmax_t HeaderBytes = 352;
};
} // namespace

void
AddNiftiOverride(OclObjectFactory & factory)
{
  factory.Add(typeid(NiftiImageIO), typeid(NiftiOverride), [] { return LightObject::Pointer(NiftiOverride::New()); });
}
} // namespace itk::ocl
