#include "assembler/validate/blame.h"

#include <algorithm>
#include <ranges>

#include "assembler/diagnostics/mistakes.h"

namespace watc::validate {
namespace {

using ir::Op;

std::string local(Offset function, size_t index) {
  return message("local {} of {}", index, function);
}
std::string argument(Offset function, size_t index) {
  return message("argument {} of {}", index, function);
}
std::string global(size_t index) { return message("global {}", index); }
std::string result(Offset head) { return message("result of {}", head); }

/// What is given a reference and what wants one seldom agree on whether it may be null.
std::string retyping(const std::string& declaration, ir::ValType type) {
  return message("{} as {}", declaration, (type.is_ref() ? ir::ref(type.heap()) : type).bits());
}

bool is_direct_call(Op op) { return op == Op::Call || op == Op::ReturnCall; }

}  // namespace

std::string too_few_results(Offset head) { return message("too few results of {}", head); }
std::string too_many_results(Offset head) { return message("too many results of {}", head); }

void Blame::retype(const std::string& declaration, ir::ValType type, Place place) {
  const std::string mistake = retyping(declaration, type);
  report_.follows_from(mistake);
  if (place == Place::Definition) report_.explains(mistake);
}

Offset Blame::head_of(ir::FuncIdx function) const {
  return module_.definition(function).head.begin;
}

Offset Blame::source_of(const Operand& operand) const {
  const auto since = instrs_from(operand.span, stack_.code());
  return !since.empty() && since[0].op == Op::Call ? head_of(since[0].func) : operand.span.begin;
}

void Blame::wrong_value(const Operand& operand, ir::ValType wanted) {
  const auto since = instrs_from(operand.span, stack_.code());
  switch (since.empty() ? Op::Block : since[0].op) {
    case Op::LocalGet:
    case Op::LocalTee:
      report_.explains(retyping(argument(own_head(), since[0].local.value), wanted));
      return retype(local(own_head(), since[0].local.value), wanted);
    case Op::GlobalGet: return retype(global(since[0].global.value), wanted);
    default: return retype(result(source_of(operand)), wanted);
  }
}

void Blame::wrong_operand(const ir::Instr& consumer, size_t position, ir::ValType found) {
  const std::span<const Frame> frames = stack_.frames();
  switch (consumer.op) {
    case Op::LocalSet:
    case Op::LocalTee:
      return retype(local(own_head(), consumer.local.value), found, Place::Definition);
    case Op::GlobalSet: return retype(global(consumer.global.value), found);
    case Op::Call:
    case Op::ReturnCall: return retype(argument(head_of(consumer.func), position), found);
    case Op::Return: return wrong_result(frames.front(), found);
    case Op::Br: return wrong_result(frames[frames.size() - 1 - consumer.label.value], found);
    default: return;
  }
}

void Blame::wrong_result(const Frame& frame, ir::ValType found) {
  if (frame.arm != Op::Nop) return retype(result(frame.span.begin), found, Place::Definition);
  const ir::Definitions& globals = module_.definitions(ir::Space::Global);
  const auto* owner = std::ranges::partition_point(
      globals, [&](const ir::Definition& each) { return each.extent.end <= frame.span.begin; });
  if (owner != globals.end() && owner->extent.contains(frame.span.begin))
    retype(global(static_cast<size_t>(owner - globals.begin())), found, Place::Definition);
}

void Blame::short_of_operands(const ir::Instr& consumer) {
  if (consumer.op == Op::Return) report_.follows_from(too_many_results(own_head()));
}

void Blame::spare_operand(const ir::Instr& consumer) {
  if (is_direct_call(consumer.op))
    report_.follows_from(mistake::undeclared(ir::Space::Local, consumer.func.value));
  if (consumer.op == Op::StructNew)
    report_.follows_from(mistake::undeclared(ir::Space::Field, consumer.type.value));
}

void Blame::lone_value(const Operand& operand) {
  report_.follows_from(too_few_results(source_of(operand)));
}

void Blame::unused_value(const Operand& operand) {
  report_.follows_from(too_many_results(source_of(operand)));
  for (const ir::Instr& later : instrs_from(operand.span, stack_.code()) | std::views::drop(1))
    spare_operand(later);
}

}  // namespace watc::validate
