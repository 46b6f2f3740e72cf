// Highway compiles this file once for each instruction set, by including it again.

#include "assembler/text/scanner.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "common/rows.h"

// AVX2 and the baseline are enough: wider vectors leave the time where it is, in the parser.
#define HWY_DISABLED_TARGETS (HWY_AVX2 - 1)
#define HWY_TARGET_INCLUDE "assembler/text/scanner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "assembler/text/byte_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace watc::text::HWY_NAMESPACE {
namespace {

constexpr size_t kPrefetchDistance = 2048;

template <Test kTest>
HWY_INLINE Offset find(const char* text, Offset from) {
  for (;; from += kBlock) {
    if (const Mask found = where<kTest>(text + from)) return from + first(found);
  }
}

/// Sets the next begins and ends of tokens from their bits. Writing six at a time, needed or not,
/// trades a few stores for a branch that would be mispredicted in most blocks.
HWY_INLINE void write_spans(Token*& begun, Mask begins, Token*& ended, Mask ends, Offset base) {
  Token* next_begin = std::exchange(begun, begun + count(begins));
  Token* next_end = std::exchange(ended, ended + count(ends));
  do {
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i, begins &= begins - 1, ends &= ends - 1) {
      next_begin++->span.begin = base + first(begins);
      next_end++->span.end = base + first(ends);
    }
  } while (next_begin < begun || next_end < ended);
}

/// The end of the comment whose `;` is at `at`, if it is ASCII and nothing nests in it. Else zero.
HWY_INLINE Offset simple_comment_end(const char* text, Offset at, bool is_block) {
  if (is_block) {
    const Offset end = find<is_semicolon_or_odd>(text, at + 1);
    return text[end] == ';' && text[end + 1] == ')' && text[end - 1] != '(' ? end + 2 : 0;
  }
  if (text[at + 1] != ';') return 0;
  Offset end = find<is_control_or_high>(text, at);
  while (text[end] == '\t') end = find<is_control_or_high>(text, end + 1);
  return is_row_end(text[end]) ? end : 0;
}

struct Classes {
  Mask space;
  Mask paren;
  Mask word;
};

HWY_INLINE Classes classify(const char* block) {
  // The hardware does not prefetch across pages.
  __builtin_prefetch(block + kPrefetchDistance);
  return {where<is_white>(block), where<is_paren>(block), where<is_plain_idchar>(block)};
}

Scanner::Tokens find_tokens(const char* text, Offset from, Token* out, const Token* limit,
                            Trivia trivia) {
  // A token may begin in one block and end in a later one, so each end has its own cursor.
  Token* begun = out;
  Token* ended = out;
  Mask carried_word = 0;
  Mask carried_paren = 0;
  Classes next = classify(text + from);
  while (ended < limit) {
    const auto [space, paren, word] = next;
    const Mask other = ~(space | paren | word);
    const Mask after_word = word << 1 | carried_word;
    const Mask after_paren = paren << 1 | carried_paren;
    const Mask begins = (word & ~after_word) | paren;
    const Mask ends = (after_word & ~word) | after_paren;
    if (other == 0) {
      // Loading the next block first keeps it from waiting on the stores for this one.
      next = classify(text + from + kBlock);
      write_spans(begun, begins, ended, ends, from);
      carried_word = word >> 63;
      carried_paren = paren >> 63;
      from += kBlock;
      continue;
    }

    const Mask through_other = other ^ (other - 1);
    if (((begins | ends) & through_other) != 0)
      write_spans(begun, begins & through_other, ended, ends & through_other, from);
    const Offset at = from + first(other);
    const bool follows_open = ((after_paren >> first(other)) & 1) != 0 && text[at - 1] == '(';
    const bool follows_word = ((after_word >> first(other)) & 1) != 0;
    const bool is_semicolon = text[at] == ';';
    // The token before may be only the first part of something else, as in `(;`, `(@` and `$"`.
    const bool retract =
        is_semicolon ? follows_open : follows_word || (follows_open && text[at] == '@');
    ended = begun -= retract ? 1 : 0;
    from = is_semicolon && trivia == Trivia::Skip ? simple_comment_end(text, at, follows_open) : 0;
    if (from == 0) return {ended, retract ? ended->span.begin : at};
    carried_word = carried_paren = 0;
    next = classify(text + from);
  }
  return {ended, begun == ended ? from : ended->span.begin};
}

Offset find_string_end(const char* text, Offset from) {
  for (Offset at = from;; ++at) {
    at = find<is_quote_or_control>(text, at);
    Offset backslashes = 0;
    while (at - backslashes > from && text[at - backslashes - 1] == '\\') ++backslashes;
    if (text[at] != '"' || backslashes % 2 == 0) return at;
  }
}

