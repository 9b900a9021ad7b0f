#include "review/parse.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <filesystem>
#include <optional>

#include "model/error.h"
#include "review/entry.h"

namespace mcdc::review {
namespace {

constexpr std::int64_t kFormatVersion = 1;
constexpr std::int64_t kMostConditions = 1'000'000;

[[noreturn]] void refuse(std::string_view origin, std::uint32_t line, std::string_view why) {
  throw Error(ExitStatus::bad_input, fmt::format("{}:{}: {}", origin, line, why));
}

[[noreturn]] void refuse(const Justification& entry, std::string_view why) {
  refuse(entry.origin, entry.origin_line, why);
}

// The fields that comments and TOML spell alike.
void set_common_fields(Justification& entry, std::string fingerprint, std::string_view kind,
                       std::string reason) {
  static const RE2 blanks(R"([\s\pZ\p{Cc}]+)");
  static const RE2 blank_ends("^ | $");

  if (!parse_fingerprint(fingerprint)) {
    refuse(entry, fmt::format("the fingerprint `{}` is not 8 hexadecimal digits; copy "
                              "the one that `gcov-mcdc explain` prints",
                              fingerprint));
  }
  entry.fingerprint = std::move(fingerprint);

  const std::string lower = boost::to_lower_copy(std::string(kind));
  const auto named = Justification::kind_named(lower == "by analysis" ? "by-analysis" : lower);
  if (!named) {
    refuse(entry, fmt::format("the kind `{}` is none of defensive, deactivated, impossible and "
                              "by-analysis",
                              kind));
  }
  entry.kind = *named;

  RE2::GlobalReplace(&reason, blanks, " ");
  RE2::GlobalReplace(&reason, blank_ends, "");
  if (reason.empty()) refuse(entry, "this justification gives no reason; write one");
  entry.reason = std::move(reason);
}

std::uint32_t operand_numbered(const Justification& entry, std::int64_t number) {
  if (number < 1 || number > kMostConditions) {
    refuse(entry, fmt::format("there is no condition {}; they are counted from 1", number));
  }
  return static_cast<std::uint32_t>(number - 1);
}

// `text` follows the keyword.
void parse_comment_entry(Justification& entry, std::string text) {
  static const RE2 margin(R"(\n[ \t]*[*/!]*)");
  static const RE2 after_blank_line(R"((?s)\n[ \t]*\n.*)");
  static const RE2 form(
      R"((?is)\s*\(\s*(\w+)\s*)"
      R"((?:,\s*(?:(unmeasured)|condition\s+(\d{1,9})\s*(?:,\s*(true|false))?)\s*)?)"
      R"(\)\s*([\w -]*?)\s*:(.*))");
  RE2::GlobalReplace(&text, margin, "\n");
  RE2::Replace(&text, after_blank_line, "");
  std::string fingerprint;
  std::string unmeasured;
  std::string condition;
  std::string value;
  std::string kind;
  std::string reason;
  if (!RE2::FullMatch(text, form, &fingerprint, &unmeasured, &condition, &value, &kind, &reason)) {
    refuse(entry,
           fmt::format("expected `{}(FINGERPRINT[, condition N[, true|false]]) KIND: REASON`",
                       kCommentKeyword));
  }
  set_common_fields(entry, fingerprint, kind, reason);
  entry.unmeasured_only = !unmeasured.empty();
  if (!condition.empty()) entry.operand = operand_numbered(entry, std::stoll(condition));
  if (!value.empty()) entry.value = boost::iequals(value, "true");
}

// One [[justification]] table.
class TomlEntry {
 public:
  TomlEntry(const std::string& origin, const toml::table& table) : origin_(origin), table_(table) {}

  Justification read() const {
    refuse_unknown_keys();
    Justification entry;
    entry.origin = origin_;
    entry.origin_line = table_.source().begin.line;
    entry.file = std::filesystem::path(required_text("file")).lexically_normal().string();
    entry.function = required_text("function");
    entry.text = optional<std::string>("decision", "text in quotes").value_or("");
    set_common_fields(entry, required_text("fingerprint"), required_text("kind"),
                      required_text("reason"));
    read_occurrence(entry);
    if (const auto number = optional<std::int64_t>("condition", "a whole number")) {
      entry.operand = operand_numbered(entry, *number);
    }
    entry.value = optional<bool>("value", "true or false, without quotes");
    entry.unmeasured_only = optional<bool>("unmeasured", "true or false").value_or(false);
    if (entry.value && !entry.operand) refuse(entry, "`value` needs a `condition`");
    if (entry.unmeasured_only && entry.operand) {
      refuse(entry, "give `unmeasured` or `condition`, not both");
    }
    return entry;
  }

