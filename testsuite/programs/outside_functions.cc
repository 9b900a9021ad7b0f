// Initialisers outside functions are parsed with no function current, and still keep their tests.
int seed(int x) { return x; }
int level = seed(3);
bool in_range = level >= 2 && level < 4; // want [level >= 2] [level < 4]: TT
bool either[] = {level == 1 || level == 2, !level}; // want [level == 1] [level == 2]: FF ; [level]: T
struct Limits {
  static inline int most = level > 9 ? 9 : level; // want [level > 9]: F
};
constexpr bool kBoth = sizeof(int) > 1 && sizeof(long) > 1; // want none
static_assert(kBoth && kBoth); // want none
consteval int sign(int x) { return x < 0 ? -1 : 1; } // want none
[[nodiscard]] int after_consteval(int x) { return x > 1 ? sign(1) : 0; } // want [x > 1]: F
struct Count {
  consteval int operator[](int x) const { return x < 0 ? 0 : x; } // want none
  ~Count() { if (n > 1) n = 0; } // want [n > 1]: F
  int n = 0;
} count;
consteval int two() { return 2; }
::Count* also_after(int x) { return x ? &count : nullptr; } // want [x]:
int (*const checks[])(int) = {
    [](int x) { return x > 0 ? [](int y) consteval { return y > 0; }(1) : 0; }, // want [x > 0]:
    [](int x) { return x > 2 ? 1 : 0; }, // want [x > 2]: F
};
int with_default(int x, int y = []() consteval { return 1; }()) { return x > y; } // want [x > y]: F
int zero = after_consteval(0) + checks[1](0) + with_default(0);
template <class T> bool unused(T x) { return x > 0 && x < 9; } // want unmeasured
struct tm;
template <class T> struct Pool {
  static bool ready();
  static constexpr int size() { return 2; }
};
template <class T> int also_unused(T* tm) {
  const auto remainder = *tm % 2;
  if (remainder) return 1; // want unmeasured
  if (Pool<Pool<T>>::ready()) return 2; // want unmeasured
  if (Pool<T>::size() > 1) return 3; // want none
  return tm != nullptr; // want unmeasured
}
inline bool uncalled(int x) { return x > 0; } // want unmeasured
int main() { return sign(1) - in_range + either[0] + Limits::most - 3; }
