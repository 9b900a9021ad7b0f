// Constraints never run, and hide no function's body.
#include <concepts>
int level = 1;
template <class T> bool ordered(T a, T b)
  requires requires(T t) { t < t; { t == t } -> std::same_as<bool>; } // want none
{
  if (sizeof(T) > 64) return false; // want none
  return a < b; // want [a < b]: T
}
template <class T> bool unused(T x)
  requires std::integral<T> && requires(T t) { t > level; } // want none
{
  return x > 1; // want unmeasured
}
template <class T> requires(sizeof(T) > 1) && requires(T t) { !t; } // want none
bool leading(T x) { return !x; } // want [x]: F
template <class T> int inside(T x) {
  if (requires { x < 1; } && x > 0) return 0; // want [x > 0]: T
  return requires(T t) { t < 1; } + 1; // want none
}
template <class T> struct Moved {
  bool used(T x) && requires(sizeof(T) > 1) { return x > 2; } // want [x > 2]: F
  bool unused(T x) const&& requires(sizeof(T) > 1) { return x > 3; } // want unmeasured
};
struct Pair { int a; };
template <class T> auto tagged(T x) -> struct Pair { return {x > 1}; } // want unmeasured
template <class T> void handled(T x) try {
  level = x;
} catch (...) {
  level = x > 2; // want unmeasured
}
auto bare = []<int N, class T> { return T::value > N; }; // want unmeasured
enum Mode : int { kOff, kOn = 2 > 1 }; // want none
int main() {
  enum Mode mode{level > 0 ? kOff : kOn}; // want [level > 0]: T
  return ordered(1, 2) - leading(0) + inside(1) + Moved<int>().used(0) + mode;
}
