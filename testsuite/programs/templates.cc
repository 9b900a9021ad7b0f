// Instances of a template are one decision only where they have the same conditions.
volatile int hit;

template <class T> struct Stack {
  T size = 0;
  bool has_room(T wanted) const { return size >= 0 && wanted < 4; } // want [size >= 0] [wanted < 4]: TT TF
  bool never_instantiated() const { return size && hit; } // want unmeasured
};
// One instance keeps `a` and the other `b`, so neither may take the other's vectors.
template <bool K> bool pick(bool a, bool b) {
  return (K && a) || (!K && b); // want [a]: T ; [b]: F
}
template <class T> int by_size(T x) {
  if constexpr (sizeof(T) == 1) { // want none
    return x > 'a'; // want [x > 'a']: T
  } else {
    return x < 0 || x > 9; // want [x < 0] [x > 9]: FF
  }
}
template <class T> concept Small = sizeof(T) < 8 && sizeof(T) > 0; // want none
template <class T> requires Small<T> || (sizeof(T) == 8) // want none
bool positive(T x) noexcept(sizeof(T) > 1 && true) { // want none
  return x > 0; // want [x > 0]: T F
}
template <int N> bool below(int x) { return x < N; } // want [x < N]: T F
constexpr bool even_or_small(int x) { return x % 2 == 0 || x < 3; } // want [x % 2 == 0] [x < 3]: FF
static_assert(even_or_small(2) && even_or_small(1)); // want none

int main(int argc, char **) {
  Stack<int>().has_room(1); Stack<double>().has_room(7.5);
  pick<true>(true, false); pick<false>(true, false);
  by_size('b'); by_size(5);
  positive(1); positive(-1.0);
  below<1>(0); below<2>(5);
  hit = even_or_small(argc + 4);
}
