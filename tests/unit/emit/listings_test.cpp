#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "assembler/assemble.h"

namespace watc {
namespace {

using testing::HasSubstr;

Assembly listed(std::string_view text, Listing listing,
                ListingFormat format = ListingFormat::Text) {
  Options options;
  options.listing = listing;
  options.listing_format = format;
  return assemble(SourceBuffer(text).source(), options);
}

TEST(Listings, TokensComeWithPositionsEvenIfThereAreErrors) {
  const Assembly assembly = listed("(; é ;) (fnuc\r\n  $f 1", Listing::Tokens);
  EXPECT_FALSE(assembly.ok());
  EXPECT_EQ(assembly.listing,
            "1:1     comment offset=0 text=\"(; é ;)\"\n"
            "1:9     lparen offset=9 text=(\n"
            "1:10    keyword offset=10 text=fnuc\n"
            "2:3     id offset=18 text=$f\n"
            "2:6     number offset=21 text=1\n");
}

TEST(Listings, TextStaysText) {
  constexpr std::string_view kText = ";; \x1B[2J \xFF";
  EXPECT_EQ(listed(kText, Listing::Tokens).listing.find_first_of("\x1B\xFF"), std::string::npos);
  EXPECT_THAT(listed(kText, Listing::Tokens, ListingFormat::Json).listing,
              HasSubstr(R"(";; \u001b[2J \ufffd")"));
  EXPECT_EQ(listed("", Listing::Tokens, ListingFormat::Json).listing, "[]\n");
}

TEST(Listings, IrIsFlatResolvedAndTyped) {
  EXPECT_EQ(listed("(func $f (param $x f32) (result f32)\n"
                   "  (block $out (br_if $out (i32.const -1)))\n"
                   "  (f32.add (local.get $x) (f32.const -nan:0x1)))",
                   Listing::Ir)
                .listing,
            "1:10    type index=0 form=func params=[f32] results=[f32]\n"
            "1:7     func index=0 id=$f type=0 params=[f32] results=[f32]\n"
            "1:17      param index=0 id=$x valtype=f32\n"
            "2:4       block stack=[]\n"
            "2:28        i32.const value=-1 stack=[i32]\n"
            "2:16        br_if label=0 stack=[]\n"
            "2:42      end stack=[]\n"
            "3:13      local.get local=0 stack=[f32]\n"
            "3:28      f32.const value=-nan:0x1 stack=[f32 f32]\n"
            "3:4       f32.add stack=[f32]\n"
            "3:48      end\n");
}

TEST(Listings, AnImplicitTypeHasNoName) {
  EXPECT_THAT(listed("(func $f)", Listing::Ir).listing, HasSubstr("type index=0 form=func"));
}

TEST(Listings, IrComesAsJson) {
  EXPECT_THAT(listed("(func call 0)", Listing::Ir, ListingFormat::Json).listing,
              HasSubstr(R"({"kind":"call","row":1,"column":7,)"
                        R"("immediates":[{"kind":"func","value":0}],"stack":[],"depth":0})"));
  EXPECT_EQ(listed("(func call 1)", Listing::Ir).listing, "");
}

}  // namespace
}  // namespace watc
