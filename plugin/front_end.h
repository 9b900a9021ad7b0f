// What differs between the front ends. One plugin serves them all, so it links to none.
#pragma once

#include "gcc.h"
#include "source/symbol.h"

struct cpp_reader;

namespace mcdc {

// Nothing for any other language, and for the link step of -flto.
std::optional<source::Language> language();

// Null outside C and C++.
cpp_reader* preprocessor();

bool only_preprocesses();
bool writes_precompiled_header();

// Whether C++ made this function to initialise the variables outside functions.
bool initialises_variables(tree function);

// Whether C++ made this function to turn a lambda into a pointer to a function.
bool is_glue_of_lambda(tree function);

struct FileLine {
  std::string path;
  std::uint32_t number = 0;

  auto operator<=>(const FileLine&) const = default;
};
// Where the `mixin` stands, if a location is in the string of one in D.
std::optional<FileLine> mixin_around(location_t location);

// In the dialect of C or C++ that is being compiled.
bool is_keyword(std::string_view word);

// What a name means outside the function being compiled; null if unknown.
tree look_up_name(std::string_view name);

// What a name means in a C++ namespace, class or enumeration; null if unknown.
tree look_up_member(tree owner, std::string_view name);

// Whether C++ knows the value of a variable or a template's parameter at compile time.
bool is_compile_time_variable(tree variable);
// Whether a name that C++ has looked up can be no part of a constant expression.
bool is_known_only_at_run_time(tree named, bool is_called);
std::vector<tree> template_parameters(tree function);

// The value of a test that C++ has not folded yet.
struct ConstantTest {
  bool value = false;
  bool by_language = false;  // a constant expression, unlike `unsigned_value >= 0`
};
std::optional<ConstantTest> constant_value(tree test);

// A copy with its constants worked out, as the other front ends have done already.
tree fully_folded(tree node);

// Where the default argument or member initialiser is written that `part` of `node` may be a copy
// of.
location_t default_for(tree node, const tree* part);

// The function that holds a coroutine's body, if GCC sends no event for it.
tree unannounced_coroutine_body(tree function);

// The function that a call or a C++ initialisation calls directly; null for any other tree.
tree called_function(tree node);

// C++ remembers how it folded each tree, which would undo a change to one.
void forget_folded_trees();

// Null unless this is a C++ `if` or a C or C++ loop.
tree* test_of_statement(tree statement);
bool is_loop_statement(tree statement);
bool is_break(tree statement);
// The expression that a node of the C or C++ front end only wraps; null for other nodes.
tree* wrapped_by_front_end(tree node);

}  // namespace mcdc
