// Times each stage on one thread, for profiling: watc_stages [--benchmark_filter=STAGE] FILE

#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>

#include "assembler/assemble.h"
#include "assembler/text/tokenizer.h"

namespace watc {
namespace {

/// The benchmarks are registered before main has read this.
std::optional<SourceBuffer> file;

enum class Work : uint8_t { Parse, Validate, Encode };

void count_bytes(benchmark::State& state) {
  state.SetBytesProcessed(state.iterations() * file->source().size());
}

void tokenize(benchmark::State& state, const text::Scanner& scanner) {
  const text::Input input{file->source(), &scanner};
  while (state.KeepRunning()) {
    Reporter reporter;
    text::Tokenizer tokenizer(input, reporter);
    while (tokenizer.peek().kind != text::TokenKind::End) tokenizer.advance();
    benchmark::DoNotOptimize(tokenizer.peek().span);
  }
  count_bytes(state);
}

/// Assembles the whole text, and counts the time of one phase.
void phase(benchmark::State& state, std::string_view name, Work work = Work::Encode) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point phase_begin;
  std::chrono::duration<double> spent{};
  Options options;
  options.threads = 1;
  options.validate = work >= Work::Validate;
  options.encode = work >= Work::Encode;
  options.on_phase = [&](std::string_view ended) {
    const Clock::time_point now = Clock::now();
    if (ended == name) spent += now - phase_begin;
    phase_begin = now;
  };
  while (state.KeepRunning()) {
    spent = {};
    phase_begin = Clock::now();
    if (!assemble(file->source(), options).ok()) state.SkipWithError("the text has errors");
    state.SetIterationTime(spent.count());
  }
  count_bytes(state);
}

/// Left to itself, the library would assemble the text thousands of times for a short phase.
void timed_by_phase(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseManualTime()->Iterations(10);
}

BENCHMARK_CAPTURE(tokenize, best, text::best_scanner());
BENCHMARK_CAPTURE(tokenize, portable, text::portable_scanner());
BENCHMARK_CAPTURE(phase, outline, "outline")->Apply(timed_by_phase);
BENCHMARK_CAPTURE(phase, declarations, "declarations")->Apply(timed_by_phase);
// These stages take each instruction in turn, so the cost of one shows as a difference.
BENCHMARK_CAPTURE(phase, bodies_parsed, "bodies", Work::Parse)->Apply(timed_by_phase);
BENCHMARK_CAPTURE(phase, bodies_validated, "bodies", Work::Validate)->Apply(timed_by_phase);
BENCHMARK_CAPTURE(phase, bodies_encoded, "bodies", Work::Encode)->Apply(timed_by_phase);
BENCHMARK_CAPTURE(phase, sections, "encode")->Apply(timed_by_phase);

}  // namespace
}  // namespace watc

int main(int argc, char** argv) {
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  benchmark::Initialize(&argc, argv);
  if (argc != 2) {
    std::cerr << "usage: watc_stages [--benchmark_filter=STAGE] FILE\n";
    return 2;
  }
  std::ostringstream text;
  if (!(text << std::ifstream(argv[1], std::ios::binary).rdbuf())) {
    std::cerr << "watc_stages: cannot read " << argv[1] << '\n';
    return 2;
  }
  watc::file.emplace(text.view());
  benchmark::RunSpecifiedBenchmarks();
}
