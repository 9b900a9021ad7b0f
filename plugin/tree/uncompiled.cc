#include "tree/uncompiled.h"

#include "notes/utf8.h"
#include "options.h"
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

void list_function(const Region& region, std::uint32_t brace) {
  const source::Syntax& syntax = region.syntax();
  if (region.compiled_bodies.contains(brace) || syntax.runs_only_at_compile_time(brace) ||
      !is_in_chosen_file(syntax[brace])) {
    return;
  }
  source::Inventory inventory;
  for (const source::Span part : {syntax.member_initialisers(brace), syntax.inside(brace)}) {
    take_inventory(syntax, part, source::FunctionBodies::search, inventory);
  }
  const Scope scope(syntax, nullptr);
  Reconciler reconciler(syntax, scope, nullptr, {name_before(syntax, brace), ""});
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
    if (syntax.text(at) == "unittest") at = syntax.partner(at + 1);
    if (syntax.symbol(at) == source::Symbol::open_brace && syntax.opens_function_body(at)) {
      list_function(region, at);
      at = syntax.partner(at);
    } else if (syntax.language() == source::Language::cxx && !declaration.contains(at) &&
               may_make_decision(syntax, at)) {
      declaration = syntax.declaration_around(at);
      list_declaration(region, declaration);
    }
  }
}

}  // namespace mcdc
