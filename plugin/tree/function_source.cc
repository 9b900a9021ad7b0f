#include "tree/function_source.h"

#include "front_end.h"
#include "source/declarations.h"
#include "tree/source_map.h"

namespace mcdc {
namespace {

// The opening brace of a function's body.
std::optional<std::uint32_t> body_brace(const Region& region, tree function) {
  const source::Syntax& syntax = region.syntax();
  const source::Span end = region.tokens_at(DECL_STRUCT_FUNCTION(function)->function_end_locus);
  if (end.end == end.begin + 1 && syntax.symbol(end.begin) == source::Symbol::close_brace &&
      !(DECL_ARTIFICIAL(function) && !opens_function_body(syntax, syntax.partner(end.begin)))) {
    return syntax.partner(end.begin);
  }
  if (DECL_ARTIFICIAL(function) && !DECL_LAMBDA_FUNCTION_P(function)) return {};
  source::Span name = region.tokens_at(DECL_SOURCE_LOCATION(function));
  if (name.empty()) {
    if (language() == source::Language::c && syntax.symbol(0) == source::Symbol::open_brace)
      return 0;
    return {};
  }
  while (name.end > name.begin + 1 && syntax.text(name.begin) != name_of(function)) ++name.begin;
  const source::Span rest{name.begin, syntax.statement_around(name.begin).end};
  const std::uint32_t first = syntax.find(rest, source::Symbol::open_brace);
  // Before it, C++ may have requirements, and members that are initialised with braces.
  for (std::uint32_t at = first; at < rest.end; at = syntax.next(at)) {
    if (opens_function_body(syntax, at)) return at;
  }
  return first < rest.end ? std::optional(first) : std::nullopt;
}

}  // namespace

source::Span span_of_c_function(tree function) {
  const struct function& body = *DECL_STRUCT_FUNCTION(function);
  const source::Span first = source_map().tokens_at(body.function_start_locus);
  const source::Span last = source_map().tokens_at(body.function_end_locus);
  if (first.empty() || last.empty()) return {};
  // The arguments of a macro that ends the function follow its name.
  const bool ends_in_macro = from_macro_expansion_at(body.function_end_locus);
  // The lengths of array parameters are worked out as the function starts.
  const source::Span name = source_map().tokens_at(DECL_SOURCE_LOCATION(function));
  return {name.empty() ? first.begin : std::min(name.begin, first.begin),
          ends_in_macro ? source_map().size() : last.end};
}

source::Inventory inventory_of(Region& region, tree function, const Candidates& candidates) {
  const source::Syntax& syntax = region.syntax();
  source::Inventory inventory;
  source::Span body;
  if (const std::optional<std::uint32_t> brace = body_brace(region, function)) {
    region.compiled_bodies.insert(*brace);
    if (runs_only_at_compile_time(syntax, *brace)) return inventory;
    take_inventory(syntax, syntax.inside(*brace), source::FunctionBodies::search, inventory);
    // A lambda has locations in its captures too, and those belong to the function around it.
    body = DECL_LAMBDA_FUNCTION_P(function) ? syntax.statement_around(*brace)
                                            : source::Span{*brace, syntax.next(*brace)};
  }
  std::set<std::uint32_t> searched;
  for (const source::Span caret : candidates.located) {
    for (std::uint32_t at = caret.begin; at < caret.end && !body.overlaps(caret);) {
      const source::Span statement = declaration_around(syntax, at);
      if (searched.insert(statement.begin).second) {
        region.compiled_declarations.insert(statement.begin);
        take_inventory(syntax, statement, source::FunctionBodies::skip, inventory);
      }
      at = std::max(statement.end, at + 1);
    }
  }
  while (!inventory.array_lengths.empty()) {
    for (const source::Span length : std::exchange(inventory.array_lengths, {})) {
      if (candidates.has_tree(length))
        take_inventory(syntax, length, source::FunctionBodies::search, inventory);
    }
  }
  return inventory;
}

}  // namespace mcdc
