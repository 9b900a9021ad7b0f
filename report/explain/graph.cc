#include "explain/graph.h"

#include <fmt/core.h>

#include <algorithm>

#include "explain/diagnostic.h"
#include "explain/names.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

// In a label, Graphviz reads backslashes and HTML entities.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char character : one_line(text)) {
    if (character == '"' || character == '\\') escaped += '\\';
    escaped += character;
    if (character == '&') escaped += "amp;";
  }
  return escaped;
}

std::string dot_edge_attributes(const Decision& decision, const advice::Advice& advice,
                                std::size_t condition, bool value) {
  const char letter = value ? 'T' : 'F';
  std::vector<std::string> numbers;
  for (std::size_t index = 0; index < decision.vectors.size(); ++index) {
    if (decision.vectors[index].values[condition] == letter) {
      numbers.push_back(std::to_string(index + 1));
    }
  }
  if (!numbers.empty()) {
    return fmt::format(R"(label="{}: ran in {}", color=darkgreen, penwidth=2)", letter,
                       listed(numbers));
  }
  const bool suggested = std::any_of(
      advice.suggested.begin(), advice.suggested.end(),
      [&](const advice::Suggestion& added) { return added.values[condition] == letter; });
  return suggested ? fmt::format(R"(label="{}: to add", color=firebrick, style=dashed)", letter)
                   : fmt::format(R"(label="{}", color=gray50, style=dotted)", letter);
}

std::string dot_cluster(std::size_t number, const Decision& decision,
                        const advice::Advice& advice) {
  std::string caption =
      dot_text(place_of(decision.file, decision.range.begin) + ": " + decision.text) + "\\l";
  for (std::size_t index = 0; index < decision.vectors.size(); ++index) {
    const Vector& vector = decision.vectors[index];
    caption += fmt::format("ran {}: {} {}\\l", index + 1, vector.values, truth(vector.result));
  }
  const auto node = [&](std::int32_t next) {
    return is_result(next) ? fmt::format("d{}_{}", number, truth(next == kResultTrue))
                           : fmt::format("d{}_{}", number, next);
  };
  std::string cluster =
      fmt::format("  subgraph cluster_{} {{\n    label=\"{}\"\n", number, caption);
  for (const std::int32_t result : {kResultTrue, kResultFalse}) {
    cluster += fmt::format("    {} [label=\"{}\", shape=oval]\n", node(result),
                           truth(result == kResultTrue));
  }
  for (std::size_t condition = 0; condition < decision.diagram.size(); ++condition) {
    const std::string own = node(static_cast<std::int32_t>(condition));
    cluster += fmt::format("    {} [label=\"{}: {}\"]\n", own, label(condition),
                           dot_text(decision.conditions[condition].text));
    for (const bool value : {true, false}) {
      cluster +=
          fmt::format("    {} -> {} [{}]\n", own, node(decision.diagram[condition].on(value)),
                      dot_edge_attributes(decision, advice, condition, value));
    }
  }
  return cluster + "  }\n";
}

}  // namespace

void write_graphviz(const LongText& text, std::span<const Decision> decisions,
                    std::span<const advice::Advice> advice) {
  text.add(
      "digraph decisions {\n"
      "  graph [fontname=monospace, labeljust=l]\n"
      "  node [fontname=monospace, shape=box]\n"
      "  edge [fontname=monospace, fontsize=10]\n");
  text.add_items(decisions.size(), [&](std::size_t begin, std::size_t end) {
    std::string clusters;
    for (std::size_t index = begin; index < end; ++index) {
      clusters += dot_cluster(index, decisions[index], advice[index]);
    }
    return clusters;
  });
  text.add("}\n");
}

}  // namespace mcdc::explain
