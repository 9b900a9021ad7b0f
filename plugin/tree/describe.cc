#include "tree/describe.h"

#include "front_end.h"
#include "md5.h"
#include "notes/utf8.h"
#include "tree/source_map.h"
#include "unit.h"

namespace mcdc {
namespace {

std::string md5_of(std::string_view bytes) {
  std::array<unsigned char, 16> digest{};
  md5_buffer(bytes.data(), bytes.size(), digest.data());
  std::string hex;
  for (const unsigned char byte : digest) {
    for (const int digit : {byte >> 4, byte & 0xf}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

// `ns::box<int>::get(int)::<lambda(int)>` becomes `ns::box::get::<lambda>`.
std::string without_arguments(std::string_view name) {
  std::string plain;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (depth == 0 && plain.ends_with("operator")) {
      const std::size_t size = c == '(' ? 2 : name.substr(at).find_first_not_of("<>=-");
      plain += name.substr(at, std::max<std::size_t>(size, 1));
      at += std::min(name.size(), std::max<std::size_t>(size, 1)) - 1;
    } else if (c == '(' || (c == '<' && (depth > 0 || (!plain.empty() && plain.back() != ':')))) {
      ++depth;
    } else if (depth > 0) {
      depth -= static_cast<int>(c == ')' || c == '>');
    } else {
      plain += c;
    }
  }
  return plain;
}

notes::Range range_of(source::Span use) {
  const Placed first = source_map().place(use.begin);
  Placed last = source_map().place(use.end - 1);
  if (last.text != first.text || strcmp(last.path, first.path) != 0 || last.line() < first.line()) {
    last = first;
  }
  const std::string_view text = last.text->text(*last.lexeme);
  const auto width = count_characters(text.substr(0, text.find_first_of("\r\n")));
  return {
      {first.line(), first.text->character_column(*first.lexeme)},
      {last.line(), last.text->character_column(*last.lexeme) + static_cast<std::uint32_t>(width)}};
}

void keep_lines(std::uint32_t file, const notes::Range& range, const Placed& placed) {
  std::vector<notes::SourceLine>& lines = unit().notes.files[file].lines;
  for (std::uint32_t number = range.begin.line; number <= range.end.line; ++number) {
    const auto at = std::ranges::lower_bound(lines, number, {}, &notes::SourceLine::number);
    if (at != lines.end() && at->number == number) continue;
    const auto in_file = static_cast<std::uint32_t>(number - placed.shift);
    lines.insert(at, {number, to_utf8(placed.text->line(in_file))});
  }
}

}  // namespace

FunctionName function_name(tree function) {
  if (DECL_NAME(function) == nullptr || initialises_variables(function)) {
    return {};
  }
  if (language() != source::Language::cxx) {
    const std::string_view name = name_of(function);
    return {to_utf8(name.substr(name.rfind(':') + 1)), ""};
  }
  std::string full = to_utf8(lang_hooks.decl_printable_name(function, 1));
  FunctionName name{without_arguments(full), ""};
  if (std::ranges::count(full, '<') != std::ranges::count(name.plain, '<')) name.instance = full;
  return name;
}

std::uint32_t file_index(const char* path) {
  static std::map<std::string, std::uint32_t, std::less<>> indices;
  if (const auto known = indices.find(path); known != indices.end()) return known->second;
  std::vector<notes::File>& files = unit().notes.files;
  indices.emplace(path, files.size());
  const std::optional<std::string> bytes = read_source(path);
  files.push_back({to_utf8(remap_profile_filename(path)), bytes ? md5_of(*bytes) : "", {}});
  return static_cast<std::uint32_t>(files.size()) - 1;
}

std::uint32_t operand_number(const source::Formula& formula, std::uint32_t root,
                             std::uint32_t node) {
  return formula[node].operands_before - formula[formula[root].first].operands_before;
}

std::vector<std::uint32_t> Describer::user_roots(const source::WrittenDecision& decision) const {
  if (!syntax_[decision.anchor].system) return {decision.root()};
  std::vector<std::uint32_t> roots;
  const bool is_value = decision.use == source::WrittenDecision::Use::value;
  if (!is_value || !decision.formula.back().is_operand()) {
    add_user_roots(decision.formula, decision.root(), roots);
  }
  return roots;
}

void Describer::add_user_roots(const source::Formula& formula, std::uint32_t node,
                               std::vector<std::uint32_t>& roots) const {
  if (spelling(formula[node]).by_user) return roots.push_back(node);
  if (formula[node].is_operand()) return;
  add_user_roots(formula, formula[node].left, roots);
  if (formula[node].is_binary()) add_user_roots(formula, formula[node].right, roots);
}

source::Spelling Describer::spelling(const source::FormulaNode& node) const {
  source::Spelling own = source::spell(syntax_.tokens(node.span));
  if (own.macro == nullptr) return own;
  // A macro whose body is this in parentheses reads better as its use: `IS_OK(x)`.
  for (source::Span span = node.span; span.begin > node.outer.begin;) {
    const source::Span wider{span.begin - 1, span.end + 1};
    span = syntax_.is_parenthesised(wider) ? wider : syntax_.without_parentheses(node.outer);
    if (source::invocation_of(syntax_.tokens(span)) != nullptr) {
      source::Spelling used = source::spell(syntax_.tokens(span));
      if (used.macro == nullptr && !own.macro->system) used.macro = own.macro;
      return used;
    }
    if (span != wider) break;
  }
  return own;
}

notes::Written Describer::written(const source::Spelling& shown, source::Span identity) const {
  const Placed placed = source_map().place(shown.use.begin);
  notes::Written written{
      .file = file_index(placed.path),
      .range = range_of(shown.use),
      .site = mix(mix(syntax_[identity.begin].place, syntax_[identity.end - 1].place),
                  fingerprint(identity)),
      .order = syntax_[identity.begin].order,
      .text = to_utf8(shown.text),
      .function = function_};
  keep_lines(written.file, written.range, placed);
  return written;
}

notes::Condition Describer::condition(const source::WrittenDecision& decision, std::uint32_t root,
                                      std::uint32_t node, const notes::Written& whole) const {
  const source::Spelling shown = spelling(decision.formula[node]);
  notes::Condition condition{.text = to_utf8(shown.text),
                             .range = range_of(shown.use),
                             .macro = {},
                             .operand = operand_number(decision.formula, root, node)};
  if (condition.range.begin < whole.range.begin || whole.range.end < condition.range.end) {
    condition.range = whole.range;
  }
  const source::MacroDefinition* macro =
      shown.macro != nullptr ? shown.macro : syntax_[decision.anchor].spelled_in;
  if (macro != nullptr && !macro->system) {
    condition.macro = {macro->name, to_utf8(remap_profile_filename(macro->path.c_str())),
                       macro->line};
  }
  return condition;
}

}  // namespace mcdc
