#pragma once

#include <cstdint>

namespace watc::ir {

/// The proposal that brought in a part of the language.
enum class Feature : uint8_t {
  Core,
  MutableGlobals,
  SaturatingFloatToInt,
  SignExtension,
  MultiValue,
  BulkMemory,
  ReferenceTypes,
  Simd,
  TailCall,
  ExtendedConst,
  FunctionReferences,
  Gc,
  MultiMemory,
  Memory64,
  Exceptions,
  RelaxedSimd,
  Threads,
  LegacyExceptions,
  WideArithmetic,
  CustomPageSizes,
};

}  // namespace watc::ir
