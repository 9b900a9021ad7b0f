#include "generate/terms/walk.h"

#include <algorithm>

#include "notes/hash.h"

namespace mcdc::generate {
namespace {

// The solver comes next, so a walk that finds nothing must cost less than a query.
constexpr unsigned kWalks = 10;
constexpr unsigned kMovesPerWalk = 6;
constexpr unsigned kMostGatesPerMove = 48;

class Walker {
 public:
  Walker(const Terms& terms, Evaluator& values) : terms_(terms), values_(values) {}

  void move(TermId root) {
    gates_left_ = kMostGatesPerMove;
    aim(root, 1);
  }

 private:
  std::uint64_t random(std::uint64_t count) { return (state_ = mix(state_, count)) % count; }
  bool is_fixed(TermId term) const { return terms_[term].fn == Fn::constant; }

  // The bits that a term can have set.
  Bits possible_bits(TermId term, unsigned depth = 6) const {
    const Node& node = terms_[term];
    if (node.fn == Fn::constant) return node.number;
    if (depth == 0) return all_ones(node.width);
    const auto of = [&](TermId operand) { return possible_bits(operand, depth - 1); };
    if (node.fn == Fn::zero_extend) return of(node.a);
    if (node.fn == Fn::bit_or) return of(node.a) | of(node.b);
    if (node.fn == Fn::bit_and) return of(node.a) & of(node.b);
    if (node.fn == Fn::shift_left && is_fixed(node.b) && values_[node.b] < node.width) {
      return of(node.a) << values_[node.b];
    }
    return all_ones(node.width);
  }

  void aim(TermId term, Bits wanted) {
    const Node& node = terms_[term];
    wanted &= all_ones(node.width);
    if (values_[term] == wanted || gates_left_ == 0) return;
    --gates_left_;
    const Bits a = values_[node.a];
    switch (node.fn) {
      case Fn::variable:
        values_[term] = wanted;
        return;
      case Fn::bit_not:
        return aim(node.a, ~wanted);
      case Fn::zero_extend:
      case Fn::sign_extend:
        return aim(node.a, wanted);
      case Fn::extract:
        return aim(node.a, (a & ~(all_ones(node.width) << node.number)) | wanted << node.number);
      case Fn::concatenate:
        aim(node.a, wanted >> (node.width - node.operand_width));
        return aim(node.b, wanted);
      case Fn::select:
        return random(2) == 0 ? aim(node.a, ~a) : aim(a != 0 ? node.b : node.c, wanted);
      default:
        if (node.b != 0 && node.fn < Fn::float_equal) aim_binary(node, wanted);
    }
  }

  void aim_binary(const Node& node, Bits wanted) {
    const bool takes_first = is_fixed(node.b) || (!is_fixed(node.a) && random(2) == 0);
    const TermId chosen = takes_first ? node.a : node.b;
    const TermId spare = takes_first ? node.b : node.a;
    const Bits own = values_[chosen];
    const Bits other = values_[spare];
    const Bits shift = std::min<Bits>(other, node.width - 1);
    switch (node.fn) {
      case Fn::add:
        return aim(chosen, wanted - other);
      case Fn::subtract:
        return aim(chosen, takes_first ? wanted + other : other - wanted);
      case Fn::bit_xor:
        return aim(chosen, wanted ^ other);
      case Fn::bit_and:
        aim(spare, other | wanted);
        return aim(chosen, (own & ~other) | wanted);
      case Fn::bit_or:
        aim(spare, (other & wanted) | (wanted & ~possible_bits(chosen)));
        return aim(chosen, wanted & possible_bits(chosen));
      case Fn::multiply:
        if (other == 0) return aim(spare, 1 + random(4));
        return aim(chosen, wanted / other + (wanted % other == 0 ? 0 : random(2)));
      case Fn::divide:
      case Fn::signed_divide:
        return aim(chosen,
                   takes_first ? wanted * divisor_of(node) : other / std::max<Bits>(wanted, 1));
      case Fn::remainder:
      case Fn::signed_remainder:
        return aim(node.a, values_[node.a] / divisor_of(node) * divisor_of(node) + wanted +
                               random(2) * divisor_of(node));
      case Fn::shift_left:
        return aim(chosen, takes_first ? wanted >> shift : random(node.width));
      case Fn::shift_right:
      case Fn::signed_shift_right:
        return aim(chosen, takes_first
                               ? wanted << shift | (own & all_ones(static_cast<unsigned>(shift)))
                               : random(node.width));
      case Fn::equal:
        return aim(chosen, wanted != 0 ? other : other + (random(3) == 0 ? ~Bits{0} : 1));
      case Fn::less:
      case Fn::signed_less: {
        const Bits gap = (wanted != 0 ? 1 : 0) + (random(3) == 0 ? random(4) : 0);
        return aim(chosen, takes_first == (wanted != 0) ? other - gap : other + gap);
      }
      default:
        return aim(chosen, own / 2);
    }
  }

  Bits divisor_of(const Node& node) const { return std::max<Bits>(values_[node.b], 1); }

  const Terms& terms_;
  Evaluator& values_;
  std::uint64_t state_ = 0;
  unsigned gates_left_ = 0;
};

}  // namespace

bool walk_to_solution(const Terms& terms, Evaluator& evaluator, const Circuit& circuit) {
  std::vector<Bits> start;
  start.reserve(circuit.variables.size());
  for (const TermId variable : circuit.variables) start.push_back(evaluator[variable]);
  Walker walker(terms, evaluator);
  for (unsigned walk = 0; walk < kWalks; ++walk) {
    // Later walks are longer, and can mend more steps.
    for (unsigned move = 0; move < kMovesPerWalk + walk; ++move) {
      if (evaluator.holds(circuit)) return true;
      walker.move(*std::find_if(circuit.roots.begin(), circuit.roots.end(),
                                [&](TermId root) { return evaluator[root] == 0; }));
    }
    for (std::size_t at = 0; at < start.size(); ++at) evaluator[circuit.variables[at]] = start[at];
  }
  return false;
}

}  // namespace mcdc::generate
