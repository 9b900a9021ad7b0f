/* GNU C, and the corners of the preprocessor. */
#include <iso646.h>
volatile int hit;
int note(const char *format, ...) { return *format; }
#define QUIET(s) _Pragma("GCC diagnostic push") s _Pragma("GCC diagnostic pop")
#define JOIN(a, b) a##b
#define LOG(f, ...) do { if (hit > 5) note(f __VA_OPT__(,) __VA_ARGS__); } while (0)
#define DEFINE(n, op) int JOIN(is_, n)(int x, int y) { return x op y && y; } int JOIN(not_, n)(int x) { return !x; }
#define APPLY(m, ...) m(__VA_ARGS__)
#define BOTH(a, b) ((a) && (b))
#define ALIAS BOTH
DEFINE(less, <) // want [x < y] [y]: TT ; [x]:
#pragma GCC push_options
#pragma GCC optimize("O3")
void quiet(int x) { QUIET(if (x >= 2 && x < 4) hit++;) } // want [x >= 2] [x < 4]: TT
#pragma GCC pop_options
__attribute__((optimize("Os"))) int small(int x) { return x >= 2 && x < 4; } // want [x >= 2] [x < 4]: TF

int corners(int x, double d) {
  LOG("%d", x < 3); // want [hit > 5]: F ; [x < 3]:
  if (APPLY(BOTH, x, x > 1) or ALIAS(x, not hit)) hit++; // want [x] [x > 1] [x] [hit]: TT--
  int inner(int y) { return x > y || y < 0; } // want [x > y] [y < 0]: T-
  static void *const labels[] = {&&first, &&second};
  goto *labels[x < 0]; // want [x < 0]: F
first:
  hit = ({ int z = x; z > 1; }) ?: 3; // want [({ int z = x; z > 1; })]: T ; [z > 1]: T
second:
  __asm__ volatile("" : : "r"(x < 2)); // want [x < 2]: F
#pragma GCC unroll 2
  for (int i = 0; i < 2 && x; i++) hit++; // want [i < 2] [x]: TT F-
  switch (x) { case 1 ... 3: hit = x == 2 ? 1 : 0; } // want [x == 2]: T
  struct { int a, b; } s = {.a = x < 1, .b = (struct { int q; }){x > 4 || d}.q}; // want [x < 1]: F ; [x > 4] [d]: FT
  return inner(s.a) + s.b;
}
int main(void) {
  quiet(3); small(9); corners(2, 1.0); is_less(1, 2);
  return 0;
}
