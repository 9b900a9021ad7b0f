#include "source/symbol.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

namespace mcdc::source {
namespace {

struct Spellings {
  Symbol symbol;
  std::string_view words;  // separated by spaces
};

using enum Symbol;

constexpr auto kEveryLanguage = std::to_array<Spellings>({
    {open_paren, "("},    {open_bracket, "["},
    {open_brace, "{"},    {close_paren, ")"},
    {close_bracket, "]"}, {close_brace, "}"},
    {semicolon, ";"},     {comma, ","},
    {colon, ":"},         {scope, "::"},
    {or_or, "||"},        {assign, "= += -= *= /= %= &= |= ^= <<= >>="},
    {and_and, "&&"},      {bang, "!"},
    {pipe, "|"},          {caret, "^"},
    {ampersand, "&"},     {equal, "=="},
    {not_equal, "!="},    {less, "<"},
    {less_equal, "<="},   {greater, ">"},
    {greater_equal, ">="}, {shift_right, ">>"},
    {plus, "+"},          {minus, "-"},
    {star, "*"},          {slash, "/"},
    {arithmetic, "% <<"}, {tilde, "~"},
    {member, "."},        {ellipsis, "..."},
    {hash, "#"},          {if_word, "if"},
    {while_word, "while"}, {separator_word, "else return"},
    {literal_word, "true false"},
});

constexpr auto kCAndCxxAndD = std::to_array<Spellings>({
    {question, "?"},
    {increment, "++ --"},
    {for_word, "for"},
    {do_word, "do"},
    {case_word, "case"},
    {header_word, "switch"},
    {static_word, "static"},
    {constant_word, "enum"},
    {type_word, "void char short int long float double bool const struct union"},
});

constexpr auto kCAndCxx = std::to_array<Spellings>({
    {open_bracket, "<:"},
    {close_bracket, ":>"},
    {open_brace, "<%"},
    {close_brace, "%>"},
    {hash, "%:"},
    {member, "->"},
    {constant_word, "typedef constexpr static_assert _Static_assert"},
    {unevaluated_word,
     "sizeof alignof _Alignof __alignof __alignof__ alignas _Alignas typeof __typeof __typeof__ "
     "typeof_unqual __typeof_unqual__ __attribute __attribute__ __builtin_offsetof "
     "__builtin_types_compatible_p __builtin_classify_type __builtin_constant_p "
     "__builtin_object_size __builtin_dynamic_object_size __builtin_assume"},
    {transparent_word, "__builtin_expect __builtin_expect_with_probability"},
    {prefix_word, "__extension__"},
    {type_word, "signed unsigned volatile _Bool _Complex _Atomic __int128 __signed__ __const"},
    {literal_word, "nullptr __null __LINE__ __FILE__ __COUNTER__"},
});

constexpr auto kCxx = std::to_array<Spellings>({
    {and_and, "and"},
    {or_or, "or"},
    {bang, "not"},
    {not_equal, "not_eq"},
    {ampersand, "bitand"},
    {pipe, "bitor"},
    {caret, "xor"},
    {tilde, "compl"},
    {assign, "and_eq or_eq xor_eq"},
    {arithmetic, "<=> .* ->*"},
    {operator_word, "operator"},
    {template_word, "template"},
    {header_word, "catch"},
    {separator_word, "throw co_return co_yield try"},
    {unevaluated_word, "decltype __decltype noexcept explicit"},
    {constant_word, "using concept requires constinit consteval"},
    {prefix_word, "new delete co_await"},
    {type_word, "class typename auto static_cast const_cast reinterpret_cast"},
});

constexpr auto kD = std::to_array<Spellings>({
    {assign, "~= ^^= >>>="},
    {fat_arrow, "=>"},
    {comma, ".."},
    {arithmetic, ">>> ^^ in !in"},
    {equal, "is"},
    {not_equal, "!is"},
    {assert_word, "assert"},
    {header_word, "catch foreach foreach_reverse with synchronized scope version debug"},
    {separator_word, "throw try finally"},
    {unevaluated_word, "typeof __traits pragma align mixin"},
    {constant_word, "alias import unittest"},
    {prefix_word, "new cast"},
    {type_word, "byte ubyte ushort uint ulong real wchar dchar size_t immutable auto class"},
    {literal_word, "null"},
});

constexpr auto kRust = std::to_array<Spellings>({
    {fat_arrow, "=> ->"},
    {comma, ".. ..="},
    {arithmetic, "as"},
    {separator_word, "let for in loop match break unsafe move"},
    {prefix_word, "mut"},
    {type_word, "bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64"},
});

using SymbolTable = std::unordered_map<std::string_view, Symbol>;

SymbolTable make_table(std::initializer_list<std::span<const Spellings>> groups) {
  SymbolTable table;
  for (const auto& group : groups) {
    for (auto [symbol, words] : group) {
      while (!words.empty()) {
        const std::size_t size = std::min(words.find(' '), words.size());
        table[words.substr(0, size)] = symbol;
        words.remove_prefix(std::min(size + 1, words.size()));
      }
    }
  }
  return table;
}

}  // namespace

Symbol classify(std::string_view text, Language language, Symbol otherwise) {
  static const std::array<SymbolTable, 4> tables{
      make_table({kEveryLanguage, kCAndCxxAndD, kCAndCxx}),
      make_table({kEveryLanguage, kCAndCxxAndD, kCAndCxx, kCxx}),
      make_table({kEveryLanguage, kCAndCxxAndD, kD}), make_table({kEveryLanguage, kRust})};
  const SymbolTable& table = tables[static_cast<std::size_t>(language)];
  const auto found = table.find(text);
  return found == table.end() ? otherwise : found->second;
}

}  // namespace mcdc::source
