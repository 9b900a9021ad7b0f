// Everyday C++: declarations in tests, references, defaults, templates and the library's types.
// flags -Wno-volatile
#include <algorithm>
#include <cassert>
#include <memory>
#include <optional>
#include <string>
#include <vector>
volatile int hit;

template <class... A> bool all(A... a) { return (a && ...); } // want unmeasured
template <class T> requires (sizeof(T) > 1 && sizeof(T) < 99)
bool small(T x) { return x > 1 && x < 5; } // want [x > 1] [x < 5]: TT
template <int N> int cap(int x) {
  if constexpr (N > 2 && N < 9) return x > N ? N : x; // want [x > N]: F
  else return !x; // want [x]: T
}
struct Base {
  virtual bool ok(int n = hit > 3) const { return n; } // want [hit > 3]: F
  virtual ~Base() = default;
  bool operator<(const Base &) const { return false; }
  bool flag = hit && hit > 2; // want [hit] [hit > 2]: F-
};
struct Point { int x = hit > 0 ? 1 : 2, y; }; // want [hit > 0]: T
namespace ns { enum class Mode { off, on }; constexpr int most = 4; int level; }

int use(std::vector<std::pair<int, int>> &v, std::optional<int> o, const std::string &s, ns::Mode mode, Base *b) {
  for (auto &&[k, w] : v) if (k < w && w > ns::most) hit = 1; // want [k < w] [w > ns::most]: TT
  auto same = [&](auto &p) { return p.first == *o; }; // want [p.first == *o]: T
  if (auto it = std::find_if(v.begin(), v.end(), same); it != v.end() && o) hit = 2; // want [it != v.end()] [o]: TT
  while (auto q = std::unique_ptr<int>()) hit = 3; // want [auto q = std::unique_ptr<int>()]: F
  const int m = mode == ns::Mode::off ? 0 : ns::level; // want [mode == ns::Mode::off]: T
  int t = mode == ns::Mode::on ? 1 : 0; // want [mode == ns::Mode::on]: F
  std::string r = s.empty() || s == "x" ? "a" : s + "b"; // want [s.empty()] [s == "x"]: FF
  int &chosen = m > t ? ns::level : t; // want [m > t]: F
  chosen = 1;
  (m < t ? ns::level : t) = 5; // want [m < t]: T
  bool z = s < r, y{s != r}; // want [s < r]: T ; [s != r]: T
  auto u = static_cast<unsigned>(t > m) + std::max<int>(t < m, 2); // want [t > m]: T ; [t < m]: F
  o && (hit = 1); // want [o] [hit = 1]: TT
  assert(!b || !b->ok()); // want [b] [b->ok()]: TF
  Point p{.y = t >= 2}; // want [t >= 2]: F
  if (z & y) hit = 4; // want [z & y]: T and unmeasured
  int sized[t > 0 ? 2 : 3]; // want [t > 0]: T
  sized[0] = p.x;
  t > 99 ? throw 1 : void(); // want [t > 99]: F
  if (z) [[unlikely]] hit = u + sized[0]; // want [z]: T
  return *b < *b ? noexcept(t && m) : all(z, y); // want [*b < *b]: F
}
struct Verdict {
  template <class T> explicit Verdict(const T &value) : passed(value) {}
  Verdict(const Verdict &other) : passed(other.passed) {}
  Verdict operator!() const { return Verdict(0); }
  bool passed;
};
Verdict judge(int x) { return Verdict(x); }
void expect(const Base *b) {
  if (const Verdict v = ::Verdict(!(b->ok(1))); v.passed) hit = 5; // want [b->ok(1)]: T ; [v.passed]: F
  hit = ::Verdict(!(judge(3))).passed; // want none
}
int main() {
  std::vector<std::pair<int, int>> v{{1, 9}};
  Base base;
  use(v, 1, "s", ns::Mode::off, &base); expect(&base); small(3); cap<3>(1); cap<1>(1);
}
