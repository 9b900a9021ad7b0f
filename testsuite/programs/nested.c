/* A decision inside a condition is a decision of its own. */
volatile int hit;
int is(int x) { hit++; return x; }

void in_calls(int a, int b, int c) {
  if (is(a && b) || is(!c)) hit++; // want [is(a && b)] [is(!c)]: FF ; [a] [b]: TF ; [c]: T
  if (is(is(b || c) && a)) hit++; // want [is(is(b || c) && a)]: T ; [is(b || c)] [a]: TT ; [b] [c]: FT
  if (b && is(a || c)) hit++; // want [b] [is(a || c)]: F- ; [a] [c]:
}
void in_conditionals(int a, int b, int c) {
  if (a ? b : c) hit++; // want [a ? b : c]: F ; [a]: T
  if (c && (a ? b || c : b && c)) hit++; // want [c] [a ? b || c : b && c]: TT ; [a]: T ; [b] [c]: FT ; [b] [c]:
  hit = (a && b ? c : !c) ? 1 : 2; // want [a && b ? c : !c]: F ; [a] [b]: TF ; [c]: T
  if ((b ? 1 : 2) > a) hit++; // want [(b ? 1 : 2) > a]: T ; [b]: F
}
void in_arithmetic(int a, int b, const int *table) {
  if ((a > 0) + (b > 0) > 1) hit++; // want [(a > 0) + (b > 0) > 1]: F ; [a > 0]: T ; [b > 0]: F
  if (table[a && !b] || b) hit++; // want [table[a && !b]] [b]: T- ; [a] [b]: TF
  if ((hit = a || b)) hit++; // want [hit = a || b]: T ; [a] [b]: T-
}
int in_statements(int a, int b) {
  if (a && ({ // want [a] [*]: TT
        int found = 0;
        for (int i = 0; i < 2 && !found; i++) // want [i < 2] [found]: TF F-
          if (i == 1 || b) found = 1; // want [i == 1] [b]: FF T-
        found;
      }))
    hit++;
  /* Leaving in the middle finishes no evaluation. */
  if (a && ({ if (!b) return 1; b; })) hit++; // want [a] [*]: ; [b]: F
  return 0;
}
int recursive(int n) {
  return n == 0 || (n > 1 && recursive(n - 2)) || n == 7; // want [n == 0] [n > 1] [recursive(n - 2)] [n == 7]: FF-F FTFF
}
int outer(int a, int b) {
  int inner(int c) { return a && c; } // want [a] [c]: TF
  return inner(b) || a; // want [inner(b)] [a]: FT
}
int main(void) {
  in_calls(1, 0, 1); in_conditionals(1, 0, 1); in_arithmetic(1, 0, (int[]){0, 1});
  in_statements(1, 0); recursive(3); outer(1, 0);
  return 0;
}
