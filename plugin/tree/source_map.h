// The tokens of the user's files in the order that the compiler read them, and the way from one of
// GCC's locations to its token.
#pragma once

#include "gcc.h"
#include "source/lexer.h"
#include "source/line_follower.h"
#include "source/token.h"

struct cpp_hashnode;
struct cpp_macro;

namespace mcdc {

// Where a token of the files stands.
struct Placed {
  const source::SourceText* text = nullptr;
  const source::Lexeme* lexeme = nullptr;
  const char* path = nullptr;  // after `#line`
  std::int64_t shift = 0;      // what `#line` adds to the lexeme's line

  std::uint32_t line() const { return static_cast<std::uint32_t>(lexeme->line + shift); }
};

class SourceMap {
 public:
  // Listens to the preprocessor, in C and C++.
  void watch_preprocessor();
  // Reads a whole file, in the other languages. Returns its tokens.
  source::Span add_file(const char* path);

  std::uint32_t size() const { return size_; }
  std::vector<source::Token> tokens(source::Span span) const;
  Placed place(std::uint32_t token) const;
  // The paths, after `#line`, that have tokens.
  std::vector<const char*> paths() const;
  // Whether the lines of a path are where the file of that name has them.
  bool is_as_numbered(const char* path) const { return !renumbered_.contains(path); }

  // The file's token at a location, or at the macro use that it comes from. Where GCC keeps no
  // columns, all that it could be.
  source::Span tokens_at(location_t location) const;
  // Token::key of the token at a location; 0 if that is in no file of the user's.
  std::uint64_t key_at(location_t location);
  const source::MacroDefinition* expanded_at(const source::Token& name);

 private:
  struct Line {
    location_t location = UNKNOWN_LOCATION;
    const source::SourceText* text = nullptr;
    const char* path = nullptr;
    std::int64_t shift = 0;
    std::uint32_t first_lexeme = 0;
    source::Span tokens;
    bool has_columns = true;
    bool system = false;
    const source::SourceText* original = nullptr;  // what preprocessed text was made from

    const source::Lexeme& lexeme(std::uint32_t token) const {
      return text->lexemes()[first_lexeme + token - tokens.begin];
    }
    bool has_column(std::uint32_t token) const;
    Placed place(std::uint32_t token) const;
  };
  struct Inclusion {
    const source::SourceText* text = nullptr;
    std::optional<source::LineFollower> follower;
    const char* path = nullptr;
    location_t last_map = UNKNOWN_LOCATION;
  };
  struct Expansion {
    location_t location;
    const source::MacroDefinition* macro;
  };

  const source::SourceText* load(const char* path);
  Inclusion& inclusion_of(const line_map_ordinary* map);
  void on_line(location_t location);
  void on_expansion(location_t location, const cpp_hashnode* node);
  void append(Line line, std::uint32_t lexemes);

  std::map<std::string, std::unique_ptr<source::SourceText>> texts_;
  std::unordered_map<location_t, Inclusion> inclusions_;  // by the location of the #include
  std::vector<Line> lines_;
  std::map<std::string, Line, std::less<>> whole_files_;
  std::set<std::string, std::less<>> renumbered_;
  std::uint32_t size_ = 0;
  bool in_user_line_ = false;
  location_t last_line_ = UNKNOWN_LOCATION;

  std::map<std::pair<const cpp_macro*, location_t>, source::MacroDefinition> definitions_;
  std::vector<Expansion> new_expansions_;
  std::unordered_map<std::uint64_t, const source::MacroDefinition*> expansions_;
  std::unordered_set<std::string_view> macro_names_;
  std::unordered_map<location_t, std::uint64_t> expansion_keys_;  // by the start of the macro map
};

SourceMap& source_map();

// Nothing unless it is a regular file that can be read.
std::optional<std::string> read_source(const char* path);

}  // namespace mcdc
