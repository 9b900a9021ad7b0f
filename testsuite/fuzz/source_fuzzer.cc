// The plugin's reading of source text, in each language.
#include "fuzz.h"
#include "source/declarations.h"
#include "source/expander.h"
#include "source/inventory.h"
#include "source/lexer.h"
#include "source/line_follower.h"
#include "source/spelling.h"
#include "source/written_arithmetic.h"

namespace mcdc::source {
namespace {

// #define M(x, ...) x ## __VA_ARGS__ && #x __VA_OPT__(|| x)
MacroDefinition pasting_macro() {
  MacroDefinition macro;
  macro.name = "M";
  macro.parameters = 2;
  macro.function_like = macro.variadic = true;
  macro.body = {{"", Symbol::other, 1, 0, false, false, true},
                {"", Symbol::other, 2, 1},
                {"&&", Symbol::and_and, 3},
                {"", Symbol::other, 4, 0, true, true},
                {"__VA_OPT__", Symbol::identifier, 5},
                {"(", Symbol::open_paren, 6},
                {"||", Symbol::or_or, 7},
                {"", Symbol::other, 8, 0},
                {")", Symbol::close_paren, 9}};
  return macro;
}

void read_decisions(const Syntax& syntax) {
  Inventory inventory;
  take_inventory(syntax, {0, syntax.size()}, FunctionBodies::search, inventory);
  take_inventory(syntax, {0, syntax.size()}, FunctionBodies::skip, inventory);
  const Meanings meanings{[](Span) { return ValueType{}; },
                          [](std::uint32_t) { return std::nullopt; }, [](Span) { return true; },
                          64};
  for (const WrittenDecision& decision : inventory.decisions) {
    require(decision.extent.end <= syntax.size());
    const Span all = decision.formula.back().span;
    require(!all.empty() && all.end <= syntax.size());
    spell(syntax.tokens(all));
    fingerprint(syntax.tokens(all));
    invocation_of(syntax.tokens(all));
    has_one_operand(decision.formula);
    syntax.do_of(decision.anchor);
    declaration_around(syntax, all.begin);
    list_item_around(syntax, all.begin);
    names_of_scopes_around(syntax, all.begin);
    runs_only_at_compile_time(syntax, all.begin);
    member_initialisers(syntax, all.begin);
    syntax.before_template_arguments(all.end - 1);
    const std::vector<std::optional<bool>> known(decision.formula.size());
    const Reduction reduction = reduce(decision.formula, decision.root(), known);
    require(PathNumbering(reduction.diagram).count() > reduction.conditions.size());
    for (const std::uint32_t node : reduction.conditions)
      require(!decision.formula[node].span.empty());

    Arithmetic arithmetic(32);
    WrittenArithmetic written(syntax, meanings, arithmetic);
    if (const std::optional<std::uint32_t> test = written.read(all)) {
      arithmetic.evaluate(
          *test, std::vector(written.variables().size(), integer(-1, arithmetic.int_type())));
    }
  }
}

// As if the text's beginning were what the preprocessor made of its second line.
void find_counterparts(const SourceText& text) {
  const std::span<const Lexeme> all = text.lexemes();
  const std::span<const Lexeme> line = all.first(std::min<std::size_t>(all.size(), 8));
  for (std::size_t index = 0; index < line.size(); ++index) {
    if (const Lexeme* found = counterpart(text, line, index, text, 2))
      text.character_column(*found);
  }
}

}  // namespace
}  // namespace mcdc::source

void fuzz(std::string_view input) {
  namespace source = mcdc::source;
  using source::Language;
  static const source::MacroDefinition macro = source::pasting_macro();
  for (const Language language : {Language::c, Language::cxx, Language::d, Language::rust}) {
    const source::SourceText text(std::string(input), language);
    source::LineFollower follower(text);
    for (const std::uint32_t line : {1, 7, 3}) follower.advance_to(line, true);
    source::find_counterparts(text);
    // Like the compiler, it expands no name that an expansion made.
    source::Expander expander(language, [&](const source::Token& name) {
      return name.text == macro.name && name.key == source::key_in_file(name.use.begin) &&
                     name.use.begin < 16
                 ? &macro
                 : nullptr;
    });
    source::read_decisions(source::Syntax(expander.expand(tokens_of(text)), language));
  }
}
