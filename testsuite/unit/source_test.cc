// The part of the plugin that reads source text, without a compiler.
#include <gtest/gtest.h>

#include <string>

#include "source/expander.h"
#include "source/inventory.h"
#include "source/lexer.h"
#include "source/line_follower.h"
#include "source/spelling.h"
#include "source/written_arithmetic.h"

namespace mcdc::source {
namespace {

// Each decision as its operands in brackets, the outer one first.
std::string decisions_in(const std::string& code, Language language) {
  const SourceText text(code, language);
  const Syntax syntax(tokens_of(text), language);
  Inventory inventory;
  take_inventory(syntax, {0, syntax.size()}, FunctionBodies::search, inventory);
  std::string listed;
  for (const WrittenDecision& decision : inventory.decisions) {
    if (!listed.empty()) listed += " ; ";
    for (const FormulaNode& node : decision.formula) {
      if (node.is_operand()) listed.append("[").append(spell(syntax.tokens(node.span)).text) += "]";
    }
  }
  return listed;
}

TEST(Inventory, FindsTheDecisionsOfC) {
  const auto in_c = [](const std::string& code) { return decisions_in(code, Language::c); };
  EXPECT_EQ(in_c("if (!(a && !b) || c >= 3) x = y;"), "[a][b][c >= 3]");
  EXPECT_EQ(in_c("if ((s ? a : b) && d) {}"), "[s ? a : b][d] ; [s]");
  EXPECT_EQ(in_c("for (i = a < b; i; i--) n += !f(p || q);"),
            "[a < b] ; [i] ; [f(p || q)] ; [p][q]");
  EXPECT_EQ(in_c("x = a & b == c; y = a << 2 >> 1;"), "[b == c]");
  EXPECT_EQ(in_c("while (__builtin_expect(!!(a /* && z */ || b), 0));"), "[a][b]");
  EXPECT_EQ(in_c("n = sizeof(a < b); enum { A = 1 < 2 }; switch (n) { case 1 ? 2 : 3:; }"), "");
  EXPECT_EQ(in_c("p = &&label; s = \"a && b\"; c = '?';"), "");
}

TEST(Inventory, FindsTheDecisionsOfTheOtherLanguages) {
  EXPECT_EQ(
      decisions_in("map<a, b> m; T&& r = x; if (auto p = f(); p and not q) {}", Language::cxx),
      "[p][q]");
  EXPECT_EQ(decisions_in("if constexpr (a && b) {} auto s = R\"(\" && )\";", Language::cxx), "");
  EXPECT_EQ(
      decisions_in("static if (a) {} if (p !is null /+ /+ +/ || +/ && to!int(x)) {}", Language::d),
      "[p !is null][to!int(x)]");
  EXPECT_EQ(
      decisions_in("let v: Vec<u8> = f(|| 1); if a & 1 == 0 && !b { g(&&c) }", Language::rust),
      "[a & 1 == 0][b]");
}

TEST(Formula, LeavesOutConstantsAndWhatTheyDecide) {
  const SourceText text("x = (a && K) || !b || c;", Language::c);
  const Syntax syntax(tokens_of(text), Language::c);
  Inventory inventory;
  take_inventory(syntax, {0, syntax.size()}, FunctionBodies::search, inventory);
  const WrittenDecision& decision = inventory.decisions.at(0);
  std::vector<std::optional<bool>> known(decision.formula.size());
  known[1] = false;
  const Reduction reduction = reduce(decision.formula, decision.root(), known);
  EXPECT_EQ(reduction.diagram, (Diagram{{kResultTrue, 1}, {kResultFalse, kResultTrue}}));
  ASSERT_EQ(reduction.folded.size(), 1U);
  EXPECT_EQ(spell(syntax.tokens(decision.formula[reduction.folded[0].node].span)).text, "a && K");
}

TEST(Expander, SpellsWholeExpansionsAsTheirUse) {
  MacroDefinition both;  // #define BOTH(x, y) x && y
  both.name = "BOTH";
  both.parameters = 2;
  both.function_like = true;
  both.body = {{"", Symbol::other, 1, 0},
               {"&&", Symbol::and_and, 2, -1, true},
               {"", Symbol::other, 3, 1, true}};
  Expander expander(Language::c,
                    [&](const Token& name) { return name.text == "BOTH" ? &both : nullptr; });
  const SourceText text("BOTH(f(a, b), BOTH(c, d)) || e", Language::c);
  const std::vector<Token> tokens = expander.expand(tokens_of(text));
  ASSERT_EQ(tokens.size(), 12U);
  EXPECT_EQ(spell(tokens).text, "BOTH(f(a, b), BOTH(c, d)) || e");
  const Spelling part = spell(std::span(tokens).first(10).subspan(6));
  EXPECT_EQ(part.text, "&& BOTH(c, d)");
  EXPECT_EQ(part.macro, &both);
}

TEST(LineFollower, SkipsWhatTheCompilerSkips) {
  const SourceText text(
      "\xef\xbb\xbfone\r\n#if 0\r\n#line 7\r\nno\r\n#endif\r\n#line 40\r\ntwo\r\n", Language::c);
  LineFollower follower(text);
  EXPECT_EQ(text.text(text.lexemes().at(follower.advance_to(1, false).value())), "one");
  EXPECT_EQ(text.text(text.lexemes().at(follower.advance_to(40, true).value())), "two");
}

TEST(Arithmetic, FollowsTheRulesOfC) {
  const auto value_of = [](const std::string& code) -> std::optional<std::int64_t> {
    const SourceText text(code, Language::c);
    const Syntax syntax(tokens_of(text), Language::c);
    const Meanings meanings{[](Span) {
                              return ValueType{ValueType::Kind::signed_integer, 8, 0};
                            },
                            [](std::uint32_t) { return std::nullopt; }, [](Span) { return true; },
                            64};
    Arithmetic arithmetic(32);
    const auto number = arithmetic.evaluate(
        WrittenArithmetic(syntax, meanings, arithmetic).read({0, syntax.size()}).value(), {});
    return number ? std::optional(static_cast<std::int64_t>(number->bits)) : std::nullopt;
  };
  EXPECT_EQ(value_of("1 + 2 * 3 - 8 / 2 % 3 << 1"), 12);
  EXPECT_EQ(value_of("-1 < 0u"), 0);
  EXPECT_EQ(value_of("-1 < 0x80000000l"), 1);
  EXPECT_EQ(value_of("(signed char)0x80 >> 1"), -64);
  EXPECT_EQ(value_of("0 ? 1 / 0 : 1.5 > 1"), 1);
  EXPECT_EQ(value_of("0x7fffffff + 1"), std::nullopt);
}

}  // namespace
}  // namespace mcdc::source
