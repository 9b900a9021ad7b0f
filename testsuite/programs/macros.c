/* A decision from the user's own macro is reported where the macro is used. */
#define LIMIT 10
#define READY (state & 1)
#define IN_RANGE(v, lo, hi) ((v) >= (lo) && (v) <= (hi))
#define IS_DIGIT(c) IN_RANGE(c, '0', '9')
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CHECK(test) do { if (!(test)) return 1; } while (0)
#define TWICE(statement) do { statement; statement; } while (0)
#define UNLESS(test) if (!(test))
#define AND &&
#define FIELD(name) state_##name
#define ANY(...) any_of(__VA_ARGS__)
#define likely(x) __builtin_expect(!!(x), 1)
#define IGNORE(x) ((void)0)
#define SHOW(x) (sizeof #x)
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define DEFINE_TEST(name, op) int name(int a, int b) { return a op b; }
volatile int hit;
int state = 1, state_busy;
int any_of(int a, int b) { return a + b; }

DEFINE_TEST(below, <) // want [*]: T
DEFINE_TEST(above, >) // want [*]: F
void operands(int a, int b) {
  if (a < LIMIT && READY) hit++; // want [a < LIMIT] [*]: TT
  if (FIELD(busy) || ANY(a, b)) hit++; // want [*] [*]: FT
  if (a AND b) hit++; // want [a] [b]: TF
  if (likely(a) && __builtin_expect(b > 0, 0)) hit++; // want [a] [b > 0]: TF
  if (__builtin_expect(b || a, 1)) hit++; // want [b] [a]: FT
}
void expansions(int a, int c) {
  if (IN_RANGE(a, 0, 5)) hit++; // want [*] [*]: TT
  if (IN_RANGE(a, 2, 5)) hit++; // want [*] [*]: F-
  if (!IS_DIGIT(c) && a) hit++; // want [*] [*] [a]: TFT
  hit = MAX(a, c); // want [*]: F
  hit = MAX(a, 0) + MAX(0, c); // want [*]: T ; [*]: F
  EACH(i, 1) hit++; // want [*]: T F
}
int arguments(int a, int b) {
  CHECK(a || b); // want [a] [b]: T-
  UNLESS(a && b) hit++; // want [a] [b]: TF
  TWICE(if (b++) hit++); // want [b++]: F ; [b++]: T
  IGNORE(a && b); // want none
  hit = SHOW(a || b); // want none
  return 0;
}
int main(void) {
  below(1, 2); above(1, 2); operands(1, 0); expansions(1, 'x'); arguments(1, 0);
  return 0;
}
