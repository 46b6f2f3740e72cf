// Assembles the text in its argument, and writes the binary to standard output.
//
//   cc assemble.c $(pkg-config --cflags --libs watc-c)

#include <stdio.h>
#include <string.h>
#include <watc/c_api.h>

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: assemble TEXT > module.wasm\n", stderr);
    return 2;
  }
  const watc_result* result = watc_assemble(argv[1], strlen(argv[1]), NULL);
  for (size_t i = 0; i < result->diagnostic_count; ++i) {
    const watc_diagnostic* found = &result->diagnostics[i];
    fprintf(stderr, "%u:%u: %s [%s]\n", found->place.begin.row, found->place.begin.column,
            found->message.data, found->code.data);
  }
  fwrite(result->output.data, 1, result->output.size, stdout);
  const int ok = result->status == WATC_OK;
  watc_free(result);
  return ok ? 0 : 1;
}
