/* The tests of loops, and bodies that leave no code. */
volatile int hit;

void counted(int n) {
  for (int i = 0; i < n; i++) hit++; // want [i < n]: T F
  for (int i = 0; i < n && i != 1; i++) hit++; // want [i < n] [i != 1]: TT TF
  for (int i = n > 5; !i; i = n >= 2) hit++; // want [n > 5]: F ; [i]: F T ; [n >= 2]: T
  do hit++;
  while (--n > 0 || !hit); // want [--n > 0] [hit]: T- FT
  while (n) hit++; // want [n]: F
}
void endless(int n) {
  while (1) { // want none
    if (n-- == 0) break; // want [n-- == 0]: F T
  }
  for (;;) break; // want none
  do hit++; while (0); // want none
again:
  if (++n < 2) goto again; // want [++n < 2]: T F
}
void empty(int a, int b, const char *s) {
  if (a && b); // want [a] [b]: TF
  if (a < b) {} else {} // want [a < b]: F
  if (a || b) hit = 1; else hit = 1; // want [a] [b]: T-
  while (*s++); // want [*s++]: T F
  for (; a < 3; a++) {} // want [a < 3]: T F
  for (; b < 2; b++)  // want [b < 2]: T F
    if (b) continue; // want [b]: F T
}
int implied(int a, int b) {
  if (a > 5) { // want [a > 5]: T
    if (a > 3) b++; // want [a > 3]: T
  }
  int known = 1;
  if (known && b) return 1; // want [known] [b]: TT
  return 0;
}
int main(void) {
  counted(2); endless(1); empty(1, 0, "x"); implied(6, 0);
  return 0;
}
