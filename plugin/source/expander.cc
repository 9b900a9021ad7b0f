#include "source/expander.h"

#include <algorithm>
#include <optional>

namespace mcdc::source {

// The body of one macro with its arguments put in.
class Expander::Substitution {
 public:
  Substitution(Expander& expander, const Invocation& invocation)
      : expander_(expander),
        macro_(*invocation.macro),
        name_(invocation.tokens.front()),
        use_{name_.use.begin, std::max(name_.use.end, invocation.tokens.back().use.end)},
        arguments_(macro_.parameters),
        expanded_(macro_.parameters) {
    split_arguments(invocation.tokens);
  }

  std::vector<Token> run() {
    add_parts(0, macro_.body.size());
    if (!result_.empty()) result_.front().space_before = name_.space_before;
    // `and` from <iso646.h> is as much the user's as `&&`.
    if (!macro_.function_like && result_.size() == 1) result_.front().system = name_.system;
    return std::move(result_);
  }

 private:
  void split_arguments(const std::vector<Token>& tokens) {
    std::size_t argument = 0;
    int depth = 0;
    for (std::size_t at = 2; at + 1 < tokens.size() && !arguments_.empty(); ++at) {
      const Symbol symbol = tokens[at].symbol;
      depth += static_cast<int>(symbol == Symbol::open_paren);
      depth -= static_cast<int>(symbol == Symbol::close_paren);
      if (symbol == Symbol::comma && depth == 0 && argument + 1 < arguments_.size()) {
        ++argument;
      } else {
        arguments_[argument].push_back(tokens[at]);
      }
    }
  }

  void add_parts(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const MacroDefinition::Part& part = macro_.body[at];
      if (macro_.variadic && part.text == "__VA_OPT__") {
        const std::size_t close = closing_paren(at + 1);
        if (!expanded(arguments_.size() - 1).empty()) add_parts(at + 2, close);
        at = close;
        continue;
      }
      const std::size_t before = result_.size();
      const bool after_paste = at > 0 && macro_.body[at - 1].pastes_next;
      if (part.parameter < 0 || part.stringified) {
        add_spelled(at);
      } else {
        add_argument(at, after_paste || part.pastes_next);
      }
      const bool added = result_.size() > before;
      const bool pasting = paste_pending_;
      paste_pending_ = part.pastes_next && (added || pasting);
      if (pasting && result_[before - 1].symbol == Symbol::comma) {
        if (!added) result_.pop_back();  // GNU's `, ## __VA_ARGS__`
        paste_pending_ = paste_pending_ && added;
      } else if (pasting && added) {
        paste(before);
      }
    }
  }

  std::size_t closing_paren(std::size_t open) const {
    int depth = 0;
    for (std::size_t at = open; at < macro_.body.size(); ++at) {
      depth += static_cast<int>(macro_.body[at].symbol == Symbol::open_paren);
      depth -= static_cast<int>(macro_.body[at].symbol == Symbol::close_paren);
      if (depth == 0) return at;
    }
    return macro_.body.size();
  }

  const std::vector<Token>& expanded(std::size_t parameter) {
    std::optional<std::vector<Token>>& tokens = expanded_[parameter];
    if (!tokens) tokens = expander_.expand(arguments_[parameter]);
    return *tokens;
  }

  // System macros leave no mark on a place, as they differ between a host and its target.
  std::uint64_t place_of(std::size_t part) const {
    return macro_.system ? name_.place : mix(mix(name_.place, macro_.name), part);
  }

  void add_spelled(std::size_t at) {
    const MacroDefinition::Part& part = macro_.body[at];
    Token token{.text = part.text,
                .symbol = part.symbol,
                .space_before = part.space_before,
                .system = macro_.system,
                .use = use_,
                .key = key_in_expansion(name_.key, part.location, 0),
                .place = place_of(at),
                .spelled_in = &macro_};
    if (part.stringified) {
      std::string& text = expander_.made_text_.emplace_back("\"");
      for (const Token& quoted : arguments_[static_cast<std::size_t>(part.parameter)]) {
        if (quoted.space_before && text.size() > 1) text += ' ';
        text += quoted.text;
      }
      token.text = text += '"';
      token.symbol = Symbol::quoted;
    }
    result_.push_back(token);
  }

  void add_argument(std::size_t at, bool as_written) {
    const MacroDefinition::Part& part = macro_.body[at];
    const auto parameter = static_cast<std::size_t>(part.parameter);
    const std::uint64_t place = place_of(at);
    const std::size_t first = result_.size();
    for (Token token : as_written ? arguments_[parameter] : expanded(parameter)) {
      token.key = key_in_expansion(name_.key, part.location, token.key);
      if (!macro_.system) token.place = mix(place, token.place);
      if (result_.size() == first) token.space_before = part.space_before;
      result_.push_back(token);
    }
  }

