#include "source/declarations.h"

#include <algorithm>
#include <optional>

namespace mcdc::source {
namespace {

bool is_scope_word(const Syntax& syntax, std::uint32_t at) {
  const std::string_view word = syntax.text(at);
  if (syntax.language() == Language::rust) return word == "struct" || word == "impl";
  return word == "class" || word == "struct" || word == "union" ||
         (syntax.language() == Language::d ? word == "interface" || word == "template"
                                           : word == "namespace");
}

// Of a class or a namespace, given that it opens no function's body.
bool opens_scope(const Syntax& syntax, std::uint32_t brace) {
  for (std::uint32_t at = brace - 1; at < syntax.size(); at = syntax.partner(at) - 1) {
    const Symbol here = syntax.symbol(at);
    if (here == Symbol::semicolon || here == Symbol::assign || here == Symbol::close_brace ||
        is_opening(here)) {
      break;
    }
    if (is_scope_word(syntax, at) || syntax.text(at) == "extern") return true;
  }
  return false;
}

// Of a lambda.
bool closes_captures(const Syntax& syntax, std::uint32_t at) {
  const std::uint32_t before = syntax.partner(at) - 1;
  return syntax.symbol(at) == Symbol::close_bracket &&
         syntax.symbol(at - 1) != Symbol::close_bracket && !syntax.ends_operand(before) &&
         syntax.symbol(before) != Symbol::operator_word;
}

// Whether parentheses on the way back from a brace hold parameters; nothing if the way goes on.
std::optional<bool> closes_parameters(const Syntax& syntax, std::uint32_t close) {
  const std::uint32_t name = syntax.partner(close) - 1;
  const Symbol named = syntax.symbol(name);
  if (named == Symbol::unevaluated_word || named == Symbol::header_word) return {};
  if (syntax.language() == Language::d) {
    if (named == Symbol::if_word) return {};  // a template's constraint, perhaps
    if (is_scope_word(syntax, name - 1)) return false;
  }
  return named < Symbol::if_word || named > Symbol::for_word;
}

// Back over qualifiers, a return type, member initialisers and constraints.
bool follows_parameters(const Syntax& syntax, std::uint32_t brace) {
  const Symbol last = syntax.symbol(brace - 1);
  const bool may_follow_list = last == Symbol::close_brace || last == Symbol::ellipsis;
  int open_templates = 0;
  for (std::uint32_t at = brace - 1; at < syntax.size(); at = syntax.partner(at) - 1) {
    const Symbol here = syntax.symbol(at);
    if (here == Symbol::assign || is_opening(here) || syntax.ends_statement(at)) break;
    if (here == Symbol::close_paren) {
      if (const std::optional<bool> verdict = closes_parameters(syntax, at)) return *verdict;
    }
    open_templates += syntax.templates_closed_by(at);
    if (open_templates > 0) continue;
    if (syntax.language() == Language::cxx && closes_captures(syntax, at)) return true;
    if (is_scope_word(syntax, at) && syntax.text(at - 1) != "->") break;
    // The brace is then an element's or a member's. Rust has these two signs in `where` as well.
    const bool in_list = syntax.language() == Language::rust
                             ? here == Symbol::close_brace
                             : here == Symbol::comma || here == Symbol::colon;
    if (in_list && !may_follow_list) break;
  }
  return false;
}

}  // namespace

bool opens_function_body(const Syntax& syntax, std::uint32_t brace) {
  if (syntax.symbol(brace) != Symbol::open_brace || opens_requirements(syntax, brace)) return false;
  // After D's contracts.
  if (syntax.language() == Language::d && syntax.symbol(brace - 1) == Symbol::do_word) {
    return syntax.symbol(syntax.next(brace)) != Symbol::while_word;
  }
  return closes_captures(syntax, brace - 1) || follows_parameters(syntax, brace);
}

bool opens_requirements(const Syntax& syntax, std::uint32_t brace) {
  if (syntax.symbol(brace) != Symbol::open_brace) return false;
  const bool has_parentheses = syntax.symbol(brace - 1) == Symbol::close_paren;
  const std::uint32_t word = has_parentheses ? syntax.partner(brace - 1) - 1 : brace - 1;
  if (!syntax.is_constant_word(word, "requires")) return false;
  if (!has_parentheses) return true;
  // After a function's head, `requires (test)` is a clause, and the braces are the body.
  const Symbol before = syntax.symbol(word - 1);
  if (before != Symbol::and_and) {
    return before == Symbol::or_or || before == Symbol::bang || before == Symbol::open_paren ||
           before == Symbol::assign || syntax.text(word - 1) == "requires" ||
           syntax.text(word - 1) == "return";
  }
  // `C<T> &&` and `(test) &&` are no head, but `f() &&` and `f() const &&` are.
  const std::uint32_t last = word - 2;
  if (syntax.symbol(last) != Symbol::close_paren) return syntax.symbol(last) != Symbol::type_word;
  const Symbol name = syntax.symbol(syntax.partner(last) - 1);
  return name == Symbol::constant_word || name == Symbol::and_and || name == Symbol::or_or;
}

bool runs_only_at_compile_time(const Syntax& syntax, std::uint32_t body) {
  if (syntax.language() != Language::cxx) return false;
  const std::uint32_t first = syntax.statement_around(body).begin;
  for (std::uint32_t at = first; at < body && !is_opening(syntax.symbol(at));
       at = syntax.next(at)) {
    if (syntax.is_constant_word(at, "concept") || syntax.is_constant_word(at, "static_assert"))
      return true;
  }
  for (std::uint32_t at = body; at > first; at = syntax.partner(at - 1)) {
    if (syntax.is_constant_word(at - 1, "consteval")) return true;
    if (is_opening(syntax.symbol(at - 1)) || closes_captures(syntax, at - 1)) break;
  }
  return false;
}

bool starts_member_initialisers(const Syntax& syntax, std::uint32_t at) {
  // Not the colon of `public:`.
  return syntax.symbol(at) == Symbol::colon && syntax.symbol(at - 1) != Symbol::identifier;
}

Span member_initialisers(const Syntax& syntax, std::uint32_t body) {
  if (syntax.language() != Language::cxx) return {};
  for (std::uint32_t at = body; at > 0 && !syntax.ends_statement(at - 1);
       at = syntax.partner(at - 1)) {
    if (is_opening(syntax.symbol(at - 1)) || closes_captures(syntax, at - 1)) break;
    if (starts_member_initialisers(syntax, at - 1)) return {at, body};
  }
  return {};
}

Span declaration_around(const Syntax& syntax, std::uint32_t at) {
  for (;;) {
    const Span statement = syntax.statement_around(at);
    at = syntax.enclosing(statement.begin);
    if (at == kOutermost || opens_function_body(syntax, at) || opens_scope(syntax, at))
      return statement;
  }
}

Span list_item_around(const Syntax& syntax, std::uint32_t at) {
  // Parentheses around part of an initialiser are no list of declarators.
  Span list = syntax.statement_around(at);
  for (std::uint32_t open = syntax.enclosing(at); list.contains(open);
       open = syntax.enclosing(open)) {
    if (syntax.find(syntax.inside(open), Symbol::assign) < syntax.partner(open)) {
      list = syntax.inside(open);
      break;
    }
  }
  Span item{list.begin, syntax.find(list, Symbol::comma)};
  while (item.end < std::min(at, list.end))
    item = {item.end + 1, syntax.find({item.end + 1, list.end}, Symbol::comma)};
  return item;
}

std::vector<std::uint32_t> names_of_scopes_around(const Syntax& syntax, std::uint32_t at) {
  std::vector<std::uint32_t> names;
  for (std::uint32_t open = syntax.enclosing(at); open != kOutermost;
       open = syntax.enclosing(open)) {
    if (opens_function_body(syntax, open)) return {};
    if (syntax.symbol(open) != Symbol::open_brace || !opens_scope(syntax, open)) continue;
    const std::uint32_t first = syntax.statement_around(open).begin;
    auto place = names.begin();
    // Base classes follow a colon, unless it is that of `public:`.
    for (at = first; at < open && (syntax.symbol(at) != Symbol::colon || at == first + 1);
         at = syntax.next(at)) {
      if (syntax.symbol(at) == Symbol::identifier) place = names.insert(place, at) + 1;
    }
  }
  return names;
}

}  // namespace mcdc::source
