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
template <class T> bool unused(T x) { return x > 0 && x < 9; } // want unmeasured
inline bool uncalled(int x) { return x > 0; } // want unmeasured
int main() { return sign(1) - in_range + either[0] + Limits::most - 3; }
