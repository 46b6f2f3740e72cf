// Times each stage on one thread, for profiling: watc_stages [--benchmark_filter=STAGE] FILE...

#include <benchmark/benchmark.h>

#include <chrono>
#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>

#include "assembler/assemble.h"
#include "assembler/text/tokenizer.h"

namespace watc {
namespace {

void count_bytes(benchmark::State& state, Source source) {
  state.SetBytesProcessed(state.iterations() * source.size());
}

void tokenize(benchmark::State& state, Source source, const text::Scanner* scanner) {
  const text::Input input{source, scanner};
  while (state.KeepRunning()) {
    Reporter reporter;
    text::Tokenizer tokenizer(input, reporter);
    while (tokenizer.peek().kind != text::TokenKind::End) tokenizer.advance();
    benchmark::DoNotOptimize(tokenizer.peek().span);
  }
  count_bytes(state, source);
}

/// Assembles the whole text, and counts the time of one phase.
void time_phase(benchmark::State& state, Source source, std::string_view phase, Options options) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point phase_begin;
  std::chrono::duration<double> spent{};
  options.on_phase = [&](std::string_view ended) {
    const Clock::time_point now = Clock::now();
    if (ended == phase) spent += now - phase_begin;
    phase_begin = now;
  };
  while (state.KeepRunning()) {
    spent = {};
    phase_begin = Clock::now();
    if (!assemble(source, options).ok()) state.SkipWithError("the text has errors");
    state.SetIterationTime(spent.count());
  }
  count_bytes(state, source);
}

void register_stages(const std::string& path, Source source) {
  const auto add = [&](const std::string& stage, auto function, auto... arguments) {
    return benchmark::RegisterBenchmark((stage + "/" + path).c_str(), function, source,
                                        arguments...)
        ->Unit(benchmark::kMillisecond);
  };
  const auto add_phase = [&](const std::string& stage, const char* phase, bool validate = true,
                             bool encode = true) {
    // Left to itself, the library would assemble the text thousands of times for a short phase.
    constexpr int kIterations = 10;
    Options options;
    options.threads = 1;
    options.validate = validate;
    options.encode = encode;
    add(stage, time_phase, phase, options)->UseManualTime()->Iterations(kIterations);
  };
  add("tokenize", tokenize, &text::best_scanner());
  add("tokenize-portable", tokenize, &text::portable_scanner());
  add_phase("outline", "outline");
  add_phase("declarations", "declarations");
  // These stages take each instruction in turn, so the cost of one shows as a difference.
  add_phase("bodies-parse", "bodies", false, false);
  add_phase("bodies-parse-validate", "bodies", true, false);
  add_phase("bodies-parse-validate-encode", "bodies");
  add_phase("sections", "encode");
}

}  // namespace
}  // namespace watc

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::cerr << "usage: watc_stages [--benchmark_filter=STAGE] FILE...\n";
    return 2;
  }
  std::deque<watc::SourceBuffer> texts;
  for (int i = 1; i < argc; ++i) {
    std::ostringstream text;
    if (!(text << std::ifstream(argv[i], std::ios::binary).rdbuf())) {
      std::cerr << "watc_stages: cannot read " << argv[i] << '\n';
      return 2;
    }
    watc::register_stages(argv[i], texts.emplace_back(text.view()).source());
  }
  benchmark::RunSpecifiedBenchmarks();
}
