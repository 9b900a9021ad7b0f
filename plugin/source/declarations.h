// Declarations, as far as tokens show them: what each brace opens, and what stands before it.
#pragma once

#include <cstdint>
#include <vector>

#include "source/syntax.h"

namespace mcdc::source {

bool opens_function_body(const Syntax& syntax, std::uint32_t brace);
// Of a C++ `requires` expression, which never runs.
bool opens_requirements(const Syntax& syntax, std::uint32_t brace);

// In a function's head, whether this is the colon after a constructor's parameters.
bool starts_member_initialisers(const Syntax& syntax, std::uint32_t at);
// These two are of the C++ function whose body the brace opens.
bool runs_only_at_compile_time(const Syntax& syntax, std::uint32_t body);
Span member_initialisers(const Syntax& syntax, std::uint32_t body);

// The statement that holds a token, past any braces that open neither a function nor a scope.
Span declaration_around(const Syntax& syntax, std::uint32_t at);
// The parameter or declarator that holds a token: all between the commas around it.
Span list_item_around(const Syntax& syntax, std::uint32_t at);
// The identifiers in the heads of the classes and namespaces around a token, the outermost first.
// None inside a function's body.
std::vector<std::uint32_t> names_of_scopes_around(const Syntax& syntax, std::uint32_t at);

}  // namespace mcdc::source
