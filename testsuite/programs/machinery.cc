// Tests that the C++ front end makes up, and punctuation that only looks like a decision.
#include <initializer_list>
#include <new>
#include <typeinfo>
volatile int hit;
struct A { virtual ~A() {} virtual int get() { return 1; } int a = 0; };
struct B { virtual ~B() {} int b = 0; };
struct C : A, virtual B {};
struct Noisy { int v = 0; Noisy() {} Noisy(int x) : v(x) {} Noisy(const Noisy &) {} ~Noisy() { hit = 1; } };
struct Holder { Noisy items[3]; };
struct Range { int data[2] = {1, 2}; int *begin() { return data; } int *end() { return data + 2; } };
template <class T, int N> struct Array { T items[N]; };
template <class T> T &&pass(T &&value) { return static_cast<T &&>(value); } // want none
thread_local Noisy per_thread{1}; // want none
Noisy many[2]; // want none

void made_up(C *c, A *a, int n, int (A::*method)()) {
  static Noisy once(n); // want none
  B *b = c; // want none
  hit = dynamic_cast<C *>(a)->b + b->b + per_thread.v; // want none
  hit = typeid(*a).name()[0]; // want none
  hit = (a->*method)(); // want none
  delete[] new Noisy[n]; // want none
  delete new (std::nothrow) C; // want none
  Holder holder, copy = holder; // want none
  for (int x : Range{}) hit = x; // want none
  for (auto &&x : {1, 2}) hit = x; // want none
  for (Noisy &item : copy.items) hit = item.v; // want none
  bool converted = n, pointer = a; // want none
  Array<Array<int, 1>, (2 > 1) + 1> nested{}; // want none
  int &&moved = pass<int>(converted + pointer + nested.items[0].items[0]); // want none
  hit = moved;
}
int clean_ups(bool a, int n) {
  hit = a ? Noisy(1).v : 2; // want [a]: T
  const Noisy &kept = a ? Noisy(1) : Noisy(2); // want [a]: T
  bool ok = n > 1 && Noisy(n).v; // want [n > 1] [Noisy(n).v]: TT
  while (Noisy(n--).v && ok) hit = kept.v; // want [Noisy(n--).v] [ok]: TT F-
  return !a || Noisy(0).v ? 1 : 0; // want [a] [Noisy(0).v]: TF
}
int main() {
  C c;
  made_up(&c, &c, 2, &A::get); clean_ups(true, 2);
}
