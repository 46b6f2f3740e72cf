#pragma once

// The C API. Any thread may call any function at any time, and no exception leaves one.

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#define WATC_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /// Encode a well-formed module even if it is invalid.
  WATC_NO_VALIDATE = 1 << 0,
  /// Only check the text.
  WATC_NO_ENCODE = 1 << 1,
  WATC_WARNINGS = 1 << 2,
  /// Write every identifier to the name section.
  WATC_DEBUG_NAMES = 1 << 3,
  /// Add DWARF, and with it the name section.
  WATC_DWARF = 1 << 4,
  /// Write an object for a linker.
  WATC_RELOCATABLE = 1 << 5,
};

/// All zeros are the defaults.
typedef struct watc_options {
  /// Any of the flags above.
  uint32_t flags;
  /// The most threads to use, or zero for one for each processor. Small texts use only the
  /// caller's.
  uint32_t threads;
  /// What the module may use: "wasm1", "wasm2", "wasm3", or "all" as when it is null.
  const char* features;
  /// How DWARF and the source map name the text.
  const char* source_path;
  /// If not null, make a source map and say in the binary that it is at this URL.
  const char* source_map_url;
} watc_options;

/// `size` bytes, and a zero byte after them. `data` is never null.
typedef struct watc_bytes {
  const char* data;
  size_t size;
} watc_bytes;

/// The offset counts bytes from 0. Rows and columns count from 1, and a column counts characters.
typedef struct watc_position {
  uint32_t offset;
  uint32_t row;
  uint32_t column;
} watc_position;

typedef struct watc_place {
  watc_position begin;
  /// Just after the last character.
  watc_position end;
} watc_place;

/// A related place, such as the first definition of a duplicate.
typedef struct watc_note {
  watc_place place;
  watc_bytes message;
} watc_note;

/// Replaces the bytes of the text from offset `begin` up to `end`.
typedef struct watc_edit {
  uint32_t begin;
  uint32_t end;
  watc_bytes replacement;
} watc_edit;

typedef struct watc_fix {
  watc_bytes title;
  /// Not zero if the text can have meant nothing else.
  int is_certain;
  const watc_edit* edits;
  size_t edit_count;
} watc_fix;

typedef enum watc_severity { WATC_SEVERITY_ERROR, WATC_SEVERITY_WARNING } watc_severity;

typedef struct watc_diagnostic {
  watc_severity severity;
  /// A stable name such as "unknown-local".
  watc_bytes code;
  watc_place place;
  /// It quotes the text as it is, so escape what your medium needs.
  watc_bytes message;
  const watc_note* notes;
  size_t note_count;
  const watc_fix* fixes;
  size_t fix_count;
} watc_diagnostic;

typedef enum watc_status {
  /// There may still be warnings.
  WATC_OK,
  /// The diagnostics say what is wrong with the text.
  WATC_ERRORS,
  /// A null text with a size, an unknown flag or an unknown set of features.
  WATC_INVALID_ARGUMENT,
  WATC_OUT_OF_MEMORY,
  WATC_INTERNAL_ERROR,
} watc_status;

/// It owns all that it points to, and refers to none of the arguments that it came from.
typedef struct watc_result {
  watc_status status;
  /// The binary or the formatted text. Empty unless the status is WATC_OK.
  watc_bytes output;
  watc_bytes source_map;
  /// In source order.
  const watc_diagnostic* diagnostics;
  size_t diagnostic_count;
} watc_result;

/// Neither of these returns null. `text` needs no terminator, and `options` may be null.
WATC_API const watc_result* watc_assemble(const char* text, size_t size,
                                          const watc_options* options);
WATC_API const watc_result* watc_format(const char* text, size_t size);

/// Call it once for each result, whatever its status. Null is ignored.
WATC_API void watc_free(const watc_result* result);

/// Such as "1.2.3".
WATC_API const char* watc_version(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)
