/* A comparison, a negation or a chain is a decision wherever its value is used. */
// flags -Wno-switch-bool
#include <stdbool.h>
struct flags { int low; unsigned high : 1; };
volatile int hit;
int table[2] = {1 < 2, !0}; // want none
int take(int x) { return x; }

int returned(int a, int b) { return a < b; } // want [a < b]: T F
int negated(int a) { return !a; } // want [a]: T
int normalised(int a) { return !!a; } // want [a]: F
bool converted(int a) { return a; } // want none
bool cast(const int *p) { return (bool)p; } // want none
bool spelled_out(int a) { return a != 0; } // want [a != 0]: T
void stored(int x, int y) {
  int s = x >= 3; // want [x >= 3]: T
  bool ok = x && y; // want [x] [y]: TF
  hit += x < y; // want [x < y]: F
  hit = table[x > y]; // want [x > y]: T
  take(x == 3); // want [x == 3]: T
  hit = (x > 0) - (x < 0); // want [x > 0]: T ; [x < 0]: F
  hit = -(y != 0); // want [y != 0]: F
  hit = (x != y) * 8 + s + ok; // want [x != y]: T
  struct flags f = {x <= y, .high = !y}; // want [x <= y]: F ; [y]: F
  hit = f.low + (long)(x > 2); // want [x > 2]: T
}
void unused(int a, int b) {
  a && take(b); // want [a] [take(b)]: TF
  (void)(b || take(a)); // want [b] [take(a)]: FT
  int never_read = a > b; // want [a > b]: T
}
int chosen(int k, int a) {
  switch (k) { // want none
    case 1: return 4;
    case 2 ... 5: return 5;
  }
  switch (a > 1) { // want [a > 1]: F
    case 0: return 6;
    default: return 7;
  }
}
int unevaluated(int a, int b) {
  __typeof__(a && b) size = sizeof(a < b); // want none
  _Static_assert(sizeof(int) >= 2 && 1 < 2, ""); // want none
  return size;
}
int main(void) {
  returned(1, 2); returned(2, 1); negated(5); normalised(0); converted(1); cast(0); spelled_out(2);
  stored(3, 0); unused(1, 0); chosen(9, 0); unevaluated(1, 1);
  return 0;
}
