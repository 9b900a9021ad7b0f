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

constexpr auto kEveryLanguage = std::to_array<Spellings>({
    {Symbol::open_paren, "("},
    {Symbol::open_bracket, "["},
    {Symbol::open_brace, "{"},
    {Symbol::close_paren, ")"},
    {Symbol::close_bracket, "]"},
    {Symbol::close_brace, "}"},
    {Symbol::semicolon, ";"},
    {Symbol::comma, ","},
    {Symbol::colon, ":"},
    {Symbol::scope, "::"},
    {Symbol::or_or, "||"},
    {Symbol::assign, "= += -= *= /= %= &= |= ^= <<= >>="},
    {Symbol::and_and, "&&"},
    {Symbol::bang, "!"},
    {Symbol::pipe, "|"},
    {Symbol::caret, "^"},
    {Symbol::ampersand, "&"},
    {Symbol::equal, "=="},
    {Symbol::not_equal, "!="},
    {Symbol::less, "<"},
    {Symbol::less_equal, "<="},
    {Symbol::greater, ">"},
    {Symbol::greater_equal, ">="},
    {Symbol::shift_right, ">>"},
    {Symbol::plus, "+"},
    {Symbol::minus, "-"},
    {Symbol::star, "*"},
    {Symbol::slash, "/"},
    {Symbol::arithmetic, "% <<"},
    {Symbol::tilde, "~"},
    {Symbol::member, "."},
    {Symbol::ellipsis, "..."},
    {Symbol::hash, "#"},
    {Symbol::if_word, "if"},
    {Symbol::while_word, "while"},
    {Symbol::separator_word, "else return"},
    {Symbol::literal_word, "true false"},
});

constexpr auto kCAndCxxAndD = std::to_array<Spellings>({
    {Symbol::question, "?"},
    {Symbol::increment, "++ --"},
    {Symbol::for_word, "for"},
    {Symbol::do_word, "do"},
    {Symbol::case_word, "case"},
    {Symbol::header_word, "switch"},
    {Symbol::static_word, "static"},
    {Symbol::constant_word, "enum"},
    {Symbol::type_word, "void char short int long float double bool const struct union"},
});

constexpr auto kCAndCxx = std::to_array<Spellings>({
    {Symbol::open_bracket, "<:"},
    {Symbol::close_bracket, ":>"},
    {Symbol::open_brace, "<%"},
    {Symbol::close_brace, "%>"},
    {Symbol::hash, "%:"},
    {Symbol::member, "->"},
    {Symbol::constant_word, "typedef constexpr static_assert _Static_assert"},
    {Symbol::unevaluated_word,
     "sizeof alignof _Alignof __alignof __alignof__ alignas _Alignas typeof __typeof __typeof__ "
     "typeof_unqual __typeof_unqual__ __attribute __attribute__ __builtin_offsetof "
     "__builtin_types_compatible_p __builtin_classify_type __builtin_constant_p "
     "__builtin_object_size __builtin_dynamic_object_size __builtin_assume"},
    {Symbol::transparent_word, "__builtin_expect __builtin_expect_with_probability"},
    {Symbol::prefix_word, "__extension__"},
    {Symbol::type_word,
     "signed unsigned volatile _Bool _Complex _Atomic __int128 __signed__ __const"},
    {Symbol::literal_word, "nullptr __null __LINE__ __FILE__ __COUNTER__"},
});

constexpr auto kCxx = std::to_array<Spellings>({
    {Symbol::and_and, "and"},
    {Symbol::or_or, "or"},
    {Symbol::bang, "not"},
    {Symbol::not_equal, "not_eq"},
    {Symbol::ampersand, "bitand"},
    {Symbol::pipe, "bitor"},
    {Symbol::caret, "xor"},
    {Symbol::tilde, "compl"},
    {Symbol::assign, "and_eq or_eq xor_eq"},
    {Symbol::arithmetic, "<=> .* ->*"},
    {Symbol::operator_word, "operator"},
    {Symbol::template_word, "template"},
    {Symbol::header_word, "catch"},
    {Symbol::separator_word, "throw co_return co_yield try"},
    {Symbol::unevaluated_word, "decltype __decltype noexcept explicit"},
    {Symbol::constant_word, "using concept requires constinit consteval"},
    {Symbol::prefix_word, "new delete co_await"},
    {Symbol::type_word, "class typename auto static_cast const_cast reinterpret_cast"},
});

constexpr auto kD = std::to_array<Spellings>({
    {Symbol::assign, "~= ^^= >>>="},
    {Symbol::fat_arrow, "=>"},
    {Symbol::comma, ".."},
    {Symbol::arithmetic, ">>> ^^ in !in"},
    {Symbol::equal, "is"},
    {Symbol::not_equal, "!is"},
    {Symbol::assert_word, "assert"},
    {Symbol::header_word, "catch foreach foreach_reverse with synchronized scope version debug"},
    {Symbol::separator_word, "throw try finally"},
    {Symbol::unevaluated_word, "typeof __traits pragma align mixin"},
    {Symbol::constant_word, "alias import unittest"},
    {Symbol::prefix_word, "new cast"},
    {Symbol::type_word,
     "byte ubyte ushort uint ulong real wchar dchar size_t immutable auto class"},
    {Symbol::literal_word, "null"},
});

constexpr auto kRust = std::to_array<Spellings>({
    {Symbol::fat_arrow, "=> ->"},
    {Symbol::comma, ".. ..="},
    {Symbol::arithmetic, "as"},
    {Symbol::separator_word, "let for in loop match break unsafe move"},
    {Symbol::prefix_word, "mut"},
    {Symbol::type_word, "bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64"},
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
