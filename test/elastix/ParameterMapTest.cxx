// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Support.h"

#include "itkOclParameterMap.h"

#include <clocale>
#include <cstring>
#include <random>

namespace itk::ocl::elastix_test
{
namespace
{
using Map = OclParameterMap;
using ParameterMap = apps_test::ProgramTest;
constexpr auto text = Map::Syntax::Text;
constexpr auto toml = Map::Syntax::Toml;

std::string
ParseError(const std::string & contents, Map::Syntax syntax = text)
{
  return ErrorOf([&] { Map::Parse(contents, syntax, "p"); });
}

TEST_F(ParameterMap, ReadsEverySpelling)
{
  using namespace std::string_literals;
  const Map::PlainMap expected{ { "A", { "1", "2" } }, { "B", { "x y" } } };
  for (const std::string & contents : { "(A 1 2)\n(B \"x y\")\n"s,
                                        "(A 1 2)\r\n(B \"x y\")"s,
                                        "(A 1 2)\r(B \"x y\")\r"s,
                                        "\xEF\xBB\xBF(A 1 2)\n(B \"x y\")"s,
                                        "\t( A\t1  2 ) // it's \"odd\n\n//(A 3)\n(B \"x y\" )//\xE9"s,
                                        "(A 1 2)(B\"x y\")"s,
                                        "(A 1 2)\n(B \"x y\")\n(A 1.000000 +2)"s })
  {
    EXPECT_EQ(Map::Parse(contents).ToPlainMap(), expected) << contents;
  }
  EXPECT_EQ(Map::Parse("\xEF\xBB\xBF# {.}\r\nA = [1,\r\n 2.0,]\r\nB = 'x y' # z", toml).ToPlainMap(), expected);
  EXPECT_EQ(Map::Parse("(F \"a//b (1).txt\")").GetString("F"), "a//b (1).txt");
  EXPECT_EQ(Map::Parse("\xFF\xFE(\0A\0 \0\xE9\0\x3D\xD8\x00\xDE)\0"s).GetString("A"), "\xC3\xA9\xF0\x9F\x98\x80");
  EXPECT_EQ(Map::Parse("\xFE\xFF\0(\0A\0 \x20\xAC\0)"s).GetString("A"), "\xE2\x82\xAC");
}

TEST_F(ParameterMap, ConvertsValues)
{
  const Map map = Map::Parse("(N 6.000000 1e3 -2)\n(S \" Origins\")\n(B \"True\" false)\n(X .5)");
  EXPECT_EQ(map.GetInteger("N", 0, 10), 6);
  EXPECT_EQ(map.GetInteger("N", 0, 1000, {}, 1), 1000);
  EXPECT_EQ(map.GetInteger("N", 0, 10, {}, 3), 6) << "a list that is too short gives its first value";
  EXPECT_EQ(map.GetInteger("Absent", 0, 10, 7), 7);
  EXPECT_EQ(map.GetChoice("S", { "Origins", "GeometricalCenter" }), "Origins");
  EXPECT_TRUE(map.GetBool("B"));
  EXPECT_FALSE(map.GetBool("B", true, 1));
  EXPECT_EQ(map.GetNumber("X"), 0.5);
  EXPECT_EQ(map.GetNumbers("N"), (std::vector<double>{ 6, 1000, -2 }));
}

TEST_F(ParameterMap, NamesFileLineAndCauseOfBadSyntax)
{
  EXPECT_TRUE(Mentions(ParseError("(A 1)\n(B 2\n)"), { "'p', line 2: the entry \"B\" has no closing" }));
  EXPECT_TRUE(Mentions(ParseError("\r\n\r\n(A \"x)"), { "line 3: a value of \"A\" has no closing quotation" }));
  EXPECT_TRUE(Mentions(ParseError("(A 1) x"), { "line 1: expected (Key value)" }));
  EXPECT_TRUE(Mentions(ParseError("()"), { "line 1: expected a key" }));
  EXPECT_TRUE(Mentions(ParseError("(A=1 2)"), { "line 1: \"A=1\" is not a key" }));
  EXPECT_TRUE(Mentions(ParseError("(A 1)\n\n(A 2)"), { "line 3: A has another value on line 1" }));
  EXPECT_TRUE(Mentions(ParseError("\n\x1F\x8B"), { "line 2: this is not text" }));
  EXPECT_TRUE(Mentions(ParseError("A = 1\nB = ", toml), { "line 2: invalid TOML" }));
  EXPECT_TRUE(Mentions(ParseError("A = 1\nB\xCE\x97 = 2", toml), { "line 2: invalid TOML" }));
  for (const std::string nested : { "[B]", "B = {C = 1}", "B = [[1]]", "B = 2020-01-01", "B.C = 1" })
  {
    EXPECT_TRUE(Mentions(ParseError("A = 1\n" + nested, toml), { "line 2: a parameter file holds only" }));
  }
  EXPECT_TRUE(Mentions(ParseError(Replace(std::string(100000, 'x'), "x", "\",\".") + "a = 1", toml), { "holds only" }));
  EXPECT_TRUE(Mentions(ErrorOf([] { Map::Read("absent.txt"); }), { "'absent.txt': cannot read the file: No such" }));
  EXPECT_TRUE(Mentions(ErrorOf([] { Map::Read("."); }), { "it is a folder" }));
}

TEST_F(ParameterMap, NamesFileLineAndCauseOfBadValues)
{
  for (const std::string bad : { "nan", "-inf", "1e999", "1,5", "0x10", "1.5mm", "\"\"", "+-1" })
  {
    const Map map = Map::Parse("\n(A 1 " + bad + ")", text, "p");
    EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetNumbers("A"); }), { "'p', line 2: A: value 2: " })) << bad;
    EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetNumber("A", 0, 1); }), { "is not a finite number" })) << bad;
  }
  EXPECT_TRUE(Mentions(ErrorOf([] { Map::Parse("A = nan", toml).GetNumber("A"); }), { "not a finite number" }));

  const Map map = Map::Parse("(Order 2.5 9)\n(Mode \"Compse\")\n(Empty)");
  EXPECT_TRUE(
    Mentions(ErrorOf([&] { map.GetInteger("Order", 0, 5); }), { "\"2.5\" is not a whole number from 0 to 5" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetInteger("Order", 0, 5, 3, 1); }), { "\"9\" is not a whole number" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetNumbers("Order", 3); }), { "expected 3 values, but found 2" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetBool("Order"); }), { "neither" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetChoice("Mode", { "Add", "Compose" }); }), { "the nearest is Compose" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetString("Empty", "x"); }), { "line 3: Empty: the value is missing" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.GetString("mode"); }), { "the key mode is missing; line 2 has Mode" }));
  EXPECT_EQ(map.DescribeUnknownKeys({ "Order", "Modes" }),
            (Map::Strings{ "line 2: the unknown key \"Mode\" is ignored; the nearest is Modes",
                           "line 3: the unknown key \"Empty\" is ignored" }));
}

