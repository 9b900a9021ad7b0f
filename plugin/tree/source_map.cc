#include "tree/source_map.h"

#include "cpplib.h"
#include "front_end.h"
#include "notes/utf8.h"

namespace mcdc {
namespace {

// GCC stops counting columns somewhere between here and 4,096.
constexpr std::uint32_t kLastSureColumn = 3900;

std::string spelled(const cpp_token& token) {
  return reinterpret_cast<const char*>(cpp_token_as_text(preprocessor(), &token));
}

source::MacroDefinition copy_definition(const cpp_hashnode& node) {
  const cpp_macro& macro = *node.value.macro;
  const expanded_location defined = expand_location(macro.line);
  source::MacroDefinition copy{.name = reinterpret_cast<const char*>(NODE_NAME(&node)),
                               .path = defined.file != nullptr ? defined.file : "",
                               .line = static_cast<std::uint32_t>(defined.line),
                               .parameters = macro.paramc,
                               .function_like = macro.fun_like != 0,
                               .variadic = macro.variadic != 0,
                               .system = macro.syshdr != 0 || macro.line <= BUILTINS_LOCATION,
                               .body = {}};
  for (const cpp_token& token : std::span(&macro.exp.tokens[0], macro.count)) {
    if (token.type == CPP_PASTE) continue;
    source::MacroDefinition::Part& part = copy.body.emplace_back();
    part.location = token.src_loc;
    part.space_before = (token.flags & PREV_WHITE) != 0;
    part.stringified = (token.flags & STRINGIFY_ARG) != 0;
    part.pastes_next = (token.flags & PASTE_LEFT) != 0;
    if (token.type == CPP_MACRO_ARG) {
      part.parameter = static_cast<int>(token.val.macro_arg.arg_no) - 1;
      continue;
    }
    part.text = spelled(token);
    const bool quoted = part.text.ends_with('"') || part.text.ends_with('\'');
    part.symbol = source::classify(part.text, *language(),
                                   token.type == CPP_NAME     ? source::Symbol::identifier
                                   : token.type == CPP_NUMBER ? source::Symbol::number
                                   : quoted                   ? source::Symbol::quoted
                                                              : source::Symbol::other);
  }
  return copy;
}

}  // namespace

SourceMap& source_map() {
  static SourceMap& only = *new SourceMap;
  return only;
}

std::optional<std::string> read_source(const char* path) {
  if (!is_regular_file(path)) return {};
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string bytes(static_cast<std::size_t>(std::max<std::streamoff>(file.tellg(), 0)), '\0');
  if (!file.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) return {};
  return bytes;
}

void SourceMap::watch_preprocessor() {
  cpp_callbacks& callbacks = *cpp_get_callbacks(preprocessor());
  static const cpp_callbacks original = callbacks;
  callbacks.line_change = [](cpp_reader* reader, const cpp_token* token, int in_arguments) {
    if (original.line_change != nullptr) original.line_change(reader, token, in_arguments);
    if (token->type != CPP_EOF) source_map().on_line(token->src_loc);
  };
  callbacks.used = [](cpp_reader* reader, location_t location, cpp_hashnode* node) {
    if (original.used != nullptr) original.used(reader, location, node);
    source_map().on_expansion(location, node);
  };
  // A precompiled header would hide its tokens and its functions, so its text is read instead.
  callbacks.valid_pch = nullptr;
  cpp_get_options(preprocessor())->track_macro_expansion = 2;
}

const source::SourceText* SourceMap::load(const char* path) {
  const auto [entry, is_new] = texts_.try_emplace(path);
  if (std::optional<std::string> bytes = is_new ? read_source(path) : std::nullopt) {
    // The compiler's columns count the bytes of what it converted.
    const bool converted = preprocessor() != nullptr &&
                           strcasecmp(cpp_get_options(preprocessor())->input_charset, "UTF-8") != 0;
    entry->second = std::make_unique<source::SourceText>(
        converted ? to_utf8(*bytes) : std::move(*bytes), *language());
  }
  return entry->second.get();
}

SourceMap::Inclusion& SourceMap::inclusion_of(const line_map_ordinary* map) {
  const bool preprocessed = cpp_get_options(preprocessor())->preprocessed != 0;
  const location_t included_from = preprocessed ? UNKNOWN_LOCATION : linemap_included_from(map);
  const auto [entry, is_new] = inclusions_.try_emplace(included_from);
  Inclusion& inclusion = entry->second;
  if (!is_new) return inclusion;
  if (included_from == UNKNOWN_LOCATION) {
    inclusion.path = in_fnames[0];
  } else {
    while (map->reason != LC_ENTER || linemap_included_from(map) != included_from) --map;
    inclusion.path = LINEMAP_FILE(map);
  }
  inclusion.text = load(inclusion.path);
  if (inclusion.text != nullptr) inclusion.follower.emplace(*inclusion.text);
  return inclusion;
}

void SourceMap::on_line(location_t location) {
  location = get_pure_location(location);
  if (location < RESERVED_LOCATION_COUNT || location <= last_line_ ||
      linemap_location_from_macro_expansion_p(line_table, location)) {
    return;
  }
  last_line_ = location;
  const line_map_ordinary* map = linemap_check_ordinary(linemap_lookup(line_table, location));
  in_user_line_ = !LINEMAP_SYSP(map);
  const bool preprocessed = cpp_get_options(preprocessor())->preprocessed != 0;
  if (!in_user_line_ && !preprocessed) return;
  Inclusion& inclusion = inclusion_of(map);
  if (!inclusion.follower) return;
  const bool new_map =
      std::exchange(inclusion.last_map, map->start_location) != map->start_location;
  const linenum_type number = SOURCE_LINE(map, location);
  const std::optional<std::uint32_t> first = inclusion.follower->advance_to(number, new_map);
  if (!first) return;
  const source::Lexeme& lexeme = inclusion.text->lexemes()[*first];
  if (lexeme.symbol == source::Symbol::hash) return;
  // Preprocessed text has the tokens of system macros on lines that claim to be a system header's.
  if (!in_user_line_ && (lines_.empty() || strcmp(lines_.back().path, LINEMAP_FILE(map)) != 0))
    return;
  const std::int64_t shift = std::int64_t{number} - lexeme.line;
  const source::SourceText* original = preprocessed ? load(LINEMAP_FILE(map)) : nullptr;
  if (original == nullptr &&
      (shift != 0 || (new_map && strcmp(inclusion.path, LINEMAP_FILE(map)) != 0))) {
    renumbered_.emplace(LINEMAP_FILE(map));
  }
  append({location,
          inclusion.text,
          LINEMAP_FILE(map),
          shift,
          *first,
          {},
          SOURCE_COLUMN(map, location) != 0},
         inclusion.text->line_end(*first) - *first);
  lines_.back().system = !in_user_line_;
  lines_.back().original = original;
}

void SourceMap::append(Line line, std::uint32_t lexemes) {
  line.tokens = {size_, size_ + lexemes};
  size_ += lexemes;
  lines_.push_back(line);
}

source::Span SourceMap::add_file(const char* path) {
  const auto [entry, is_new] = whole_files_.try_emplace(path);
  if (const source::SourceText* text = is_new ? load(path) : nullptr) {
    append({UNKNOWN_LOCATION, text, entry->first.c_str(), 0, 0, {}, true},
           static_cast<std::uint32_t>(text->lexemes().size()));
    entry->second = lines_.back();
  }
  return entry->second.tokens;
}

void SourceMap::on_expansion(location_t location, const cpp_hashnode* node) {
  if (!in_user_line_ || !cpp_user_macro_p(node) || node->value.macro == nullptr) return;
  const cpp_macro* macro = node->value.macro;
  const auto [entry, is_new] = definitions_.try_emplace({macro, macro->line});
  if (is_new) {
    entry->second = copy_definition(*node);
    macro_names_.insert(entry->second.name);
  }
  new_expansions_.push_back({location, &entry->second});
}

const source::MacroDefinition* SourceMap::expanded_at(const source::Token& name) {
  if (!macro_names_.contains(name.text)) return nullptr;
  for (const Expansion& expansion : std::exchange(new_expansions_, {})) {
    expansions_[mix(key_at(expansion.location), expansion.macro->name)] = expansion.macro;
  }
  const auto found = expansions_.find(mix(name.key, name.text));
  return found == expansions_.end() ? nullptr : found->second;
}

bool SourceMap::Line::has_column(std::uint32_t token) const {
  return has_columns &&
         (preprocessor() == nullptr || text->byte_column(lexeme(token)) <= kLastSureColumn);
}

Placed SourceMap::Line::place(std::uint32_t token) const {
  const Placed here{text, &lexeme(token), path, shift};
  if (original == nullptr) return here;
  const source::Lexeme* same =
      source::counterpart(*text, {&lexeme(tokens.begin), tokens.end - tokens.begin},
                          token - tokens.begin, *original, here.line());
  return same != nullptr ? Placed{original, same, path, 0} : here;
}

std::vector<source::Token> SourceMap::tokens(source::Span span) const {
  std::vector<source::Token> tokens;
  tokens.reserve(span.end - span.begin);
  auto line = std::ranges::partition_point(
      lines_, [&](const Line& each) { return each.tokens.end <= span.begin; });
  std::uint32_t key_token = span.begin;
  for (std::uint32_t at = span.begin; at < span.end; ++at) {
    while (at >= line->tokens.end) ++line;
    const source::Lexeme& lexeme = line->lexeme(at);
    // The tokens of a line that have no column share the key of the first such.
    const bool shares_key = !line->has_column(at) && at > line->tokens.begin &&
                            line->lexeme(at - 1).line == lexeme.line && !line->has_column(at - 1);
    if (!shares_key) key_token = at;
    const Placed placed = line->place(at);
    source::Token& token = tokens.emplace_back(source::token_of(*line->text, lexeme, at));
    token.system = line->system;
    token.key = source::key_in_file(key_token);
    token.place = mix(placed.line(), placed.text->character_column(*placed.lexeme));
  }
  return tokens;
}

Placed SourceMap::place(std::uint32_t token) const {
  const Line& line = *std::ranges::partition_point(
      lines_, [&](const Line& each) { return each.tokens.end <= token; });
  return line.place(token);
}

std::vector<const char*> SourceMap::paths() const {
  std::vector<const char*> paths;
  for (const Line& line : lines_) {
    if (paths.empty() || paths.back() != line.path) paths.push_back(line.path);
  }
  return paths;
}

source::Span SourceMap::tokens_at(location_t location) const {
  const line_map_ordinary* map = nullptr;
  location = get_pure_location(linemap_resolve_location(line_table, get_pure_location(location),
                                                        LRK_MACRO_EXPANSION_POINT, &map));
  if (map == nullptr) return {};
  const Line* line = nullptr;
  if (preprocessor() != nullptr) {
    const auto after = std::ranges::upper_bound(lines_, location, {}, &Line::location);
    if (after != lines_.begin()) line = &*(after - 1);
  } else if (const auto file = whole_files_.find(LINEMAP_FILE(map)); file != whole_files_.end()) {
    line = &file->second;
  }
  if (line == nullptr || line->tokens.empty()) return {};
  if (line->path != LINEMAP_FILE(map) && strcmp(line->path, LINEMAP_FILE(map)) != 0) return {};

  const std::int64_t number = SOURCE_LINE(map, location) - line->shift;
  const std::uint32_t column = SOURCE_COLUMN(map, location);
  const auto first_where_not = [&](source::Span within, const auto& holds) {
    while (!within.empty()) {
      const std::uint32_t middle = within.begin + (within.end - within.begin) / 2;
      (holds(middle) ? within.begin = middle + 1 : within.end = middle);
    }
    return within.begin;
  };
  const source::Span on_line{
      first_where_not(line->tokens, [&](auto at) { return line->lexeme(at).line < number; }),
      first_where_not(line->tokens, [&](auto at) { return line->lexeme(at).line <= number; })};
  if (on_line.empty()) return {};
  const std::uint32_t uncounted =
      first_where_not(on_line, [&](auto at) { return line->has_column(at); });
  if (column == 0) return {uncounted < on_line.end ? uncounted : on_line.begin, on_line.end};
  const std::uint32_t after = first_where_not(
      on_line, [&](auto at) { return line->text->byte_column(line->lexeme(at)) <= column; });
  if (after > uncounted) return {uncounted, on_line.end};
  return after == on_line.begin ? source::Span{} : source::Span{after - 1, after};
}

std::uint64_t SourceMap::key_at(location_t location) {
  location = get_pure_location(location);
  if (!linemap_location_from_macro_expansion_p(line_table, location)) {
    const source::Span tokens = tokens_at(location);
    return tokens.empty() ? 0 : source::key_in_file(tokens.begin);
  }
  const line_map_macro* map = linemap_check_macro(linemap_lookup(line_table, location));
  auto name = expansion_keys_.find(map->start_location);
  if (name == expansion_keys_.end()) {
    const std::uint64_t key = key_at(map->get_expansion_point_location());
    name = expansion_keys_.emplace(map->start_location, key).first;
  }
  const std::uint64_t name_key = name->second;
  if (name_key == 0) return 0;
  const location_t* pair = map->macro_locations + 2 * (location - map->start_location);
  return source::key_in_expansion(name_key, pair[1], pair[0] == pair[1] ? 0 : key_at(pair[0]));
}

}  // namespace mcdc
