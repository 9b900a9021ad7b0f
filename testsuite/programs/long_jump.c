/* An evaluation that never finishes records nothing. */
#include <setjmp.h>
#include <stdlib.h>
static jmp_buf escape;
volatile int hit;

int jump_on(int x) {
  if (x == 2) longjmp(escape, 1); // want [x == 2]: T F
  return x;
}
void decide(int a, int b, int c) {
  if ((a || b) && jump_on(c)) hit++; // want [a] [b] [jump_on(c)]: FTT
}
int leave(void) { exit(0); }
int main(void) {
  if (!setjmp(escape)) decide(1, 0, 2); // want [setjmp(escape)]: F T
  decide(0, 1, 1);
  if (hit && leave()) hit++; // want [hit] [leave()]:
  return 1;
}
