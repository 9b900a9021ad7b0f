/* One condition each, whatever the front end makes of its type or form. */
#include <stdatomic.h>
enum mode { OFF, ON, AUTO };
struct reg { unsigned ready : 1, busy : 1, level : 3; char name[4]; struct reg *next; };
volatile int hit;
atomic_int shared;
int next(int *n) { return ++*n; }

void types(char c, unsigned u, long long w, float f, double nan, const char *p, enum mode m) {
  if (c && u && w) hit++; // want [c] [u] [w]: TTT
  if (f && p) hit++; // want [f] [p]: TF
  if (nan < 1.0 || nan >= 1.0 || nan != nan) hit++; // want [nan < 1.0] [nan >= 1.0] [nan != nan]: FFT
  if (!(nan > 0)) hit++; // want [nan > 0]: F
  if (m == ON || m == AUTO) hit++; // want [m == ON] [m == AUTO]: FT
  if (u > 0 && u <= 0xffu) hit++; // want [u > 0] [u <= 0xffu]: TT
  if (c >= '0' && c <= '9') hit++; // want [c >= '0'] [c <= '9']: TF
}
void complex_number(_Complex double z, __int128 wide) {
  if (z && wide > 5) hit++; // want [z] [wide > 5]: TF
  if (z == 1.0) hit++; // want [z == 1.0]: F
}
void fields(const struct reg *r) {
  if (r->ready && !r->busy && r->level == 2) hit++; // want [r->ready] [r->busy] [r->level == 2]: TFF
  if (r->name[0] == 'a' && r->name[1] == 'b') hit++; // want [r->name[0] == 'a'] [r->name[1] == 'b']: TF
  if (r->next && r->next->ready) hit++; // want [r->next] [r->next->ready]: F-
}
void arithmetic(int a, int b) {
  if (a - b) hit++; // want [a - b]: T
  if (a & 4 || b & 1) hit++; // want [a & 4] [b & 1]: FT
  if ((a & 1) == 0 && (a & 2) != 0) hit++; // want [(a & 1) == 0] [(a & 2) != 0]: TT
  if (a | b) hit++; // want [a | b]: T
  if (a ^ 2) hit++; // want [a ^ 2]: F
  if (-a && ~b) hit++; // want [-a] [~b]: TT
  if (a % 2) hit++; // want [a % 2]: F
  if ((char)(a << 7)) hit++; // want [(char)(a << 7)]: F
  if ((char)(a << 8)) hit++; // want unmeasured
  if (3 < a + b) hit++; // want [3 < a + b]: F
}
void effects(int n) {
  int got;
  if (n++ && --n) hit++; // want [n++] [--n]: TT
  if ((got = next(&n)) > 1 && (got = 0)) hit++; // want [(got = next(&n)) > 1] [got = 0]: TF
  if ((next(&n), got) || n) hit++; // want [next(&n), got] [n]: FT
  if (shared || shared++ == 0) hit++; // want [shared] [shared++ == 0]: FT
}
void repeated(int a, int b) {
  if (a && a) hit++; // want [a] [a]: TT
  if (b || !b) hit++; // want [b] [b]: FF
  if (a || (a && b)) hit++; // want [a] [a] [b]: T--
  if ((a && b) || (a && !b)) hit++; // want [a] [b] [a] [b]: TFTF
  if (a < b || a == b) hit++; // want [a < b] [a == b]: FF
}
int main(void) {
  types('x', 1, 1LL << 40, 0.5f, __builtin_nan(""), 0, AUTO);
  complex_number(2.0i, 1);
  fields(&(struct reg){1, 0, 3, "ax", 0});
  arithmetic(2, 1); effects(1); repeated(1, 0);
  return 0;
}
