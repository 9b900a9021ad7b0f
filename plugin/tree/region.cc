#include "tree/region.h"

#include "front_end.h"
#include "tree/source_map.h"

namespace mcdc {
namespace {

// Older C and C++ may use the keywords of later standards as names.
std::vector<source::Token> with_names_of_dialect(std::vector<source::Token> tokens) {
  if (preprocessor() == nullptr) return tokens;
  for (source::Token& token : tokens) {
    if (token.symbol == source::Symbol::constant_word && !is_keyword(token.text))
      token.symbol = source::Symbol::identifier;
  }
  return tokens;
}

}  // namespace

Region::Region(source::Span span)
    : expander_(*language(),
                [](const source::Token& name) { return source_map().expanded_at(name); }),
      syntax_(
          with_names_of_dialect(expander_.expand(source_map().tokens(span))), *language(),
          {.is_operator = [this](const source::Token& token) { return is_operator(token); },
           .names_type =
               [](std::string_view name) {
                 tree found = look_up_name(name);
                 return found != nullptr && TREE_CODE(found) == TYPE_DECL;
               },
           .is_not_logical =
               [this](std::uint32_t at) { return std::ranges::binary_search(not_logical, at); }}),
      by_key_(std::bit_ceil(std::size_t{syntax_.size()} * 2 + 1)),
      operators_(syntax_.size()) {
  for (std::uint32_t at = 0; at < syntax_.size(); ++at) {
    source::Span& same = by_key_[slot_of(syntax_[at].key)];
    same = {same.empty() ? at : same.begin, at + 1};
  }
}

std::size_t Region::slot_of(std::uint64_t key) const {
  for (std::size_t slot = key;; ++slot) {
    slot &= by_key_.size() - 1;
    if (by_key_[slot].empty() || syntax_[by_key_[slot].begin].key == key) return slot;
  }
}

source::Span Region::tokens_at(location_t location) const {
  const std::uint64_t key = source_map().key_at(location);
  return key == 0 ? source::Span{} : by_key_[slot_of(key)];
}

// The parser gives each binary expression a range with the caret on its operator, and the line
// table keeps all such ranges: also those of expressions that were folded or never instantiated.
void Region::learn_operators() {
  const auto& ranges = line_table->m_location_adhoc_data_map;
  for (; ranges_seen_ < ranges.curr_loc; ++ranges_seen_) {
    const location_adhoc_data& range = ranges.data[ranges_seen_];
    if (range.data != nullptr || range.locus == range.src_range.m_start ||
        range.locus == range.src_range.m_finish) {
      continue;
    }
    const source::Span caret = tokens_at(range.locus);
    if (!caret.empty()) operators_[caret.begin] = true;
  }
}

std::optional<bool> Region::is_operator(const source::Token& token) const {
  const source::Span same = by_key_[slot_of(token.key)];
  if (same.end - same.begin != 1) return {};
  return operators_[same.begin];
}

Region& unit_region() {
  static Region& only = *new Region({0, source_map().size()});
  only.learn_operators();
  return only;
}

Region& file_region(const char* path) {
  static auto& regions = *new std::map<std::string, Region>;
  return regions.try_emplace(path, source_map().add_file(path)).first->second;
}

}  // namespace mcdc
