// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"

#include "io/Table.h"

namespace itk::ocl::apps_test
{
namespace
{
using Tables = ProgramTest;

/** Each row below the header as "line:cell|cell|", or the error. */
std::string
Read(const std::string & bytes)
{
  Save("t.csv", bytes);
  try
  {
    const auto  isHeader = [](const io::Row & row) { return row.Cells.size() > 1 && row.Cells[1] == "title"; };
    std::string text;
    for (const io::Row & row : io::ReadTable("t.csv", isHeader, [](const std::string &) { return false; }).Rows)
    {
      text += std::to_string(row.Line) + ':';
      for (const std::string & cell : row.Cells)
      {
        text += cell + '|';
      }
    }
    return text;
  }
  catch (const std::exception & error)
  {
    return error.what();
  }
}

TEST_F(Tables, CellsKeepTheirTextAndRowsTheirLines)
{
  EXPECT_EQ(Read("x,title\r\n\"two\r\n# lines\", \"say \"\"a\"\"\" \r\n\r\n# it's 5\" wide\r5\" slice,,b,,\n"),
            "2:two\n# lines|say \"a\"|6:5\" slice||b|");
  EXPECT_EQ(Read("x\ttitle\n\tb c\n"), "2:|b c|");
  EXPECT_EQ(Read("  x   title\n a   \"b  c\" d"), "2:a|b  c|d|");
  EXPECT_EQ(Read("\"Study 7\" of 2026\nx;title\n\"a\";b,c\n"), "3:a|b,c|");
  EXPECT_EQ(Read("caf\xE9,b"), "1:caf\xE9|b|");
}

TEST_F(Tables, AQuotationMarkHidesNoRow)
{
  EXPECT_TRUE(Mentions(Read("x,title\n\"a\" b,c\nd,\"e\"\n"), { "line 2", "quotation mark is not closed" }));
  EXPECT_TRUE(Mentions(Read("x,title\na,b\nc,\"d\ne,f\n"), { "line 3", "quotation mark is not closed" }));
}

TEST_F(Tables, StopAtTheirLimits)
{
  using Limits = io::TableLimits;
  const auto repeat = [](const std::string & text, std::size_t count) {
    std::string all;
    while (count-- > 0)
    {
      all += text;
    }
    return all;
  };
  EXPECT_TRUE(Mentions(Read("a\n" + std::string(Limits::RowBytes + 1, 'x')), { "line 2", "bytes in one line" }));
  EXPECT_TRUE(Mentions(Read(std::string(Limits::Lines + 1, '\n')), { "limit of 2097152 lines" }));
  EXPECT_TRUE(Mentions(Read("x,title\n" + repeat("a\n", Limits::Rows + 1)), { "line 100002", "100000 rows" }));
  EXPECT_TRUE(Mentions(Read("x,title\n\"a" + std::string(1 << 17, '\n') + '"'), { "line 2", "not closed" }));
  std::filesystem::resize_file("t.csv", Limits::Bytes + 1);
  EXPECT_TRUE(Mentions(::test::ErrorOf([] { io::ReadTable("t.csv", {}, {}); }), { "larger than the limit" }));
}

TEST_F(Tables, Utf16OfEitherByteOrder)
{
  using namespace std::string_literals;
  EXPECT_EQ(Read("\xFF\xFE\xE9\0,\0\x3D\xD8\x00\xDE"s), "1:\u00E9|\U0001F600|");
  EXPECT_EQ(Read("\xFE\xFF\0\xE9\0,\xD8\x3D\xDE\x00"s), "1:\u00E9|\U0001F600|");
  EXPECT_TRUE(Mentions(Read("\xFF\xFE\x3D\xD8,\0"s), { "t.csv", "half of a character" }));
}
} // namespace
} // namespace itk::ocl::apps_test
