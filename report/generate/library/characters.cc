// The functions of <ctype.h>.
#include <cctype>

#include "generate/library/character_classes.h"
#include "generate/library/models.h"

namespace mcdc::generate {
namespace {

Value is_in_class(LibraryCall& call, int (*is_member)(int)) {
  const Value& letter = call.arguments[0];
  call.path.require(call.terms.between(letter, ~Bits{0}, 255), "a <ctype.h> argument out of range");
  call.path.approximate("the search assumes the \"C\" locale");
  Value found = constant(0, 1);
  for (unsigned first = 0; first < 128; ++first) {
    if (is_member(static_cast<int>(first)) == 0) continue;
    unsigned last = first;
    while (is_member(static_cast<int>(last + 1)) != 0) ++last;
    found = call.terms.either(found, call.terms.between(letter, first, last));
    first = last;
  }
  return found;
}

}  // namespace

void add_character_models(Models& models) {
  for (const auto& [name, is_member] : kCharacterClasses) {
    models[name] = {1, [is_member = is_member](LibraryCall& call) {
                      return call.terms.resize(is_in_class(call, is_member), kResultBits, false);
                    }};
  }
  for (const bool lowers : {false, true}) {
    models[lowers ? "tolower" : "toupper"] = {
        1, [lowers](LibraryCall& call) {
          const Value& letter = call.arguments[0];
          const Value other =
              call.terms.apply(Fn::bit_xor, letter, constant('a' ^ 'A', letter.width));
          return call.terms.select(is_in_class(call, lowers ? ::isupper : ::islower), other,
                                   letter);
        }};
  }
}

}  // namespace mcdc::generate
