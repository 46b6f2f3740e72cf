// Assembles the text in its argument, and writes the binary to standard output.
//
//   c++ -std=c++20 assemble.cpp $(pkg-config --cflags --libs watc)

#include <watc/watc.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: assemble TEXT > module.wasm\n";
    return 2;
  }
  const watc::Result result = watc::assemble(argv[1]);
  for (const watc::PlacedDiagnostic& found : result.diagnostics) {
    std::cerr << found.place.begin.row << ':' << found.place.begin.column << ": " << found.message
              << " [" << found.code << "]\n";
  }
  for (const uint8_t byte : result.binary) std::cout << byte;
  return result.ok ? 0 : 1;
}