TEST_F(ParameterMap, RefusesFilesPastTheLimits)
{
  for (const auto & [name, limit] :
       { std::pair{ "p.txt", OclFileLimits::TextBytes }, { "p.toml", OclFileLimits::TomlBytes } })
  {
    Save(name, "");
    fs::resize_file(name, limit + 1);
    EXPECT_TRUE(Mentions(ErrorOf([file = name] { Map::Read(file); }), { "larger than the limit" }));
  }
  const std::string lines(OclFileLimits::KeysInFile + 1, '\n');
  EXPECT_TRUE(Mentions(ParseError(Replace(lines, "\n", "(A 1)\n")), { "limit of 10000 keys" }));
  EXPECT_TRUE(Mentions(ParseError(Replace(lines, "\n", "A = 1\n"), toml), { "line 10001", "limit of 10000 keys" }));
  const std::string word(65537, 'x');
  for (const std::string & value : { word, '"' + word + '"' })
  {
    EXPECT_TRUE(Mentions(ParseError("(A " + value + ')'), { "limit of 65536 bytes in one key or value" }));
    EXPECT_TRUE(Mentions(ParseError("A = " + value, toml), { "limit of 65536 bytes in one key or value" }));
  }
  EXPECT_TRUE(Mentions(ParseError("A = [" + std::string((1 << 23) + 1, ','), toml), { "limit of 8388608 values" }));
}

TEST_F(ParameterMap, WritesWhatElastixReads)
{
  Map map;
  map.Set("Name", { "old" });
  map.SetNumbers("N", { 1e6, -0.1, 1e-7, 1e20 });
  map.Set("Flag", { "true" });
  map.Set("Gone", { "1" });
  map.Set("Name", { "C:\\a b" });
  map.Erase("Gone");
  EXPECT_EQ(map.Format(), "(Name \"C:\\a b\")\n(N 1000000 -0.1 1e-07 1e+20)\n(Flag \"true\")\n");
  EXPECT_EQ(map.Format(toml), "Name = \"C:\\\\a b\"\nN = [1000000, -0.1, 1e-07, 1e+20]\nFlag = true\n");
  for (const char * name : { "gr\xC3\xB6\xC3\x9F er.txt", "b.TOML" })
  {
    map.Write(name);
    EXPECT_EQ(Map::Read(name).ToPlainMap(), map.ToPlainMap());
  }
  EXPECT_EQ(Load("b.TOML"), map.Format(toml));

  EXPECT_TRUE(Mentions(ErrorOf([&] { map.Write("absent/p.txt"); }), { "cannot write" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.SetNumbers("N", { HUGE_VAL }); }), { "not a finite number" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.Set("a b", {}); }), { "not a key" }));
  map.Set("Name", { "a\"b" });
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.Format(); }), { "use TOML" }));
  for (const std::string name : { "1.50", "1e3", "true" })
  {
    map.Set("Name", { name });
    EXPECT_TRUE(Mentions(map.Format(toml), { "Name = \"" + name + '"' }));
  }
  map.Set("Name", { "caf\xE9" });
  EXPECT_TRUE(Mentions(ErrorOf([&] { map.Format(toml); }), { "Name", "not UTF-8" }));
}

