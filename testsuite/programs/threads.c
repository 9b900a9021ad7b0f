/* Threads that share a decision neither lose a vector nor mix two. */
// flags -pthread
#include <pthread.h>
volatile int sink;

void decide(int a, int b, int c, int d) {
  if ((a || b) && (c || d)) sink = 1; // want [a] [b] [c] [d]: T-T- FTFT
}
void *first(void *unused) {
  for (int i = 0; i < 200000; i++) decide(1, 0, 1, 0); // want [i < 200000]: T F
  return unused;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, first, 0);
  for (int i = 0; i < 200000; i++) decide(0, 1, 0, 1); // want [i < 200000]: T F
  return pthread_join(thread, 0);
}
