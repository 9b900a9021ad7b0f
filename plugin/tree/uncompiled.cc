#include "tree/uncompiled.h"

#include "notes/utf8.h"
#include "options.h"
#include "source/declarations.h"
#include "tree/reconcile.h"
#include "tree/source_map.h"

namespace mcdc {
namespace {

// The identifier before a function's parameters.
std::string name_before(const source::Syntax& syntax, std::uint32_t brace) {
  const source::Span header{syntax.statement_around(brace).begin, brace};
  for (std::uint32_t at = header.begin; at < header.end; at = syntax.next(at)) {
    if (syntax.symbol(at) == source::Symbol::identifier &&
        syntax.symbol(at + 1) == source::Symbol::open_paren) {
      return to_utf8(syntax.text(at));
    }
  }
  return "";
}

bool is_in_chosen_file(const source::Token& token) {
  return is_chosen_file(source_map().place(token.use.begin).path);
}

// `body` is its opening brace, or D's `=>`.
void list_function(const Region& region, std::uint32_t body,
                   std::initializer_list<source::Span> parts) {
  const source::Syntax& syntax = region.syntax();
  if (runs_only_at_compile_time(syntax, body) || !is_in_chosen_file(syntax[body])) return;
  source::Inventory inventory;
  for (const source::Span part : parts)
    take_inventory(syntax, part, source::FunctionBodies::search, inventory);
  const Scope scope(syntax, nullptr);
  Reconciler reconciler(syntax, scope, nullptr, {name_before(syntax, body), ""});
  for (const source::WrittenDecision& decision : inventory.decisions) {
    reconciler.list(decision, notes::Unmeasured::Kind::not_compiled,
                    "its function is never instantiated, so the compiler made no code for it");
  }
}

void list_declaration(const Region& region, source::Span declaration) {
  const source::Syntax& syntax = region.syntax();
  if (region.compiled_declarations.contains(declaration.begin) ||
      !is_in_chosen_file(syntax[declaration.begin])) {
    return;
  }
  source::Inventory inventory;
  take_inventory(syntax, declaration, source::FunctionBodies::skip, inventory);
  const Scope scope(syntax, nullptr);
  Reconciler reconciler(syntax, scope, nullptr, {});
  for (const source::WrittenDecision& decision : inventory.decisions) {
    if (!scope.is_known_to_vary(decision.formula.back().span)) continue;
    reconciler.list(decision, notes::Unmeasured::Kind::not_compiled,
                    "nothing outside system headers uses this initialiser");
  }
}

// Of a function that is all one `try`.
std::uint32_t end_of_handlers(const source::Syntax& syntax, std::uint32_t at) {
  while (syntax.text(at) == "catch") at = syntax.next(syntax.next(at + 1));
  return at;
}

// D's `bool positive(T)(T x) => x > 0;`, but not a lambda, which may be for compile time only.
bool starts_short_body(const source::Syntax& syntax, std::uint32_t at) {
  if (syntax.language() != source::Language::d || syntax.symbol(at) != source::Symbol::fat_arrow)
    return false;
  const source::Span head{syntax.statement_around(at).begin, at + 1};
  return syntax.find(head, source::Symbol::fat_arrow) == at &&
         syntax.find(head, source::Symbol::assign) > at;
}

bool may_make_decision(const source::Syntax& syntax, std::uint32_t at) {
  const source::Symbol symbol = syntax.symbol(at);
  return symbol == source::Symbol::question || symbol == source::Symbol::bang ||
         (makes_decision(symbol) && syntax.is_binary_operator(at));
}

}  // namespace

void list_uncompiled(const Region& region) {
  const source::Syntax& syntax = region.syntax();
  source::Span declaration;
  for (std::uint32_t at = 0; at < syntax.size(); ++at) {
    if (syntax.is_constant_word(at, "unittest")) at = syntax.next(at + 1) - 1;
    if (opens_requirements(syntax, at)) at = syntax.partner(at);
    if (opens_function_body(syntax, at)) {
      const source::Span body{at, end_of_handlers(syntax, syntax.next(at))};
      if (!region.compiled_bodies.contains(at))
        list_function(region, at, {member_initialisers(syntax, at), body});
      at = body.end - 1;
    } else if (starts_short_body(syntax, at)) {
      const source::Span whole = syntax.statement_around(at);
      if (!region.compiled_declarations.contains(whole.begin))
        list_function(region, at, {{at + 1, whole.end}});
      at = whole.end - 1;
    } else if (syntax.language() == source::Language::cxx && !declaration.contains(at) &&
               may_make_decision(syntax, at)) {
      declaration = declaration_around(syntax, at);
      list_declaration(region, declaration);
    }
  }
}

}  // namespace mcdc
