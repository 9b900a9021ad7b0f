// Initialisers and default arguments that no function of the user's holds are listed, unless they
// are constant.
#include <unistd.h>

#include <memory>
int level = 1;
bool ready() { return true; }
namespace door::lock {
constexpr int kTries = 3;
int wait;
struct Bolt {
  static constexpr int kTurns = 2;
  int turns;
  bool open = turns > 0 && wait; // want unmeasured
  bool alarm = !ready(); // want unmeasured
  int fixed = kTurns > kTries ? 1 : 0; // want none
  char name[kTurns > 1 ? 8 : 4]; // want none
  void turn(bool hard = level > 0 || wait); // want unmeasured
  void push(int times = kTurns > 1 ? 1 : 2); // want none
};
int same(int x) { return x; }
int table[] = {same(1), kTries > 2 ? 1 : 0}; // want none
} // namespace door::lock
template <bool write> struct Port {
  int mode = write ? 1 : 0; // want none
  static inline bool busy = write && level; // want unmeasured
};
template <class T> bool flag = level > 5; // want unmeasured
struct Made {
  explicit Made(int n = level > 0 ? 1 : 2); // want unmeasured
};
Made::Made(int) {}

struct Braces {
  static constexpr int kMost = 3;
  int a, b, c;
  explicit Braces(int n)
      : a{kMost > 2 ? 1 : 0}, // want none
        b{n > 1 && n < 9}, // want [n > 1] [n < 9]: F-
        c{kMost > 1} { // want none
    if (n) c++; // want [n]: T
  }
  template <class T>
  Braces(T n, T m)
      : a(n > 0 && m), // want unmeasured
        b{m > level} { // want unmeasured
    c = n < m; // want unmeasured
  }
};

int main() {
  if constexpr (const bool both = level > 0 && ready(); sizeof(both) > 0) { // want [level > 0] [ready()]: TT
    level = both;
  }
  int numbers[2] = {};
  level += sizeof(numbers[level > 0 ? 1 : 0]) / sizeof(int); // want none
  std::make_unique<Made>();
  return Braces(1).c - level;
}
