/* The text of a condition is the source's, wherever its tokens stand. */
#include <iso646.h>
#include <string.h>
volatile int hit;

void lines(int a, int b, int c) {
  if (a // want [a] [b > 1] [c]: TFT
      && (b > 1 ||
          c))
    hit++;
  if (
      a && b) // want [a] [b]: TF
    hit++;
  if (a + // want [a + b > c]: F
          b >
      c)
    hit++;
  if (a && // want [a] [c] [b]: TTF or unmeasured
      c &\
& b) hit++;
}
void comments(int a, int b) {
  if (/* b || */ a /* && ) */ && /* ( */ b) hit++; // want [a] [b]: TF
  // if (a && b) hit++;
  if (a // want [a]: T
      // || b)
      ) hit++;
}
void directives(int a, int b, int c) {
  if (a // want [a] [c]: TT
#if 0
      || b
#elif defined __GNUC__ && 1 < 2
      && c
#else
      && b
#endif
  )
    hit++;
#ifdef NEVER_DEFINED
  if (a && b) {
#else
  if (a || b) { // want [a] [b]: T-
#endif
    hit++;
  }
}
void literals(const char *s) {
  if (strcmp(s, "a && b) || (") && *s != ')') hit++; // want [strcmp(s, "a && b) || (")] [*s != ')']: TT
  if (*s == '"' || *s == '\'' || strchr("/* \" */", *s)) hit++; // want [*s == '"'] [*s == '\''] [strchr("/* \" */", *s)]: FFF
}
void characters(int größe, int 温度, const char *s) {
	if	(größe > 1	&&	温度)	hit++; // want [größe > 1] [温度]: TF
  /* é € 😀 */ if (strcmp(s, "naïve 😀") && größe) hit++; // want [strcmp(s, "naïve 😀")] [größe]: TT
}
void spacing(int a, int b) {
  if(a>0&&!b||b<-1)hit++; // want [a>0] [b] [b<-1]: TF-
  if (((a)) && (((b == 0)))) hit++; // want [a] [b == 0]: TT
  if (a and not b or b not_eq 1) hit++; // want [a] [b] [b not_eq 1]: TF-
}
int main(void) {
  lines(1, 0, 1); comments(1, 0); directives(1, 0, 1); literals("x"); characters(2, 0, "x");
  spacing(1, 0);
  return 0;
}
