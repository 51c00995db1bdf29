// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"

#include "io/Completeness.h"
#include "io/formats/GzipReader.h"
#include "io/formats/GzipWriter.h"

#include "itkMultiThreaderBase.h"

#include <random>

namespace itk::ocl::apps_test
{
namespace
{
class Gzip : public ProgramTest
{
protected:
  /** Noise, which does not compress, and then a pattern, which does. */
  static std::string
  MakeBytes(std::size_t size)
  {
    std::minstd_rand noise(1);
    std::string      bytes(size, '\0');
    for (std::size_t at = 0; at < size; ++at)
    {
      bytes[at] = static_cast<char>(at < size / 2 ? noise() >> 8 : at / 7);
    }
    return bytes;
  }

  static std::string
  Compress(const std::string & bytes)
  {
    io::GzipWriter file("written.gz", true);
    file.Write(bytes.data(), bytes.size() / 3);
    file.Write(bytes.data() + bytes.size() / 3, bytes.size() - bytes.size() / 3);
    file.Close();
    return Load("written.gz");
  }

  static std::string
  Decompress(const std::string & zipped)
  {
    Save("read.gz", zipped);
    io::GzipReader file("read.gz");
    std::string    bytes(file.CountBytes(), '\0');
    file.Seek(0);
    EXPECT_EQ(file.Read(bytes.data(), bytes.size()), bytes.size());
    return bytes;
  }
};

TEST_F(Gzip, TheProgramOfThatNameReadsOursAndWeReadItsOwn)
{
  for (const std::size_t size : { 0, 1, 1 << 20, 5'000'003 })
  {
    const std::string bytes = MakeBytes(size);
    Compress(bytes);
    EXPECT_TRUE(RunProgram("gzip", "-dc written.gz").Output == bytes) << size;
    Save("plain", bytes);
    EXPECT_TRUE(Decompress(RunProgram("gzip", "-c plain").Output) == bytes) << size;
  }
}

TEST_F(Gzip, IsOneMemberWhateverTheThreads)
{
  const std::string  bytes = MakeBytes(5 << 20);
  const ThreadIdType threads = MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
  MultiThreaderBase::SetGlobalDefaultNumberOfThreads(1);
  const std::string alone = Compress(bytes);
  MultiThreaderBase::SetGlobalDefaultNumberOfThreads(4);
  EXPECT_TRUE(Compress(bytes) == alone);
  MultiThreaderBase::SetGlobalDefaultNumberOfThreads(threads);
  EXPECT_EQ(alone.substr(alone.size() - 4), std::string("\0\0\x50\0", 4));
}

TEST_F(Gzip, MembersJoinAndPaddingIsIgnored)
{
  const std::string bytes = MakeBytes(1000);
  const std::string member = Compress(bytes);
  std::string       zipped = Compress("");
  std::string       expected;
  for (int count = 0; count < 1000; ++count)
  {
    zipped += member;
    expected += bytes;
  }
  EXPECT_TRUE(Decompress(zipped + std::string(100, '\0')) == expected);
}

TEST_F(Gzip, EveryCutAndAWrongChecksumAreFound)
{
  std::string zipped = Compress(MakeBytes(300));
  for (std::size_t size = 2; size < zipped.size(); ++size)
  {
    EXPECT_THROW(Decompress(zipped.substr(0, size)), io::DamagedFileError) << size;
  }
  zipped[zipped.size() - 6] ^= 1;
  EXPECT_THROW(Decompress(zipped), io::DamagedFileError);
}
} // namespace
} // namespace itk::ocl::apps_test
