#include "tree/reconcile.h"

#include "front_end.h"
#include "notes/utf8.h"
#include "probe.h"
#include "tree/comparison.h"
#include "unit.h"

namespace mcdc {
namespace {

using UnmeasuredKind = notes::Unmeasured::Kind;

std::vector<std::uint32_t> operands_under(const source::Formula& formula, std::uint32_t root) {
  std::vector<std::uint32_t> operands;
  for (std::uint32_t node = formula[root].first; node <= root; ++node) {
    if (formula[node].is_operand()) operands.push_back(node);
  }
  return operands;
}

// Its value depends on the optimiser, so it is no condition at any level.
bool asks_optimiser(const source::Syntax& syntax, const source::FormulaNode& operand) {
  return syntax.text(operand.span.begin) == "__builtin_constant_p" &&
         syntax.next(operand.span.begin + 1) == operand.span.end;
}

// A marker has a side effect, and the front ends drop statements that claim to have none.
bool spread_side_effects(tree node, std::unordered_map<tree, bool>& shared) {
  if (DECL_P(node) || CONSTANT_CLASS_P(node)) return false;
  const bool is_shared = TREE_CODE(node) == SAVE_EXPR || TREE_CODE(node) == TARGET_EXPR;
  if (is_shared && !shared.try_emplace(node, false).second) return shared[node];
  bool marked = is_marker(node);
  for_each_part(node, [&](tree* part) { marked |= spread_side_effects(*part, shared); });
  if (marked && TREE_CODE(node) != TREE_LIST) {
    TREE_SIDE_EFFECTS(node) = 1;
    TREE_CONSTANT(node) = 0;
    if (!REFERENCE_CLASS_P(node) && TREE_CODE(node) != TARGET_EXPR) TREE_READONLY(node) = 0;
  }
  if (is_shared) shared[node] = marked;
  return marked;
}

// A loop's pragma must stay outermost, and temporaries must die after the test is recorded.
tree* below_wrappers(tree* slot) {
  while (TREE_CODE(*slot) == ANNOTATE_EXPR || TREE_CODE(*slot) == CLEANUP_POINT_EXPR) {
    slot = &TREE_OPERAND(*slot, 0);
  }
  return slot;
}

}  // namespace

struct Reconciler::Constants {
  std::vector<std::optional<bool>> values;  // by node
  std::vector<bool> by_language;            // a constant expression, whatever names it has
};

Reconciler::Constants Reconciler::constants_of(const source::Formula& formula,
                                               const Alignment& alignment) const {
  Constants constants{std::vector<std::optional<bool>>(formula.size()),
                      std::vector<bool>(formula.size())};
  for (const auto [node, value] : alignment.folded) constants.values[node] = value;
  for (const Alignment::Operand& operand : alignment.operands) {
    if (operand.slot == nullptr) continue;
    if (const std::optional<ConstantTest> constant = constant_value(*operand.slot)) {
      constants.values[operand.node] = constant->value != operand.inverted;
      constants.by_language[operand.node] = constant->by_language;
    }
  }
  return constants;
}

void Reconciler::measure(const source::WrittenDecision& decision, const Match& match) {
  if (std::ranges::any_of(decision.formula, [&](const source::FormulaNode& node) {
        return node.is_operand() && asks_optimiser(syntax_, node);
      })) {
    return list(decision, UnmeasuredKind::folded,
                "it depends on __builtin_constant_p, which the optimiser answers");
  }
  const std::vector<std::uint32_t> roots = describer_.user_roots(decision);
  if (roots.empty()) return;
  const Constants constants = constants_of(decision.formula, match.alignment);
  for (const std::uint32_t root : roots) measure_root(decision, root, match, constants);
  junctions_.insert(junctions_.end(), match.alignment.junctions.begin(),
                    match.alignment.junctions.end());
}

void Reconciler::measure_root(const source::WrittenDecision& decision, std::uint32_t root,
                              const Match& match, const Constants& constants) {
  const source::Formula& formula = decision.formula;
  std::unordered_map<std::uint32_t, const Alignment::Operand*> operand_at;
  for (const Alignment::Operand& operand : match.alignment.operands)
    operand_at[operand.node] = &operand;
  const source::Reduction reduction = source::reduce(formula, root, constants.values);
  if (!std::ranges::all_of(reduction.conditions,
                           [&](auto node) { return operand_at.contains(node); })) {
    // A system macro's own constants took the user's part with them.
    return list(decision, UnmeasuredKind::not_compiled, "the compiler removed this code");
  }

  MarkedDecision marked;
  list_folded(decision, root, reduction, constants, marked.decision.constants);
  if (reduction.conditions.empty()) return;
  marked.instead = entry(formula, root, root, reduction.conditions);
  marked.instead.paths = PathNumbering(reduction.diagram).count();
  if (marked.instead.paths > unit().options.max_vectors) {
    const std::string limit = std::to_string(unit().options.max_vectors);
    tree test = *match.alignment.operands.back().slot;
    warning_at(EXPR_LOC_OR_LOC(test, DECL_SOURCE_LOCATION(function_)), 0,
               "mcdc: the decision at line %u has more than %s vectors and is not measured; split "
               "it, or raise %<-fplugin-arg-mcdc-max-vectors%>",
               marked.instead.written.range.begin.line, limit.c_str());
    marked.instead.kind = UnmeasuredKind::limit;
    marked.instead.reason =
        "it has more vectors than the limit of " + limit + " (-fplugin-arg-mcdc-max-vectors)";
    return unit().notes.unmeasured.push_back(std::move(marked.instead));
  }

  marked.function = function_;
  notes::Decision& described = marked.decision;
  described.written = marked.instead.written;
  described.fingerprint = marked.instead.fingerprint;
  described.instance = instance_;
  described.diagram = reduction.diagram;
  for (const std::uint32_t node : reduction.conditions) {
    const Alignment::Operand& operand = *operand_at[node];
    planned_.push_back({static_cast<std::uint32_t>(unit().marked_conditions.size()), operand.slot,
                        match.restored});
    unit().marked_conditions.push_back({static_cast<std::uint32_t>(unit().marked_decisions.size()),
                                        static_cast<std::uint32_t>(described.conditions.size()),
                                        operand.inverted && match.polarity_is_known});
    if (match.polarity_is_known && !unit().options.export_path.empty()) {
      if (auto comparison = written_comparison(syntax_, scope_, formula[node])) {
        comparison->condition = static_cast<std::uint32_t>(described.conditions.size());
        marked.comparisons.push_back(std::move(*comparison));
      }
    }
    described.conditions.push_back(describer_.condition(decision, root, node, described.written));
    if (match.polarity_is_known) continue;
    described.written.text = described.conditions[0].text = to_utf8(printed(*operand.slot));
    described.conditions[0].from_source = false;
    described.diagram = {Successors{}};
  }
  unit().marked_decisions.push_back(std::move(marked));
}

void Reconciler::list_folded(const source::WrittenDecision& decision, std::uint32_t root,
                             const source::Reduction& reduction, const Constants& constants,
                             std::vector<std::string>& left_out) {
  bool any_lost = false;
  for (const auto [node, value] : reduction.folded) {
    std::vector<std::uint32_t> lost;
    for (const std::uint32_t operand : operands_under(decision.formula, node)) {
      if (!constants.by_language[operand] && scope_.may_vary(decision.formula[operand].span)) {
        lost.push_back(operand);
      } else {
        left_out.push_back(to_utf8(describer_.spelling(decision.formula[operand]).text));
      }
    }
    if (lost.empty()) continue;
    any_lost = true;
    notes::Unmeasured& listed =
        unit().notes.unmeasured.emplace_back(entry(decision.formula, root, node, lost));
    listed.kind = UnmeasuredKind::folded;
    listed.reason =
        value ? "the compiler found it always true" : "the compiler found it always false";
  }
  if (reduction.conditions.empty() && !any_lost) note_constant(decision.formula[root]);
}

notes::Unmeasured Reconciler::entry(const source::Formula& formula, std::uint32_t root,
                                    std::uint32_t node,
                                    std::span<const std::uint32_t> operands) const {
  notes::Unmeasured listed;
  listed.written = describer_.written(describer_.spelling(formula[node]), formula[root].span);
  listed.fingerprint = describer_.fingerprint(formula[node].span);
  listed.whole = node == root;
  for (const std::uint32_t operand : operands) {
    listed.operands.push_back(operand_number(formula, root, operand));
  }
  listed.paths = operands.size() + 1;
  if (operands.size() > 2 && operands.size() == operands_under(formula, node).size()) {
    const auto all =
        source::reduce(formula, node, std::vector<std::optional<bool>>(formula.size()));
    listed.paths = PathNumbering(all.diagram).count();
  }
  return listed;
}

void Reconciler::note_constant(const source::FormulaNode& root) const {
  // Only in a template can another unit, or another instance, list the same site.
  if (instance_.empty()) return;
  const notes::Written written = describer_.written(describer_.spelling(root), root.span);
  unit().notes.constant_sites.push_back({written.file, written.site});
}

void Reconciler::list(const source::WrittenDecision& decision, UnmeasuredKind kind,
                      const std::string& reason) {
  for (const std::uint32_t root : describer_.user_roots(decision)) {
    std::vector<std::uint32_t> operands = operands_under(decision.formula, root);
    std::erase_if(operands,
                  [&](auto node) { return !scope_.may_vary(decision.formula[node].span); });
    if (operands.empty()) {
      note_constant(decision.formula[root]);
      continue;
    }
    notes::Unmeasured& listed =
        unit().notes.unmeasured.emplace_back(entry(decision.formula, root, root, operands));
    listed.kind = kind;
    listed.reason = reason;
  }
}

void Reconciler::list(source::Span span, std::uint32_t operands, UnmeasuredKind kind,
                      const std::string& reason) {
  source::FormulaNode node;
  node.span = node.outer = span;
  notes::Unmeasured listed;
  listed.written = describer_.written(describer_.spelling(node), span);
  listed.written.site =
      mix(listed.written.site, reason);  // it may share its tokens with a decision
  listed.fingerprint = describer_.fingerprint(span);
  listed.kind = kind;
  listed.reason = reason;
  listed.whole = false;
  listed.paths = operands + 1;
  for (std::uint32_t operand = 0; operand < operands; ++operand) listed.operands.push_back(operand);
  unit().notes.unmeasured.push_back(std::move(listed));
}

void Reconciler::place_markers() {
  if (planned_.empty()) return;
  keep_alive(function_);
  // Where the optimiser had dropped the short circuit, the markers need it back.
  for (tree junction : junctions_) {
    TREE_SET_CODE(junction, Core{junction}.is_conjunction() ? TRUTH_ANDIF_EXPR : TRUTH_ORIF_EXPR);
  }
  // Inner decisions first, as a restored test moves what is in its operands.
  for (; !planned_.empty(); planned_.pop_back()) {
    const PlannedMarker& marker = planned_.back();
    tree* slot = marker.restored ? marker.restored->slot : below_wrappers(marker.slot);
    tree type = TREE_TYPE(*slot);
    const location_t location = EXPR_LOCATION(*slot);
    if (marker.restored) {
      tree call = build_marker(marker.number, build_restored_test(*marker.restored), location);
      *slot = build2_loc(location, COMPOUND_EXPR, type, call, *slot);
    } else {
      tree call = build_marker(marker.number, *slot, location);
      *slot = type == boolean_type_node ? call : build1_loc(location, NOP_EXPR, type, call);
    }
  }
  std::unordered_map<tree, bool> shared;
  for (tree* body : bodies_of(function_)) spread_side_effects(*body, shared);
  forget_folded_trees();
}

}  // namespace mcdc
