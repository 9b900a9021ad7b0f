/* What a system header spells is not the user's, but what the user passes to assert is. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
volatile int hit;

void asserted(int a, int b, const int *p) {
  assert(p); // want [p]: T
  assert(a > 0); // want [a > 0]: T
  assert(b || a); // want [b] [a]: FT
  assert(!b && *p == 1); // want [b] [*p == 1]: FT
}
void hidden(int a, int b, double x, ...) {
  fd_set set;
  FD_ZERO(&set); // want none
  FD_SET(a, &set); // want none
  hit = FD_ISSET(a, &set); // want none
  hit = MIN(a, b) + MAX(a, 3); // want none
  hit = isnan(x) + isinf(x) + fpclassify(x); // want none
  hit = toupper(a) + WIFSIGNALED(a) + S_ISDIR(a); // want none
  va_list arguments;
  va_start(arguments, x);
  hit = va_arg(arguments, int); // want none
  va_end(arguments);
}
void tested(int c, int status, double x, const char *p) {
  if (isdigit(c) && c != EOF) hit++; // want [isdigit(c)] [c != EOF]: TT
  if (WIFEXITED(status) && WEXITSTATUS(status) == 1) hit++; // want [WIFEXITED(status)] [WEXITSTATUS(status) == 1]: TF
  if (isnan(x) || !isfinite(x)) hit++; // want [isnan(x)] [isfinite(x)]: FT
  if (p == NULL || errno == EINTR) hit++; // want [p == NULL] [errno == EINTR]: T-
  if (MIN(c, status) > 0) hit++; // want [MIN(c, status) > 0]: F
}
int main(void) {
  asserted(1, 0, &(int){1}); hidden(1, 2, 0.5, 3); tested('7', 0, 0.5, NULL);
  return 0;
}
