// Walks the IR of the text in its argument, and lists the instructions of each function.

#include <watc/watc.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: list_instructions TEXT\n";
    return 2;
  }
  const watc::Parsed parsed = watc::parse(argv[1]);
  for (const watc::PlacedDiagnostic& found : parsed.diagnostics) std::cerr << found.message << '\n';
  if (!parsed.program) return 1;

  for (const watc::ir::Body& body : parsed.program->bodies) {
    std::cout << "function " << body.function.value << '\n';
    for (const watc::ir::Instr& instr : body.code.instrs) {
      const watc::ir::OpInfo& op = watc::ir::info(instr.op);
      std::cout << "  " << op.name;
      if (op.immediate == watc::ir::Immediate::Func) std::cout << ' ' << instr.func.value;
      std::cout << '\n';
    }
  }
}
