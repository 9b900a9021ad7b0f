#include "tree/mark.h"

#include "front_end.h"
#include "tree/function_source.h"
#include "tree/keep.h"
#include "tree/reconcile.h"
#include "tree/source_map.h"
#include "tree/tokenless.h"
#include "tree/uncompiled.h"
#include "unit.h"

namespace mcdc {
namespace {

using ListedKind = notes::Unmeasured::Kind;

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

bool is_overloaded_negation(const source::Syntax& syntax, const source::WrittenDecision& decision,
                            const Candidates& candidates) {
  return syntax.symbol(decision.anchor) == source::Symbol::bang &&
         std::ranges::any_of(candidates.overloaded_negations, [&](source::Span operand) {
           return decision.extent.contains(operand);
         });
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
    if (!candidates.has_tree(span) || !scope.may_vary(span)) continue;
    reconciler.list(span, 1, ListedKind::unmatched,
                    "the operands of a fold expression differ between its instances");
  }
  for (const source::Span span : inventory.too_deep) {
    reconciler.list(span, 1, ListedKind::limit,
                    "it is nested more than " + std::to_string(source::kDeepestNesting) + " deep");
  }
}

void mark_in(Region& region, tree function) {
  const source::Syntax& syntax = region.syntax();
  const Candidates candidates = find_candidates(region, function);
  region.not_logical = candidates.not_logical;
  const source::Inventory inventory = inventory_of(region, function, candidates);
  region.not_logical.clear();
  if (is_runtime_function(function)) return;
  list_tokenless(candidates, function);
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
    for (const Match& match : matches[index].found) reconciler.measure(decision, match);
    if (!matches[index].found.empty() || is_overloaded_negation(syntax, decision, candidates))
      continue;
    if (matches[index].too_many_rivals) {
      reconciler.list(decision, ListedKind::limit,
                      "it shares its line or statement with over " + std::to_string(kMostRivals) +
                          " decisions, too many to tell apart");
    } else if (candidates.has_tree(decision.extent)) {
      reconciler.list(decision, ListedKind::folded,
                      "the compiler rewrote it, and no test in the result could be shown to be it");
    } else {
      reconciler.list(decision, ListedKind::not_compiled, "the compiler removed this code");
    }
  }
  list_non_decisions(syntax, inventory, candidates, scope, reconciler);
  if (!inventory.too_deep.empty()) {
    warning_at(DECL_SOURCE_LOCATION(function), 0,
               "mcdc: what is nested more than %d deep in this function is not measured",
               source::kDeepestNesting);
  }
  reconciler.place_markers();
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
  if (is_glue_of_lambda(function)) return;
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
  if (!DECL_ARTIFICIAL(function) && !mixin_around(location) &&
      source_map().tokens_at(location).empty()) {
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
    list_uncompiled(unit_region());
  } else if (preprocessor() == nullptr) {
    for (const char* path : std::span(in_fnames, num_in_fnames)) {
      list_uncompiled(file_region(path));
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
