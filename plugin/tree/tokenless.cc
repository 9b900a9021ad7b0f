#include "tree/tokenless.h"

#include "front_end.h"
#include "notes/hash.h"
#include "tree/describe.h"
#include "tree/truth.h"
#include "unit.h"

namespace mcdc {
namespace {

notes::Unmeasured& list_line(const FileLine& line, tree function, const std::string& text,
                             std::string reason) {
  const notes::Position position{line.number, 1};
  notes::Unmeasured& listed = unit().notes.unmeasured.emplace_back();
  listed.written = {.file = file_index(line.path.c_str()),
                    .range = {position, position},
                    .site = mix(position.line, text),
                    .text = text,
                    .function = function_name(function).plain};
  listed.reason = std::move(reason);
  listed.operands = {0};
  return listed;
}

FileLine line_of(location_t location) {
  const expanded_location at = expand_location(location);
  return {at.file, static_cast<std::uint32_t>(at.line)};
}

std::uint32_t count_conditions(tree node, bool is_test) {
  if (TREE_CONSTANT(node) || (EXPR_P(node) && constant_value(node))) return 0;
  const tree_code code = TREE_CODE(node);
  const Core core = core_of(node);
  if (core.node != node) return count_conditions(core.node, is_test || core.inverted);
  // The last three are what a `?:` may become.
  const bool decides = is_test || COMPARISON_CLASS_P(node) || code == MIN_EXPR ||
                       code == MAX_EXPR || code == ABS_EXPR;
  std::uint32_t conditions = decides && !core.is_junction() ? 1 : 0;
  for_each_part(node, [&](tree* part) {
    const bool selects = code == COND_EXPR && part == &COND_EXPR_COND(node);
    conditions += count_conditions(*part, core.is_junction() || selects);
  });
  return conditions;
}

void list_clauses(tree first_clause, tree function) {
  for (tree clause = first_clause; clause != nullptr; clause = OMP_CLAUSE_CHAIN(clause)) {
    const location_t location = expansion_point_location(OMP_CLAUSE_LOCATION(clause));
    if (location <= BUILTINS_LOCATION || in_system_header_at(location)) continue;
    const omp_clause_code code = OMP_CLAUSE_CODE(clause);
    std::uint32_t conditions = 0;
    std::uint64_t fingerprint = 0;
    for (int index = 0; index < omp_clause_num_ops[code]; ++index) {
      tree operand = OMP_CLAUSE_OPERAND(clause, index);
      if (operand == nullptr) continue;
      conditions += count_conditions(operand, code == OMP_CLAUSE_IF || code == OMP_CLAUSE_FINAL);
      fingerprint = mix(fingerprint, printed(operand));
    }
    if (conditions == 0) continue;
    notes::Unmeasured& listed =
        list_line(line_of(location), function, std::string(omp_clause_code_name[code]) + "(...)",
                  "it is in the clause of a directive; give it a variable of its own");
    listed.written.site = mix(listed.written.site, LOCATION_COLUMN(location));
    listed.fingerprint = fingerprint;
    for (std::uint32_t operand = 1; operand < conditions; ++operand)
      listed.operands.push_back(operand);
    listed.paths = conditions + 1;
  }
}

}  // namespace

void list_unreadable(tree function) {
  list_line(line_of(DECL_SOURCE_LOCATION(function)), function, function_name(function).plain,
            "the source of this function could not be read again; compile it from a file");
}

void list_tokenless(const Candidates& candidates, tree function) {
  for (tree clauses : candidates.clauses) list_clauses(clauses, function);
  for (const FileLine& line : candidates.mixins) {
    list_line(line, function, "mixin(...)",
              "it is in a string mixin, which the plugin cannot read");
  }
}

}  // namespace mcdc
