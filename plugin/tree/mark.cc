#include "tree/mark.h"

#include "front_end.h"
#include "notes/utf8.h"
#include "tree/keep.h"
#include "tree/reconcile.h"
#include "tree/source_map.h"
#include "unit.h"

namespace mcdc {
namespace {

using ListedKind = notes::Unmeasured::Kind;

// C parses as it reads, so each function is a region of its own.
source::Span span_of_c_function(tree function) {
  const struct function& body = *DECL_STRUCT_FUNCTION(function);
  const source::Span first = source_map().tokens_at(body.function_start_locus);
  const source::Span last = source_map().tokens_at(body.function_end_locus);
  if (first.empty() || last.empty()) return {};
  // The arguments of a macro that ends the function follow its name.
  const bool ends_in_macro = from_macro_expansion_at(body.function_end_locus);
  return {first.begin, ends_in_macro ? source_map().size() : last.end};
}

// The opening brace of a function's body.
std::optional<std::uint32_t> body_brace(const Region& region, tree function) {
  const source::Syntax& syntax = region.syntax();
  const source::Span end = region.tokens_at(DECL_STRUCT_FUNCTION(function)->function_end_locus);
  if (end.end == end.begin + 1 && syntax.symbol(end.begin) == source::Symbol::close_brace &&
      !(DECL_ARTIFICIAL(function) && !syntax.opens_function_body(syntax.partner(end.begin)))) {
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
  const std::uint32_t brace = syntax.find(rest, source::Symbol::open_brace);
  return brace < rest.end ? std::optional(brace) : std::nullopt;
}

std::optional<std::string> reason_to_skip(tree function, const FunctionName& name) {
  for (const char* attribute : {"no_profile_instrument_function", "naked"}) {
    if (lookup_attribute(attribute, DECL_ATTRIBUTES(function)) != nullptr) {
      return std::string("its function has the attribute ") + attribute;
    }
  }
  if (!is_chosen_function(unit().options, name.plain)) {
    return "-fplugin-arg-mcdc-functions leaves its function out";
  }
  return {};
}

// Our own freestanding runtime is compiled with the firmware, but is no part of it.
bool is_runtime_function(tree function) {
  return std::string_view(lbasename(DECL_SOURCE_FILE(function))) == "mcdc.c" &&
         lookup_attribute("no_profile_instrument_function", DECL_ATTRIBUTES(function)) != nullptr;
}

bool has_tree(const Candidates& candidates, source::Span span) {
  const auto after =
      std::ranges::lower_bound(candidates.located, span.end, {}, &source::Span::begin);
  return after != candidates.located.begin() && (after - 1)->overlaps(span);
}

void list_non_decisions(const source::Syntax& syntax, const source::Inventory& inventory,
                        const Candidates& candidates, const Scope& scope, Reconciler& reconciler) {
  for (const source::Junction& junction : inventory.junctions) {
    const bool typed = std::ranges::any_of(junction.operators, [&](std::uint32_t at) {
      return std::ranges::binary_search(candidates.joins, at);
    });
    if ((!typed && !junction.of_decisions) || syntax[junction.operators.front()].system) continue;
    const auto varying = std::ranges::count_if(
        junction.operands, [&](auto operand) { return scope.may_vary(operand); });
    if (varying < 2) continue;
    reconciler.list(junction.span, static_cast<std::uint32_t>(varying), ListedKind::joined,
                    "`" + std::string(syntax.text(junction.operators.front())) +
                        "` joins truth values, and their independence is not measured");
  }
  for (const source::Span span : inventory.fold_expressions) {
    if (!has_tree(candidates, span) || !scope.may_vary(span)) continue;
    reconciler.list(span, 1, ListedKind::unmatched,
                    "the operands of a fold expression differ between its instances");
  }
  for (const source::Span span : inventory.too_deep) {
    reconciler.list(span, 1, ListedKind::limit,
                    "it is nested more than " + std::to_string(source::kDeepestNesting) + " deep");
  }
}

bool runs_only_at_compile_time(const source::Syntax& syntax, std::uint32_t brace) {
  const source::Span header{syntax.statement_around(brace).begin, brace};
  return std::ranges::any_of(syntax.tokens(header), [](const source::Token& token) {
    return token.text == "consteval" || token.text == "concept" || token.text == "static_assert";
  });
}

// The function's body, and the declarations whose initialisers or default arguments it holds.
source::Inventory inventory_of(Region& region, tree function, const Candidates& candidates) {
  const source::Syntax& syntax = region.syntax();
  source::Inventory inventory;
  source::Span body;
  if (const std::optional<std::uint32_t> brace = body_brace(region, function)) {
    region.compiled_bodies.insert(*brace);
    if (language() == source::Language::cxx && runs_only_at_compile_time(syntax, *brace))
      return inventory;
    take_inventory(syntax, syntax.inside(*brace), source::FunctionBodies::search, inventory);
    // A lambda has locations in its captures too, and those belong to the function around it.
    body = DECL_LAMBDA_FUNCTION_P(function) ? syntax.statement_around(*brace)
                                            : source::Span{*brace, syntax.next(*brace)};
  }
  std::set<std::uint32_t> searched;
  for (const source::Span caret : candidates.located) {
    for (std::uint32_t at = caret.begin; at < caret.end && !body.overlaps(caret);) {
      const source::Span statement = syntax.declaration_around(at);
      if (searched.insert(statement.begin).second) {
        take_inventory(syntax, statement, source::FunctionBodies::skip, inventory);
      }
      at = std::max(statement.end, at + 1);
    }
  }
  return inventory;
}

void mark_in(Region& region, tree function) {
  const source::Syntax& syntax = region.syntax();
  const Candidates candidates = find_candidates(region, function);
  region.not_logical = candidates.not_logical;
  const source::Inventory inventory = inventory_of(region, function, candidates);
  region.not_logical.clear();
  if (is_runtime_function(function)) return;
  if (inventory.decisions.empty() && inventory.junctions.empty() &&
      inventory.fold_expressions.empty() && inventory.too_deep.empty()) {
    return;
  }
  const Scope scope(syntax, function);
  const FunctionName name = function_name(function);
  Reconciler reconciler(syntax, scope, function, name);
  if (const std::optional<std::string> reason = reason_to_skip(function, name)) {
    for (const auto& decision : inventory.decisions)
      reconciler.list(decision, ListedKind::limit, *reason);
    return;
  }

  const auto matches = match_decisions(syntax, scope, Fitter(region, scope, front_end_optimises()),
                                       inventory, candidates);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const source::WrittenDecision& decision = inventory.decisions[index];
    for (const Match& match : matches[index]) reconciler.measure(decision, match);
    if (!matches[index].empty()) continue;
    if (has_tree(candidates, decision.extent)) {
      reconciler.list(decision, ListedKind::folded,
                      "the compiler rewrote it, and no test in the result could be shown to be it");
    } else {
      reconciler.list(decision, ListedKind::not_compiled, "the compiler removed this code");
    }
  }
  list_non_decisions(syntax, inventory, candidates, scope, reconciler);
  reconciler.place_markers();
}

// The source came through a pipe, or changed while it was being compiled.
void list_unreadable(tree function) {
  const expanded_location at = expand_location(DECL_SOURCE_LOCATION(function));
  notes::Unmeasured& listed = unit().notes.unmeasured.emplace_back();
  const notes::Position position{static_cast<std::uint32_t>(at.line), 1};
  const std::string name = function_name(function).plain;
  listed.written = {
      file_index(at.file), {position, position}, mix(position.line, name), 0, name, name};
  listed.reason = "the source of this function could not be read again; compile it from a file";
  listed.operands = {0};
}

// D compiles its library's templates into the user's unit, and has no system headers.
bool is_library_file(std::string_view path) {
  return language() == source::Language::d && path.find("/include/d/") != std::string_view::npos;
}

void mark_function(tree function) {
  const location_t location = expansion_point_location(DECL_SOURCE_LOCATION(function));
  if (seen_error() || DECL_SAVED_TREE(function) == nullptr || location <= BUILTINS_LOCATION) return;
  // A copy of a constructor or destructor has the markers of the original.
  if (DECL_ABSTRACT_ORIGIN(function) != nullptr && language() == source::Language::cxx) return;
  const char* path = LOCATION_FILE(location);
  // The initialisers of all variables share one function, whose place is that of the last.
  const bool holds_initialisers = initialises_variables(function);
  if (!holds_initialisers &&
      (in_system_header_at(location) || !is_chosen_file(path) || is_library_file(path))) {
    return;
  }

  if (language() == source::Language::c) {
    const source::Span span = span_of_c_function(function);
    if (span.empty()) return list_unreadable(function);
    Region region(span);
    return mark_in(region, function);
  }
  Region& region = language() == source::Language::cxx ? unit_region() : file_region(path);
  if (!DECL_ARTIFICIAL(function) && source_map().tokens_at(location).empty()) {
    return list_unreadable(function);
  }
  mark_in(region, function);
}

// D and Rust have no event for a finished function, so theirs are marked as gimplifying starts.
void mark_before_gimplifying() {
  static const auto original = lang_hooks.gimplify_expr;
  lang_hooks.gimplify_expr = [](tree* expression, gimple_seq* before, gimple_seq* after) {
    static std::unordered_set<unsigned> marked;
    if (current_function_decl != nullptr && expression == &DECL_SAVED_TREE(current_function_decl) &&
        marked.insert(DECL_UID(current_function_decl)).second) {
      mark_function(current_function_decl);
    }
    return original(expression, before, after);
  };
}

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
        reconciler.list(decision, ListedKind::not_compiled,
                        "its function is never instantiated, so the compiler made no code for it");
      }
    }
    at = syntax.partner(at);
  }
}

}  // namespace

void register_marking(const char* plugin_name) {
  if (preprocessor() == nullptr) return mark_before_gimplifying();
  source_map().watch_preprocessor();
  register_callback(
      plugin_name, PLUGIN_PRE_GENERICIZE,
      [](void* function, void* /*user*/) {
        mark_function(static_cast<tree>(function));
        optimise_again();
      },
      nullptr);
}

void finish_marking() {
  if (language() == source::Language::cxx) {
    list_uncompiled_functions(unit_region());
  } else if (preprocessor() == nullptr) {
    for (const char* path : std::span(in_fnames, num_in_fnames)) {
      list_uncompiled_functions(file_region(path));
    }
  }
  file_index(main_input_filename);
  for (const char* path : source_map().paths()) {
    const std::uint32_t index = file_index(path);
    // Its lines could not be marked in the file of that name.
    if (!source_map().is_as_numbered(path)) unit().notes.files[index].md5.clear();
  }
}

}  // namespace mcdc
