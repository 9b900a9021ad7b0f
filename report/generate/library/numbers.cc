// The functions of <math.h>, and those on an integer's bits.
#include <fmt/core.h>

#include <cmath>

#include "generate/library/models.h"
#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// Over the bits of the argument from the lowest: `step` gives the next result.
template <class Fold>
Model bitwise(bool needs_a_one, Fold step) {
  return {1, [=](LibraryCall& call) {
            const Value& number = call.arguments[0];
            if (needs_a_one) {
              call.path.require(call.terms.negation(call.terms.equal(number, 0)),
                                "a count of the zeros of 0");
            }
            Value result = constant(0, 8);
            for (unsigned bit = 0; bit < number.width; ++bit) {
              result = step(call.terms, result, number, bit);
            }
            return call.terms.resize(result, kResultBits, false);
          }};
}

void add_bit_models(Models& models) {
  const auto count = [](Fn fn) {
    return [fn](Terms& terms, const Value& sum, const Value& number, unsigned bit) {
      return terms.apply(fn, sum, terms.resize(terms.extract(number, bit, 1), 8, false));
    };
  };
  for (const std::string size : {"", "l", "ll"}) {
    models["popcount" + size] = bitwise(false, count(Fn::add));
    models["parity" + size] = bitwise(false, count(Fn::bit_xor));
    models["clz" + size] = bitwise(true, [](Terms& terms, auto& rest, auto& number, unsigned bit) {
      return terms.select(terms.extract(number, bit, 1), constant(number.width - 1 - bit, 8), rest);
    });
    models["ctz" + size] = bitwise(true, [](Terms& terms, auto& rest, auto& number, unsigned bit) {
      const unsigned from_top = number.width - 1 - bit;
      return terms.select(terms.extract(number, from_top, 1), constant(from_top, 8), rest);
    });
    models[size + "abs"] = {
        1, [](LibraryCall& call) {
          const ir::Instruction absolute{.op = ir::Op::absolute, .overflow_undefined = true};
          const ir::Type type{.kind = ir::Type::Kind::integer, .is_signed = true};
          const Computed computed = compute(call.terms, absolute, type, type, {call.arguments[0]});
          call.path.require(computed.is_defined, computed.fault);
          return computed.value;
        }};
  }
  const auto swap_bytes = [](LibraryCall& call) {
    const Value& number = call.arguments[0];
    Value swapped = call.terms.extract(number, 0, 8);
    for (unsigned bit = 8; bit < number.width; bit += 8) {
      swapped = call.terms.concatenate(swapped, call.terms.extract(number, bit, 8));
    }
    return swapped;
  };
  for (const char* name : {"bswap16", "bswap32", "bswap64"}) models[name] = {1, swap_bytes};
  for (const char* name : {"htons", "htonl", "ntohs", "ntohl"}) {
    models[name] = {1, [=](LibraryCall& call) {
                      return call.program.big_endian ? call.arguments[0] : swap_bytes(call);
                    }};
  }
}

void add_math_models(Models& models) {
  const auto add = [&](const std::string& name, const Model& model) {
    models[name] = models[name + 'f'] = model;
  };
  const auto unary = [](Fn fn, Rounding rounding = {}) {
    return Model{1, [=](LibraryCall& call) {
                   const Value& x = call.arguments[0];
                   return call.terms.unary(fn, x, x.width, static_cast<Bits>(rounding));
                 }};
  };
  add("sqrt", unary(Fn::float_root));
  add("floor", unary(Fn::float_round, Rounding::down));
  add("ceil", unary(Fn::float_round, Rounding::up));
  add("trunc", unary(Fn::float_round, Rounding::toward_zero));
  add("round", unary(Fn::float_round, Rounding::half_away));
  add("rint", unary(Fn::float_round, Rounding::half_even));
  add("nearbyint", unary(Fn::float_round, Rounding::half_even));
  add("fabs",
      {1, [](LibraryCall& call) { return floating_magnitude(call.terms, call.arguments[0]); }});
  add("signbit", {1, [](LibraryCall& call) {
                    const Value& x = call.arguments[0];
                    call.path.approximate("signbit may give any number for true");
                    return call.terms.resize(call.terms.extract(x, x.width - 1, 1), kResultBits,
                                             false);
                  }});
  add("copysign", {2, [](LibraryCall& call) {
                     const Value& y = call.arguments[1];
                     return call.terms.either(
                         floating_magnitude(call.terms, call.arguments[0]),
                         call.terms.both(y, constant(sign_bit(y.width), y.width)));
                   }});
  for (const bool is_max : {false, true}) {
    add(is_max ? "fmax" : "fmin",
        {2, [is_max](LibraryCall& call) {
           Terms& terms = call.terms;
           const Value& x = call.arguments[0];
           const Value& y = call.arguments[1];
           call.path.approximate("fmin and fmax may give either zero");
           const Value y_wins = terms.apply(Fn::float_less, is_max ? x : y, is_max ? y : x);
           return terms.select(terms.either(y_wins, terms.unary(Fn::float_is_nan, x, 1)), y, x);
         }});
  }
}

// The solver knows nothing of these, so the search can only try values.
void add_host_math_models(Models& models) {
  const auto add = [&](const std::string& name, std::size_t count, auto calculate) {
    models[name] = models[name + 'f'] = {
        count, [=](LibraryCall& call) {
          call.path.approximate(fmt::format("the solver cannot see through `{}`", name));
          const Value& x = call.arguments.front();
          const Value& y = call.arguments.back();
          const double result =
              calculate(as_floating(call.path.pin(x), x.width), call.path.pin(y), y.width);
          return constant(floating_bits(result, x.width), x.width);
        }};
  };
  using Unary = double (*)(double);
  for (const auto& [name, function] : std::map<std::string, Unary>{{"sin", ::sin},
                                                                   {"cos", ::cos},
                                                                   {"tan", ::tan},
                                                                   {"asin", ::asin},
                                                                   {"acos", ::acos},
                                                                   {"atan", ::atan},
                                                                   {"exp", ::exp},
                                                                   {"log", ::log},
                                                                   {"log2", ::log2},
                                                                   {"log10", ::log10},
                                                                   {"tanh", ::tanh},
                                                                   {"cbrt", ::cbrt}}) {
    add(name, 1, [function = function](double x, Bits, unsigned) { return function(x); });
  }
  using Binary = double (*)(double, double);
  for (const auto& [name, function] : std::map<std::string, Binary>{
           {"pow", ::pow}, {"fmod", ::fmod}, {"atan2", ::atan2}, {"hypot", ::hypot}}) {
    add(name, 2, [function = function](double x, Bits y, unsigned width) {
      return function(x, as_floating(y, width));
    });
  }
}

}  // namespace

void add_number_models(Models& models) {
  add_bit_models(models);
  add_math_models(models);
  add_host_math_models(models);
}

}  // namespace mcdc::generate
