/* What C folds while it parses: each test is found again, with the source's polarity. */
#include <stddef.h>
volatile int hit;
enum { LIMIT = 64, FLAG = 4, OFF = 0, ON = 1 };
struct item { unsigned flags; unsigned char tag; unsigned one : 1; };
int work(int x) { hit++; return x; }

void bounds(int x, int y, unsigned char c) {
  int a = x >= 256 ? 255 : x; // want [x >= 256]: F
  int b = x < 256 ? x : 255; // want [x < 256]: T
  int d = x > 254 ? 255 : x; // want [x > 254]: T
  int e = x >= LIMIT ? LIMIT - 1 : x; // want [x >= LIMIT]: T
  int f = 128 > 2 * x ? 128 : 2 * x; // want [128 > 2 * x]: F
  int g = y <= x ? x : y; // want [y <= x]: T
  int h = x < y ? y : x; // want [x < y]: F
  int i = 0 > x ? -x : x; // want [0 > x]: F
  int j = !(x < y) ? x : y; // want [x < y]: F
  int k = c >= 0x80 ? 0 : y; // want [c >= 0x80]: T
  hit = a + b + d + e + f + g + h + i + j + k;
}
void collapsed(const struct item *p, int x) {
  int a = p->flags & FLAG ? 16 : 0; // want [p->flags & FLAG]: T
  int b = p->flags & FLAG ? 0 : 1; // want [p->flags & FLAG]: T
  int c = (p->flags & 4) == 4 ? 0 : x; // want [(p->flags & 4) == 4]: T
  int d = p->one == 1; // want [p->one == 1]: F
  int e = !p->one; // want [p->one]: F
  int f = (p->flags & 1) != 0; // want [(p->flags & 1) != 0]: F
  if (x ? work(0) : 0) hit++; // want [x ? work(0) : 0]: F ; [x]: T
  if (x > 9 ? 1 : work(1)) hit++; // want [x > 9 ? 1 : work(1)]: T ; [x > 9]: F
  hit = a + b + c + d + e + f;
}
void absorbed(int a, int b, unsigned u) {
  hit = (a < b) == 0; // want [(a < b) == 0]: F or unmeasured ; [a < b]: T
  hit = (a < b) * 4; // want [a < b]: T
  hit = 1 - (a < b); // want [a < b]: T
  hit = (a < b) ^ 1; // want [a < b]: T
  hit = (char)(a < 1) + (char)(a < 9); // want [a < 1]: F ; [a < 9]: T
  hit = (long)(a && b); // want [a] [b]: TT
  hit = (a > 4 ? 1 : 2) + 3; // want [a > 4]: F
  hit = 3 - (a > 4 ? 1 : 2); // want [a > 4]: F
  hit = ((u >> 11) == 27) << 7; // want [(u >> 11) == 27]: F
  hit = u > 0; // want [u > 0]: F
  hit = u < 1 ? 0 : a; // want [u < 1]: T
  hit = -a > 0 ? 0 : b; // want [-a > 0]: F
  hit = 5 - a > 2 ? 0 : b; // want [5 - a > 2]: T
}
struct mode { unsigned ready : 1; unsigned level : 3; int trim : 4; };
void firmware(const struct mode *m, unsigned char crc, const int *v, int day, int leap) {
  crc = (unsigned char)(crc & 0x80 ? crc << 1 ^ 0x07 : crc << 1); // want [crc & 0x80]: T
  hit = m->level == 2 ? 1 : 0; // want [m->level == 2]: T
  hit = m->ready ? 0 : 1; // want [m->ready]: F
  hit = (m->trim != -1) + crc; // want [m->trim != -1]: F
  hit = v[0] > v[1] ? v[0] : v[1]; // want [v[0] > v[1]]: F
  _Bool valid = day <= v[1] + (day == 2 && leap); // want [*]: T ; [day == 2] [leap]: TT
  hit = valid;
}
int exchanged(int *shared, int x) {
  return __sync_bool_compare_and_swap(shared, x, 0) ? FLAG : 3; // want [*]: T
}
#define UNLIKELY(x) __builtin_expect((x) != 0, 0)
void hinted(int a, int b) {
  if (UNLIKELY(!(a < b || b == 3))) hit++; // want [*]: T ; [a < b] [b == 3]: FF
}
void constants(int a, int b, unsigned u) {
  if (ON && a && sizeof(int) > 1) hit++; // want [a]: T
  if (OFF || a || b) hit++; // want [a] [b]: T-
  if ((a > 5 && OFF) || a > 0) hit++; // want [a > 0]: T and unmeasured
  if (u >= 0 && u < 10) hit++; // want [u < 10]: T and unmeasured
  if (2 == 0 || (2 == 1 && a <= 1) || (2 == 2 && a == 7)) hit++; // want [a == 7]: F and unmeasured
  if (LIMIT > 3 && offsetof(struct item, tag) > 0) hit++; // want none
  hit = sizeof(a < b) + (LIMIT > 3 ? 1 : 2); // want none
  if (OFF) { if (b) hit++; } // want unmeasured
}
const char *name(int kind) {
  const char *const text = kind == OFF ? "off" // want [kind == OFF]: F
                         : kind == ON ? "on" : "other"; // want [kind == ON]: T
  return text;
}
int main(void) {
  const struct item item = {4, 0, 0};
  const struct mode mode = {0, 2, -1};
  const int pair[] = {1, 2};
  firmware(&mode, 0x81, pair, 2, 1); hinted(1, 0);
  int shared = 1;
  exchanged(&shared, 1);
  bounds(255, 255, 200); collapsed(&item, 1); absorbed(1, 2, 0); constants(1, 0, 3); name(ON);
  return 0;
}