TEST_F(ParameterMap, IgnoresTheLocale)
{
  struct Commas : std::numpunct<char>
  {
    char
    do_decimal_point() const override
    {
      return ',';
    }
    std::string
    do_grouping() const override
    {
      return "\1";
    }
  };
  const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new Commas));
  // The C library's side is covered too where this locale is installed.
  std::setlocale(LC_ALL, "de_DE.UTF-8");
  Map map = Map::Parse("A = 1234.5", toml);
  map.SetNumbers("B", { Map::Parse("(A 1234.25)").GetNumber("A"), 1000 });
  const std::string written = map.Format();
  std::locale::global(previous);
  EXPECT_EQ(written, "(A 1234.5)\n(B 1234.25 1000)\n");
}

Map
RandomMap(std::mt19937_64 & random, std::vector<double> & numbers)
{
  const Map::Strings pieces{ "a", " ", "//", ")", "(", "\\", "'", "#", "\t", "\xC3\xA9", "true", "=", "[", "{", "x.y" };
  Map::Strings       words(random() % 4);
  for (std::string & word : words)
  {
    for (auto length = random() % 6; length > 0; --length)
    {
      word += pieces[random() % pieces.size()];
    }
  }
  numbers.resize(random() % 8);
  for (double & number : numbers)
  {
    // Without one bit of its exponent, any pattern is finite.
    const std::uint64_t bits = random() & ~(std::uint64_t{ 1 } << (52 + random() % 11));
    std::memcpy(&number, &bits, sizeof(number));
    number = random() % 3 == 0 ? static_cast<double>(bits >> random() % 64) : number;
  }
  Map map;
  map.Set("Words", words);
  map.SetNumbers("Numbers", numbers);
  return map;
}

TEST_F(ParameterMap, RandomMapsReadBackExactlyAndDamageIsReported)
{
  std::mt19937_64 random(1);
  int             refusals = 0;
  for (int trial = 0; trial < 4000; ++trial)
  {
    std::vector<double> numbers;
    const Map           map = RandomMap(random, numbers);
    const auto          syntax = trial % 2 == 0 ? text : toml;
    std::string         contents = map.Format(syntax);
    ASSERT_EQ(Map::Parse(contents, syntax).ToPlainMap(), map.ToPlainMap()) << contents;
    ASSERT_EQ(Map::Parse(contents, syntax).GetNumbers("Numbers"), numbers) << contents;

    contents[random() % contents.size()] = static_cast<char>(random());
    if (const std::string error = ParseError(contents, syntax); !error.empty())
    {
      ++refusals;
      ASSERT_TRUE(Mentions(error, { "'p', line " }));
      ASSERT_EQ(error.find('\n'), std::string::npos) << error;
    }
  }
  EXPECT_GT(refusals, 1000);
}

TEST_F(ParameterMap, ReadsThePublicParameterFiles)
{
  SKIP_WITHOUT_TEST_DATA("params");
  int files = 0;
  for (const auto & entry : fs::recursive_directory_iterator(TestData("params")))
  {
    // elastix refuses this one too.
    if (entry.path().filename() == "Parameters.Par0008.elastic.txt")
    {
      EXPECT_TRUE(Mentions(ErrorOf([&] { Map::Read(entry.path()); }), { "line 60", "another value on line 27" }));
    }
    else if (Map::HasUsualExtension(entry.path()))
    {
      ++files;
      const Map map = Map::Read(entry.path());
      EXPECT_TRUE(Mentions(map.GetString("Transform"), { "Transform" })) << entry.path();
      EXPECT_EQ(Map::Parse(map.Format()).ToPlainMap(), map.ToPlainMap()) << entry.path();
    }
  }
  EXPECT_GT(files, 130);
}
} // namespace
} // namespace itk::ocl::elastix_test
