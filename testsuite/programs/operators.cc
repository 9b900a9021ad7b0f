// C++ spellings: named operators, overloads, rewritten comparisons, and declarations as tests.
#include <compare>
volatile int hit;
struct Version { int major, minor; auto operator<=>(const Version &) const = default; }; // want none
struct Name { int id; bool operator==(int other) const { return id == other; } }; // want [id == other]: F T
struct Handle { int fd; explicit operator bool() const { return fd; } };
struct Mask { int bits; };
Mask operator&&(Mask a, Mask b) { return {a.bits & b.bits}; }
int *find(int *p) { return p; }

void named(bool a, bool b, int c) {
  if (a and not b or c not_eq 1) hit = 1; // want [a] [b] [c not_eq 1]: TF-
}
void rewritten(Version v, Version w, Name name) {
  if (v < w && v != w) hit = 2; // want [v < w] [v != w]: TT
  if (v >= w || w == v) hit = 3; // want [v >= w] [w == v]: FF
  if (name != 1 && 2 == name) hit = 4; // want [name != 1] [2 == name]: TT
  if ((v <=> w) < 0) hit = 5; // want [(v <=> w) < 0]: T
  hit = v > w; // want [v > w]: F
}
void overloaded(Handle h, Mask m) {
  if (h && !Handle{0}) hit = 6; // want [h] [Handle{0}]: TF
  hit = (m && m).bits; // want none
}
void declared(int *p, int n) {
  if (int *found = find(p)) hit = *found; // want [*]: F
  if (int twice = 2 * n; twice > 1 && !p) hit = twice; // want [twice > 1] [p]: TF
  if (Handle h{n}) hit = 7; // want [*]: T
  while (int left = n--) hit = left; // want [*]: T F
  if (p == nullptr || *p) [[likely]] hit = 8; // want [p == nullptr] [*p]: T-
}
int &lvalue(bool first, int &a, int &b) {
  (first ? a : b) = 1; // want [first]: T
  return a < b ? a : b; // want [a < b]: F
}
void literals(const char *s, long n) {
  if (n > 1'000 || *s == *R"x(")&&()x") hit = 9; // want [n > 1'000] [*s == *R"x(")&&()x"]: FF
}
int main() {
  int a = 0, b = 0;
  named(true, false, 1); rewritten({1, 0}, {1, 1}, {2}); overloaded({3}, {1});
  declared(nullptr, 1); lvalue(true, a, b); literals("a", 1);
}
