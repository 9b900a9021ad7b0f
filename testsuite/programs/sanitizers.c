/* The checks that sanitizers and hardening add are no decisions. */
// flags -fsanitize=undefined,float-divide-by-zero -fsanitize-trap=all -fstack-protector-all
volatile int hit;

int checked(int a, int b, const int *p, double x) {
  int table[4] = {0}, sized[b];
  sized[0] = a / b + (a << b) + table[a] + *p; // want none
  hit = sized[0] * a + x / b; // want none
  if (a / b < 1 && p[0] << a) hit++; // want [a / b < 1] [p[0] << a]: TT
  return table[b] || a % b; // want [table[b]] [a % b]: FT
}
int main(void) {
  checked(1, 2, &(int){3}, 1.0);
  return 0;
}