  void paste(std::size_t right) {
    Token& left = result_[right - 1];
    left.text = expander_.made_text_.emplace_back(left.text).append(result_[right].text);
    left.symbol = classify(left.text, expander_.language_,
                           is_word(left.symbol) ? Symbol::identifier : left.symbol);
    left.use = use_;
    left.spelled_in = &macro_;
    left.opens = nullptr;
    result_.erase(result_.begin() + static_cast<std::ptrdiff_t>(right));
  }

  Expander& expander_;
  const MacroDefinition& macro_;
  const Token& name_;
  Span use_;
  std::vector<std::vector<Token>> arguments_;
  std::vector<std::optional<std::vector<Token>>> expanded_;
  std::vector<Token> result_;
  bool paste_pending_ = false;
};

// Expands one sequence, and rescans each replacement together with what follows it.
class Expander::Pass {
 public:
  Pass(Expander& expander, const std::vector<Token>& tokens)
      : expander_(expander), pending_(tokens.rbegin(), tokens.rend()) {
    output_.reserve(tokens.size());
  }

  std::vector<Token> run() {
    while (!pending_.empty()) {
      const Token& next = pending_.back();
      const MacroDefinition* macro = is_word(next.symbol) ? expander_.lookup_(next) : nullptr;
      if (next.text == "_Pragma") {
        pending_.resize(pending_.size() - std::max<std::size_t>(call_size(), 1));
      } else if (const std::size_t size = macro ? (macro->function_like ? call_size() : 1) : 0) {
        replace(*macro, size);
      } else {
        output_.push_back(next);
        pending_.pop_back();
      }
      close_finished();
    }
    return std::move(output_);
  }

 private:
  struct Open {
    Invocation* invocation;
    std::size_t first_output;
    std::size_t pending_after;  // it is done when only this many tokens are pending
  };

  // The tokens in `name(...)`; 0 if the name has no arguments.
  std::size_t call_size() const {
    int depth = 0;
    for (std::size_t size = 2; size <= pending_.size(); ++size) {
      const Symbol symbol = pending_[pending_.size() - size].symbol;
      depth += static_cast<int>(symbol == Symbol::open_paren);
      if (depth == 0) break;
      if (symbol == Symbol::close_paren && --depth == 0) return size;
    }
    return 0;
  }

  void replace(const MacroDefinition& macro, std::size_t size) {
    const std::size_t after = pending_.size() - size;
    const auto from_top = [&](std::size_t left) {
      return pending_.rend() - static_cast<std::ptrdiff_t>(left);
    };
    Invocation& invocation = expander_.invocations_.emplace_back();
    invocation.macro = &macro;
    invocation.tokens.assign(pending_.rbegin(), from_top(after));
    // With `#define A B`, the arguments in `A(x)` lie beyond A's own expansion.
    for (auto open = open_.rbegin(); open != open_.rend() && open->pending_after > after; ++open) {
      std::vector<Token>& tokens = open->invocation->tokens;
      tokens.insert(tokens.end(), from_top(open->pending_after), from_top(after));
      open->pending_after = after;
    }
    pending_.resize(after);
    open_.push_back({&invocation, output_.size(), after});
    const std::vector<Token> replacement = Substitution(expander_, invocation).run();
    pending_.insert(pending_.end(), replacement.rbegin(), replacement.rend());
  }

  void close_finished() {
    for (; !open_.empty() && open_.back().pending_after >= pending_.size(); open_.pop_back()) {
      const Open& open = open_.back();
      if (open.first_output == output_.size()) continue;
      Token& first = output_[open.first_output];
      open.invocation->size = static_cast<std::uint32_t>(output_.size() - open.first_output);
      open.invocation->last = output_.back().text.data();
      open.invocation->inner = first.opens;
      first.opens = open.invocation;
    }
  }

  Expander& expander_;
  std::vector<Token> pending_;  // the next token last
  std::vector<Open> open_;
  std::vector<Token> output_;
};

std::vector<Token> Expander::expand(const std::vector<Token>& tokens) {
  std::vector<Token> expanded = Pass(*this, tokens).run();
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  for (std::uint32_t at = 0; at < expanded.size(); ++at) {
    if (at >= end) {
      start = at;
      end = at + (expanded[at].opens != nullptr ? expanded[at].opens->size : 1);
    }
    expanded[at].order = at - start;
  }
  return expanded;
}

}  // namespace mcdc::source
