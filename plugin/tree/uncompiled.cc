#include "tree/uncompiled.h"

#include "notes/utf8.h"
#include "options.h"
#include "tree/function_source.h"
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

}  // namespace

void list_uncompiled_functions(const Region& region) {
  const source::Syntax& syntax = region.syntax();
  const Scope scope(syntax, nullptr);
  for (std::uint32_t at = 0; at < syntax.size(); ++at) {
    if (syntax.text(at) == "unittest") at = syntax.partner(at + 1);
    if (syntax.symbol(at) != source::Symbol::open_brace || !syntax.opens_function_body(at))
      continue;
    if (!region.compiled_bodies.contains(at) && !runs_only_at_compile_time(syntax, at) &&
        is_chosen_file(source_map().place(syntax[at].use.begin).path)) {
      source::Inventory inventory;
      take_inventory(syntax, syntax.inside(at), source::FunctionBodies::search, inventory);
      Reconciler reconciler(syntax, scope, nullptr, {name_before(syntax, at), ""});
      for (const source::WrittenDecision& decision : inventory.decisions) {
        reconciler.list(decision, notes::Unmeasured::Kind::not_compiled,
                        "its function is never instantiated, so the compiler made no code for it");
      }
    }
    at = syntax.partner(at);
  }
}

}  // namespace mcdc
