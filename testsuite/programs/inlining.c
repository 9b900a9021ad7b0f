/* Inlined copies are one decision, and attributes do not cost a vector. */
#include "inlining.h"
#define ALWAYS static inline __attribute__((always_inline))
volatile int hit;

ALWAYS int both(int a, int b) { return a && b; } // want [a] [b]: F- TF TT
ALWAYS int either_pair(int a, int b, int c) {
  return both(a, b) || both(b, c); // want [both(a, b)] [both(b, c)]: T- FF
}
static int small(int a) { return a > 2 ? a : 0; } // want [a > 2]: T F
__attribute__((const)) int constant(int a, int b) { return a || b; } // want [a] [b]: FT T-
__attribute__((pure)) int pure(const int *p) { return p && *p; } // want [p] [*p]: F-
__attribute__((flatten)) void flat(void) { hit = small(3) + small(1); }
__attribute__((optimize("O3"))) int tuned(int x) { return x >= 2 && x < 4; } // want [x >= 2] [x < 4]: TF
__attribute__((cold, noinline)) int rare(int a, int b) { return a || b; } // want [a] [b]: FF
__attribute__((constructor)) static void early(void) { if (!hit) hit = 1; } // want [hit]: F
/* Identical code, which the optimiser would fold into one function. */
static int twin_a(int a, int b) { return a > 1 && b; } // want [a > 1] [b]: TT
static int twin_b(int a, int b) { return a > 1 && b; } // want [a > 1] [b]: F-

int main(void) {
  hit = either_pair(1, 1, 0) + either_pair(1, 0, 1);
  hit = constant(0, 1) + constant(1, 0) + pure(0);
  flat();
  hit = tuned(7) + rare(0, 0) + twin_a(2, 1) + twin_b(0, 1) + in_header(0, 1);
  return 0;
}