Offset find_unplain(const char* text, Offset from) { return find<is_unplain>(text, from); }

Offset find_comment_end(const char* text, Offset from, Offset limit) {
  for (uint32_t depth = 1; from < limit;) {
    const Offset at = find<is_semicolon_or_zero>(text, from);
    const bool is_semicolon = text[at] == ';';
    if (is_semicolon && at > from && text[at - 1] == '(') {
      ++depth;
      from = at + 1;
    } else if (is_semicolon && text[at + 1] == ')') {
      from = at + 2;
      if (--depth == 0) return from;
    } else {
      from = at + 1;
    }
  }
  return 0;
}

/// Just after the comment or string whose `;` or `"` is at `at`, or zero if it is malformed.
HWY_INLINE Offset skip_comment_or_string(const char* text, Offset at, Offset limit) {
  if (text[at] == '"') {
    const Offset end = find_string_end(text, at + 1);
    return text[end] == '"' ? end + 1 : 0;
  }
  if (text[at - 1] == '(') return find_comment_end(text, at + 1, limit);
  if (text[at + 1] != ';') return 0;
  const Offset end = find<is_row_end_or_zero>(text, at);
  return text[end] == '\0' ? 0 : end;
}

Scanner::Group find_group_end(const char* text, Offset open, Offset limit) {
  uint32_t depth = 1;
  for (Offset from = open + 1; from < limit;) {
    const char* block = text + from;
    __builtin_prefetch(block + kPrefetchDistance);
    const Mask all_opens = where<is<'('>>(block);
    const Mask stops =
        where<is_semicolon_or_quote>(block) | where_pair<'f', 'u'>(block + 1, all_opens);
    const Mask before_stop = ~stops & (stops - 1);
    const Mask opens = all_opens & before_stop;
    const Mask closes = where<is<')'>>(block) & before_stop;
    if (count(closes) >= depth) {
      uint32_t closed = 0;
      for (Mask rest = closes; rest != 0; rest &= rest - 1) {
        if (++closed == depth + count(opens & (rest ^ (rest - 1)))) {
          return {from + first(rest) < limit, from + first(rest)};
        }
      }
    }
    depth += count(opens) - count(closes);
    if (stops == 0) {
      from += kBlock;
      continue;
    }
    const Offset at = from + first(stops);
    if (text[at] == ';' && text[at - 1] == '(') --depth;
    from = text[at] == '(' || depth == 0 ? 0 : skip_comment_or_string(text, at, limit);
    if (from == 0) return {false, at};
  }
  return {false, limit};
}

Offset guess_field_start(const char* text, Offset from, Offset limit) {
  for (; from < limit; from += kBlock) {
    const Mask opens = where<is<'('>>(text + from);
    const char* heads = text + from + 1;
    const Mask found = where_pair<'f', 'u'>(heads, opens) | where_pair<'d', 'a'>(heads, opens);
    if (found != 0) return std::min(from + first(found), limit);
  }
  return limit;
}

Scanner::Decoded decode_simple_string(const char* text, Span span, uint8_t* out) {
  Offset from = span.begin;
  while (from < span.end) {
    const char* block = text + from;
    const Mask escapes = where<is<'\\'>>(block);
    const Mask byte_escapes =
        escapes & where<is_hex_digit>(block + 1) & where<is_hex_digit>(block + 2);
    const Mask past_end = span.end - from < kBlock ? ~Mask{0} << (span.end - from) : 0;
    const Mask stops = (escapes & ~byte_escapes) | where<is_control_or_high>(block) | past_end;

    const Mask before_stop = ~stops & (stops - 1);
    if ((escapes & before_stop) == 0) {
      std::memcpy(out, block, kBlock);
      out += count(before_stop);
    } else {
      std::array<uint8_t, kBlock> values;
      unescape_each(block, values.data());
      out = copy_where(values.data(), ~(escapes << 1 | escapes << 2) & before_stop, out);
    }
    if (stops != 0) return {out, from + first(stops)};
    // An escape in the last two bytes has digits in the next block.
    from += kBlock + static_cast<Offset>(escapes >> 62);
  }
  return {out, from};
}

}  // namespace

[[maybe_unused]] constexpr Scanner kScanner{find_tokens,         find_group_end, guess_field_start,
                                            find_string_end,     find_unplain,   find_comment_end,
                                            decode_simple_string};

}  // namespace watc::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace watc::text {

const Scanner& portable_scanner() { return HWY_STATIC_DISPATCH(kScanner); }

// Highway's own dispatch lives in a shared library, which a static program cannot link.
const Scanner& best_scanner() {
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return N_AVX2::kScanner;
#endif
  return portable_scanner();
}

}  // namespace watc::text
#endif
