// Nesting must cost no call depth, so these run on a stack that recursion would overflow.

#include <gtest/gtest.h>
#include <pthread.h>

#include <optional>

#include "common/message.h"
#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::Assembled;
using support::repeated;

constexpr size_t kDepth = 100'000;

Assembled on_small_stack(std::string_view text) {
  constexpr size_t kStackSize = size_t{1} << 20;
  struct Job {
    std::string_view text;
    std::optional<Assembled> result;
  } job{text, std::nullopt};
  const auto run = [](void* argument) -> void* {
    Options options;
    options.threads = 1;
    options.warnings = true;
    static_cast<Job*>(argument)->result.emplace(static_cast<Job*>(argument)->text, options);
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  EXPECT_EQ(pthread_attr_setstacksize(&attributes, kStackSize), 0);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run, &job) == 0) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return std::move(job.result).value();
}

std::string nested(std::string_view open, std::string_view core, std::string_view close) {
  return repeated(open, kDepth).append(core).append(repeated(close, kDepth));
}

/// `code` must be the body of a function that assembles to bytes ending in `ending`.
void expect_function(const std::string& code, const std::string& ending) {
  const Assembled result = on_small_stack("(func " + code + ")");
  EXPECT_EQ(result.codes(), "");
  EXPECT_TRUE(result.section("code").ends_with(ending + "0B"));
}

TEST(Depth, Blocks) {
  const std::string bytes = nested("02 40 ", "01 ", "0B ");
  expect_function(nested("block ", "nop", " end"), bytes);
  expect_function(nested("(block ", "nop", ")"), bytes);
  expect_function(nested("(try_table ", "", ")"), nested("1F 40 00 ", "", "0B "));
  expect_function(nested("(try (do ", "", ") (catch_all))"), nested("06 40 ", "", "19 0B "));
  expect_function(nested("(if (i32.const 1) (then) (else ", "nop", "))"),
                  nested("41 01 04 40 05 ", "01 ", "0B "));
}

TEST(Depth, NamedLabels) {
  std::string code;
  for (size_t i = 0; i < kDepth; ++i)
    code += message("block $l{} (br_if $l{} (i32.const 0)) ", i, i);
  expect_function(code + "br $l0" + repeated(" end", kDepth),
                  "0C 9F 8D 06 " + repeated("0B ", kDepth));
}

TEST(Depth, Operands) {
  expect_function("(drop" + nested("(i32.add (i32.const 1)", "(i32.const 2)", ")") + ")",
                  nested("41 01 ", "41 02 ", "6A ") + "1A ");
  const std::string conditions =
      nested("(if (result i32)", "(i32.const 1)", "(then i32.const 2) (else i32.const 3))");
  expect_function("(drop" + conditions + ")",
                  "41 01 " + repeated("04 7F 41 02 05 41 03 0B ", kDepth) + "1A ");
}

TEST(Depth, ConstantExpressions) {
  const Assembled result =
      on_small_stack("(global i32" + nested("(i32.add (i32.const 1)", "(i32.const 2)", ")") + ")");
  EXPECT_TRUE(result.section("global") == "01 7F 00 " + nested("41 01 ", "41 02 ", "6A ") + "0B");
}

TEST(Depth, CommentsAndAnnotations) {
  expect_function(nested("(; ", "", " ;)") + "nop", "00 01 ");
  expect_function(nested("(@a ", "", ")") + "nop", "00 01 ");
  expect_function("(@a " + nested("(", "", ")") + ") nop", "00 01 ");
}

TEST(Depth, WhatIsNeverClosedIsAnError) {
  for (const char* open : {"(", "(block ", "block ", "(i32.eqz ", "(; ", "(@a ", ")"}) {
    const Assembled result = on_small_stack("(func " + repeated(open, kDepth) + ")");
    EXPECT_FALSE(result.diagnostics.empty()) << open;
    EXPECT_TRUE(result.binary.empty()) << open;
  }
}

}  // namespace
}  // namespace watc
