// Calls either library many times from C, so that the benchmark's own language adds nothing.

#include <stddef.h>

typedef const void* (*watc_assemble_fn)(const char* text, size_t size, const void* options);
typedef const void* (*wat2wasm_fn)(const char* text, size_t size, void* vector);
typedef void (*free_fn)(const void* result);

void repeat_watc(int count, watc_assemble_fn assemble, free_fn release, const char* text,
                 size_t size, const void* options) {
  for (int i = 0; i < count; ++i) release(assemble(text, size, options));
}

void repeat_wasmtime(int count, wat2wasm_fn assemble, free_fn release, const char* text,
                     size_t size) {
  size_t vector[2];
  for (int i = 0; i < count; ++i) {
    assemble(text, size, vector);
    release(vector);
  }
}