 private:
  // A misspelt `condition` would otherwise widen the entry to the whole decision.
  void refuse_unknown_keys() const {
    static constexpr std::array<std::string_view, 10> kKeys = {
        "file",      "function", "decision",   "fingerprint", "occurrence",
        "condition", "value",    "unmeasured", "kind",        "reason"};
    for (const auto& [key, node] : table_) {
      if (std::find(kKeys.begin(), kKeys.end(), key.str()) == kKeys.end()) {
        refuse(origin_, node.source().begin.line,
               fmt::format("a justification has no key `{}`", key.str()));
      }
    }
  }

  void read_occurrence(Justification& entry) const {
    static const RE2 form(R"((\d{1,9}) of (\d{1,9}))");
    const auto text = optional<std::string>("occurrence", "text such as \"2 of 3\"");
    if (text && (!RE2::FullMatch(*text, form, &entry.occurrence, &entry.occurrences) ||
                 entry.occurrence < 1 || entry.occurrence > entry.occurrences)) {
      refuse(entry, fmt::format("the occurrence `{}` is not like \"2 of 3\"", *text));
    }
  }

  template <class Value>
  std::optional<Value> optional(std::string_view key, std::string_view expected) const {
    const toml::node* node = table_.get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is<Value>()) {
      refuse(origin_, node->source().begin.line, fmt::format("`{}` must be {}", key, expected));
    }
    return node->value_exact<Value>();
  }

  std::string required_text(std::string_view key) const {
    if (auto text = optional<std::string>(key, "text in quotes")) return *text;
    refuse(origin_, table_.source().begin.line, fmt::format("this justification has no `{}`", key));
  }

  const std::string& origin_;
  const toml::table& table_;
};

// The library limits nested values, but a key of very many parts would overflow its stack.
void refuse_deep_keys(const std::string& origin, std::string_view text) {
  constexpr int kMostKeyParts = 64;
  static const RE2 deep_key(fmt::format(
      R"(((?:(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\.[ \t]*){{{}}}))", kMostKeyParts));
  re2::StringPiece key;
  if (!RE2::PartialMatch({text.data(), text.size()}, deep_key, &key)) return;
  refuse(origin, 1 + std::count(text.data(), key.data(), '\n'),
         fmt::format("a key has more parts than the limit of {}", kMostKeyParts));
}

toml::table parse_document(const std::string& origin, std::string_view text) {
  refuse_deep_keys(origin, text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    refuse(origin, error.source().begin.line, fmt::format("not TOML: {}", error.description()));
  }
}

}  // namespace

std::vector<Justification> parse_comments(const SourceFile& file, const Outline& outline) {
  static const RE2 opens_entry(R"(^\s*\()");
  static const RE2 any_space(R"(\p{Zs})");
  std::vector<Justification> entries;
  for (const Comment& comment : outline.comments) {
    const std::string_view text = comment.text;
    for (std::size_t at = text.find(kCommentKeyword); at != std::string_view::npos;) {
      const std::string_view before = text.substr(0, at);
      const std::size_t begin = at + kCommentKeyword.size();
      at = text.find(kCommentKeyword, begin);
      std::string rest(text.substr(begin, at - begin));
      RE2::GlobalReplace(&rest, any_space, " ");
      if (!RE2::PartialMatch(rest, opens_entry)) continue;  // prose that mentions the keyword

      Justification& entry = entries.emplace_back();
      entry.origin = entry.file = file.path;
      entry.md5 = file.md5;
      entry.origin_line = comment.begin.line + static_cast<std::uint32_t>(
                                                   std::count(before.begin(), before.end(), '\n'));
      entry.beside = code_beside(outline, comment);
      entry.follows = comment.trails;
      parse_comment_entry(entry, rest);
    }
  }
  return entries;
}

std::vector<Justification> parse_toml(const std::string& origin, std::string_view text) {
  const toml::table document = parse_document(origin, text);
  if (const toml::node* version = document.get("format_version");
      version != nullptr && version->value_exact<std::int64_t>() != kFormatVersion) {
    refuse(origin, version->source().begin.line,
           fmt::format("this gcov-mcdc reads only `format_version = {}`, without quotes",
                       kFormatVersion));
  }
  std::vector<Justification> entries;
  for (const auto& [key, node] : document) {
    if (key == "format_version") continue;
    if (key != "justification" || !node.is_array_of_tables()) {
      refuse(origin, node.source().begin.line,
             fmt::format("unexpected `{}`; each entry starts with [[justification]]", key.str()));
    }
    for (const toml::node& table : *node.as_array()) {
      entries.push_back(TomlEntry(origin, *table.as_table()).read());
    }
  }
  return entries;
}

}  // namespace mcdc::review
