/* What cannot be measured is listed, and what is only constants is not counted. */
#define FEATURE 0
#define VERSION 3
enum { ENABLED = 1 };
volatile int hit;

void constants(int a, int b) {
  if (FEATURE) hit++; // want none
  if (VERSION > 2 && ENABLED) hit++; // want none
  if (sizeof(long) >= 4) hit++; // want none
  hit = VERSION == 3 ? 1 : 2; // want none
  if (ENABLED && a) hit++; // want [a]: T
  if (b || FEATURE || a) hit++; // want [b] [a]: FT
  if (VERSION > 2 && !b) hit++; // want [b]: F
  if (FEATURE && a) hit++; // want unmeasured
  if (ENABLED || a) hit++; // want unmeasured
  if (b || ENABLED) hit++; // want unmeasured
}
int removed(int a, int b) {
  if (FEATURE) {
    if (a && b) hit++; // want unmeasured
  }
  hit = ENABLED ? 1 : a < b; // want unmeasured
  return 0;
  if (a || b) hit++; // want unmeasured
}
static inline int never_called(int a, int b) {
  return a && b; // want [a] [b]: or unmeasured
}
static int never_called_either(int a) {
  return a > 1; // want [a > 1]: or unmeasured
}
#if FEATURE
int not_in_this_build(int a, int b) { return a && b; } // want none
#endif
void joined(int a, int b) {
  hit = (a > 0) & (b > 0); // want [a > 0]: T ; [b > 0]: F and unmeasured
  hit = (a > 0) | !b; // want [a > 0]: T ; [b]: F and unmeasured
  hit = (a > 0) ^ (b > 0); // want [a > 0]: T ; [b > 0]: F and unmeasured
  if ((a > 0) == (b > 0)) hit++; // want [(a > 0) == (b > 0)]: F ; [a > 0]: T ; [b > 0]: F and unmeasured
  if (!a != !b) hit++; // want [!a != !b]: T ; [a]: T ; [b]: F and unmeasured
}
int main(void) {
  constants(1, 0); removed(1, 0); joined(1, 0);
  return 0;
}
