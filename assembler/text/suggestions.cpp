#include "assembler/text/suggestions.h"

#include <algorithm>
#include <array>

#include "assembler/text/token.h"
#include "common/message.h"
#include "common/spelling.h"

namespace watc::text {
namespace {

struct Synonym {
  std::string_view word;
  std::string_view meaning;
};

constexpr auto kRenamed = std::to_array<Synonym>({
    {"get_local", "local.get"},
    {"set_local", "local.set"},
    {"tee_local", "local.tee"},
    {"get_global", "global.get"},
    {"set_global", "global.set"},
    {"current_memory", "memory.size"},
    {"grow_memory", "memory.grow"},
    {"mem.size", "memory.size"},
    {"mem.grow", "memory.grow"},
    {"anyfunc", "funcref"},
    {"atomic.notify", "memory.atomic.notify"},
    {"atomic.wake", "memory.atomic.notify"},
    {"i32.atomic.wait", "memory.atomic.wait32"},
    {"i64.atomic.wait", "memory.atomic.wait64"},
    {"v8x16.shuffle", "i8x16.shuffle"},
    {"v8x16.swizzle", "i8x16.swizzle"},
    {"i31.new", "ref.i31"},
    {"extern.internalize", "any.convert_extern"},
    {"extern.externalize", "extern.convert_any"},
});

/// Words of other languages.
constexpr auto kHabits = std::to_array<Synonym>({
    {"int", "i32"},       {"uint", "i32"},        {"u32", "i32"},         {"s32", "i32"},
    {"int32", "i32"},     {"bool", "i32"},        {"char", "i32"},        {"byte", "i32"},
    {"u8", "i32"},        {"u16", "i32"},         {"usize", "i32"},       {"ptr", "i32"},
    {"long", "i64"},      {"u64", "i64"},         {"s64", "i64"},         {"int64", "i64"},
    {"float", "f32"},     {"float32", "f32"},     {"double", "f64"},      {"float64", "f64"},
    {"function", "func"}, {"fn", "func"},         {"def", "func"},        {"defun", "func"},
    {"mem", "memory"},    {"element", "elem"},    {"var", "local"},       {"let", "local"},
    {"arg", "param"},     {"parameter", "param"}, {"returns", "result"},  {"mutable", "mut"},
    {"break", "br"},      {"continue", "br"},     {"goto", "br"},         {"jmp", "br"},
    {"jump", "br"},       {"break_if", "br_if"},  {"switch", "br_table"}, {"while", "loop"},
    {"for", "loop"},      {"ret", "return"},      {"pop", "drop"},        {"trap", "unreachable"},
    {"endif", "end"},     {"fi", "end"},          {"raise", "throw"},
});

/// The same for the part of an instruction after its type.
constexpr auto kOperatorHabits = std::to_array<Synonym>({
    {"mod", "rem"},       {"mod_s", "rem_s"},  {"mod_u", "rem_u"},    {"neq", "ne"},
    {"lte", "le"},        {"gte", "ge"},       {"lte_s", "le_s"},     {"lte_u", "le_u"},
    {"gte_s", "ge_s"},    {"gte_u", "ge_u"},   {"equal", "eq"},       {"equals", "eq"},
    {"multiply", "mul"},  {"subtract", "sub"}, {"divide", "div"},     {"not", "eqz"},
    {"round", "nearest"}, {"length", "len"},   {"constant", "const"},
});

constexpr auto kLibraryFunctions = std::to_array<std::string_view>(
    {"sin", "cos", "tan", "atan", "atan2", "exp", "log", "ln", "pow"});

std::optional<Keyword> known(std::string_view word) {
  const Keyword keyword = keyword_named(word);
  return keyword == Keyword::Unknown ? std::nullopt : std::optional(keyword);
}

std::optional<std::string_view> look_up(std::span<const Synonym> table, std::string_view word) {
  const auto found = std::ranges::find(table, word, &Synonym::word);
  return found == table.end() ? std::nullopt : std::optional(found->meaning);
}

/// Old names had the sign before the source type or the operator: `trunc_s/f32`, `rmw8_u.add`.
std::string with_sign_last(std::string name) {
  for (const std::string_view sign : {"_s", "_u"}) {
    for (const char next : {'/', ':', '.'}) {
      const size_t at = name.find(std::string(sign) + next);
      if (at != std::string::npos) return name.erase(at, sign.size()).append(sign);
    }
  }
  return name;
}

std::optional<InstructionGuess> guess_exactly(const std::string& name) {
  if (const auto keyword = known(name); keyword && is_instruction(*keyword)) {
    return InstructionGuess{op_of(*keyword), {}};
  }
  // Both signs have the same type, so either lets the check go on.
  if (const auto with_sign = known(name + "_s")) {
    return InstructionGuess{op_of(*with_sign),
                            message("did you mean '{}_s' or '{}_u'?", name, name)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Keyword> modern_name(std::string_view word) {
  if (const auto renamed = look_up(kRenamed, word)) return known(*renamed);
  std::string name = with_sign_last(std::string(word));
  std::ranges::replace(name, '/', '_');
  std::ranges::replace(name, ':', '_');
  const bool had_old_form =
      word.find('/') != std::string_view::npos || word.find(".rmw") != std::string_view::npos;
  return had_old_form ? known(name) : std::nullopt;
}

InstructionGuess guess_instruction(std::string_view word) {
  if (word == "align") return {ir::Op::Poison, "an alignment is written 'align=N', without spaces"};
  if (auto guess = guess_exactly(std::string(look_up(kHabits, word).value_or(word)))) return *guess;
  const size_t dollar = word.find('$');
  if (dollar != std::string_view::npos && known(word.substr(0, dollar)))
    return {ir::Op::Poison, "a space comes before the '$'"};
  const size_t dot = word.find('.');
  if (dot != std::string_view::npos) {
    const std::string_view type = word.substr(0, dot);
    const std::string_view operation = word.substr(dot + 1);
    const std::string name = message("{}.{}", look_up(kHabits, type).value_or(type),
                                     look_up(kOperatorHabits, operation).value_or(operation));
    if (auto guess = guess_exactly(name)) return *guess;
    if (auto guess = guess_exactly(message("{}.{}", operation, type))) return *guess;
    if (std::ranges::find(kLibraryFunctions, operation) != kLibraryFunctions.end())
      return {ir::Op::Poison, "no instruction computes that, so import a function or write one"};
    if (name == "global.tee") return {ir::Op::Poison, "use 'global.set' and then 'global.get'"};
    if ((operation == "pop" || operation == "drop") && type_of(keyword_named(type)))
      return {ir::Op::Drop, {}};
    if (name.ends_with("_s") || name.ends_with("_u")) {
      if (auto guess = guess_exactly(name.substr(0, name.size() - 2))) return *guess;
    }
  } else if (known(message("i32.{}", word)) || known(message("i32.{}_s", word))) {
    const std::string_view sign = known(message("i32.{}", word)) ? "" : "_s";
    return {ir::Op::Poison, message("its name starts with a type, as in 'i32.{}{}'", word, sign)};
  }

  // An instruction that another type has is no slip of the finger, and the nearest name is no help.
  if (word.size() > 4 && word[3] == '.' && type_of(keyword_named(word.substr(0, 3)))) {
    for (const std::string_view other : {"i32", "f32"}) {
      if (known(message("{}{}", other, word.substr(3)))) {
        return {ir::Op::Poison,
                message("'{}' does not exist for {}", word.substr(4), word.substr(0, 3))};
      }
    }
  }

  // A conversion names both its types.
  for (const ir::OpInfo& info : ir::kOpTable) {
    if (info.name.starts_with(word) && info.name.size() > word.size() + 3 &&
        info.name[word.size()] == '_' && is_digit(info.name[word.size() + 2])) {
      return {ir::Op::Poison,
              message("its name goes on with the operand's type, as in '{}'", info.name)};
    }
  }

  SpellingSearch search(word);
  for (size_t op = 0; op < ir::kOpCount; ++op) search.consider(ir::kOpTable[op].name);
  if (const auto best = search.best()) return {op_of(keyword_named(*best)), {}};
  return {};
}

std::optional<Keyword> guess_keyword(std::string_view word, std::span<const Keyword> candidates) {
  const Keyword habit = keyword_named(look_up(kHabits, word).value_or(""));
  if (std::ranges::find(candidates, habit) != candidates.end()) return habit;
  SpellingSearch search(word);
  for (const Keyword candidate : candidates) search.consider(spelling(candidate));
  return search.best() ? known(*search.best()) : std::nullopt;
}

std::span<const Keyword> value_type_keywords() {
  static constexpr std::array kKeywords{
      Keyword::I32, Keyword::I64, Keyword::F32, Keyword::F64, Keyword::V128,
#define WATC_HEAP_TYPE(name, ...) Keyword::name##Ref,
#include "assembler/ir/heap_types.def"
  };
  return kKeywords;
}

std::span<const Keyword> heap_type_keywords() {
  static constexpr std::array kKeywords{
#define WATC_HEAP_TYPE(name, ...) Keyword::name,
#include "assembler/ir/heap_types.def"
  };
  return kKeywords;
}

bool resembles_type(std::string_view word) {
  const bool sized = word.size() > 2 && is_digit(word[1]) && is_digit(word[2]);
  return sized || (word != "ptr" && guess_keyword(word, value_type_keywords()));
}

}  // namespace watc::text
