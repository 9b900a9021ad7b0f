#include "tree/scope.h"

#include "front_end.h"
#include "source/declarations.h"

namespace mcdc {
namespace {

bool declaration_may_vary(tree declared) {
  switch (TREE_CODE(declared)) {
    case CONST_DECL:
    case TYPE_DECL:
    case NAMESPACE_DECL:
      return false;
    case VAR_DECL:
      return !is_compile_time_variable(declared);
    case FUNCTION_DECL:
      return !fndecl_built_in_p(declared);  // its arguments decide
    default:
      return TREE_CODE(declared) != TEMPLATE_DECL;
  }
}

// Then a name that seems to mean a type or a function is that of a local which we do not know.
bool stands_as_value(const source::Syntax& syntax, std::uint32_t name, source::Span operand) {
  using source::Symbol;
  const Symbol after = syntax.symbol(name + 1);
  const bool may_make_type = after == Symbol::star || after == Symbol::ampersand;
  return name + 1 == operand.end || after == Symbol::member ||
         (!may_make_type && syntax.is_binary_operator(name + 1));
}

}  // namespace

Names names_in(const source::Syntax& syntax, source::Span span) {
  Names names;
  for (const source::Token& token : syntax.tokens(span)) {
    if (token.symbol == source::Symbol::identifier) names.push_back(token.text);
    if (token.symbol == source::Symbol::quoted && token.text.ends_with('"'))
      names.emplace_back("\"");
  }
  return sorted_names(std::move(names));
}

void Scope::add_block(tree block) const {
  for (; block != nullptr && TREE_CODE(block) == BLOCK; block = BLOCK_CHAIN(block)) {
    for (tree declared = BLOCK_VARS(block); declared != nullptr; declared = TREE_CHAIN(declared)) {
      if (!DECL_P(declared)) continue;
      tree& known = (*locals_)[name_of(declared)];
      if (known == nullptr || declaration_may_vary(declared)) known = declared;
    }
    add_block(BLOCK_SUBBLOCKS(block));
  }
}

void Scope::add_locals(tree function) const {
  for (tree parameter : template_parameters(function))
    locals_->emplace(name_of(parameter), parameter);
  for (tree parameter = DECL_ARGUMENTS(function); parameter; parameter = DECL_CHAIN(parameter)) {
    (*locals_)[name_of(parameter)] = parameter;
  }
  add_block(DECL_INITIAL(function));
}

bool Scope::name_may_vary(std::uint32_t token, source::Span operand) const {
  using source::Symbol;
  if (syntax_.symbol(token + 1) == Symbol::scope) return false;
  const Symbol before = syntax_.symbol(token - 1);
  const std::string_view word_before = syntax_.text(token - 1);
  // A member varies if its object does, and a tag names a type.
  if (before == Symbol::member || word_before == "struct" || word_before == "union" ||
      word_before == "enum") {
    return false;
  }
  if (before == Symbol::scope) {
    // A member of a template, or a template that is not called, is taken for a trait's value.
    if (syntax_.symbol(token + 1) == Symbol::less && !syntax_.is_binary_operator(token + 1)) {
      return syntax_.symbol(syntax_.next(token + 1)) == Symbol::open_paren;
    }
    const Symbol owner_end = syntax_.symbol(token - 2);
    if (owner_end == Symbol::greater || owner_end == Symbol::shift_right) {
      return is_run_time_name(token);
    }
  }
  tree declared = declaration(token);
  if (declared == nullptr || declaration_may_vary(declared)) return true;
  return !VAR_P(declared) && TREE_CODE(declared) != CONST_DECL &&
         stands_as_value(syntax_, token, operand);
}

bool Scope::is_run_time_name(std::uint32_t token) const {
  tree named = declaration(token);
  return named != nullptr &&
         is_known_only_at_run_time(named, syntax_.symbol(token + 1) == source::Symbol::open_paren);
}

tree Scope::declaration(std::uint32_t token) const {
  const std::string_view name = syntax_.text(token);
  if (syntax_.symbol(token - 1) == source::Symbol::scope) {
    const std::uint32_t owner = syntax_.before_template_arguments(token - 2);
    const bool has_owner = syntax_.symbol(owner) == source::Symbol::identifier;
    tree member = has_owner ? look_up_member(declaration(owner), name) : nullptr;
    // A template's own constant need not have the value of its instance's.
    const bool is_sure = owner == token - 2 || (member && is_known_only_at_run_time(member, true));
    return is_sure ? member : nullptr;
  }
  // The compiler has then left the classes and namespaces that the token is in.
  if (function_ == nullptr || initialises_variables(function_)) {
    if (tree member = member_around(token)) return member;
  }
  if (!locals_) {
    locals_.emplace();
    for (tree function = function_; function != nullptr;
         function = decl_function_context(function)) {
      add_locals(function);
    }
  }
  const auto local = locals_->find(name);
  return local != locals_->end() ? local->second : look_up_name(name);
}

tree Scope::member_around(std::uint32_t token) const {
  if (language() != source::Language::cxx) return nullptr;
  std::vector<tree> owners;  // the innermost first
  const auto member_named = [&](std::uint32_t name) -> tree {
    for (tree owner : owners) {
      if (tree member = look_up_member(owner, syntax_.text(name))) return member;
    }
    return nullptr;
  };
  for (const std::uint32_t name : names_of_scopes_around(syntax_, token)) {
    tree nested = member_named(name);
    owners.insert(owners.begin(), nested != nullptr ? nested : look_up_name(syntax_.text(name)));
  }
  return member_named(token);
}

bool Scope::may_vary(source::Span span) const {
  return has_name_that(span, [&](std::uint32_t at) { return name_may_vary(at, span); });
}

bool Scope::is_known_to_vary(source::Span span) const {
  return has_name_that(
      span, [&](std::uint32_t at) { return name_may_vary(at, span) && is_run_time_name(at); });
}

bool Scope::has_name_that(source::Span span,
                          const std::function<bool(std::uint32_t)>& holds) const {
  for (std::uint32_t at = span.begin; at < span.end; ++at) {
    const source::Symbol symbol = syntax_.symbol(at);
    if (symbol == source::Symbol::unevaluated_word) {
      // Without parentheses, its operand is a name with prefixes and suffixes.
      do {
        at = syntax_.next(at);
      } while (at < span.end && !syntax_.is_binary_operator(at));
      --at;
    } else if (syntax_.is_constant_word(at, "requires")) {
      at = syntax_.next(syntax_.find({at, span.end}, source::Symbol::open_brace)) - 1;
    } else if (symbol == source::Symbol::less && !syntax_.is_binary_operator(at)) {
      at = syntax_.next(at) - 1;
    } else if (symbol == source::Symbol::identifier && holds(at)) {
      return true;
    }
  }
  return false;
}

}  // namespace mcdc
