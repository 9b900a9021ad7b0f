// The places in a function's tree where a written decision may have ended up.
#pragma once

#include "front_end.h"
#include "gcc.h"
#include "tree/region.h"

namespace mcdc {

struct Candidate {
  enum class Kind : std::uint8_t {
    if_test,  // of a C++ `if`
    loop_test,
    selection,  // of a COND_EXPR, which is also the `if` of the other languages
    value,      // any other 0 or 1
    extremum,   // what a `?:` may become without a test: see tree/extremum.h
  };

  Kind kind = Kind::value;
  tree* slot = nullptr;  // of the test, or of the value
  tree node = nullptr;   // the statement or expression that holds the test
  source::Span caret{};  // its own, or that of the nearest node around it that has one
  bool has_own_caret = false;
  bool leaves_loop = false;  // the test is true when the loop ends
  bool is_stored = false;    // the whole of what is assigned, returned or passed
  bool tests_last = false;   // a `do` loop of C or C++
  // In a copy of a default argument or member initialiser, which has lost its locations: the number
  // of that copy, from 1. The caret is then all of the original.
  std::uint32_t copy = 0;
  std::array<source::Span, 2> arm_carets{};  // of a selection: one from each arm that has any
};

struct Candidates {
  std::vector<Candidate> all;              // the outer one first, then left to right
  std::vector<source::Span> located;       // the carets of all nodes, sorted, each once
  std::vector<std::uint32_t> not_logical;  // see Hints::is_not_logical
  // The calls of `operator!` that give no truth value, each by a caret in its operand: C++ may
  // have replaced the call's own.
  std::vector<source::Span> overloaded_negations;
  std::vector<std::uint32_t> joins;  // the carets of operators that join two truth values
  std::vector<tree> clauses;         // of each OpenMP or OpenACC directive, the first
  std::set<FileLine> mixins;         // D's string mixins that hold a test

  bool has_tree(source::Span span) const;
};

Candidates find_candidates(const Region& region, tree function);

// The bodies of a function and of those that the front end hands over only with it.
std::vector<tree*> bodies_of(tree function);

}  // namespace mcdc
