#include "assembler/text/declarations.h"

#include <iterator>

namespace watc::text {
namespace {

template <class T>
void append(std::vector<T>& to, std::vector<T>& from) {
  if (from.empty()) return;
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

}  // namespace

void Findings::absorb(Findings&& other) {
  reporter.absorb(std::move(other.reporter));
  append(occurrences, other.occurrences);
  debug_names.add(other.debug_names);
  append(new_signatures, other.new_signatures);
}

}  // namespace watc::text
