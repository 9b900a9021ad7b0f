/* No test here opens the door with a badge. */
#include <assert.h>
#include <stdio.h>

#include "door.h"

int main(void) {
  assert(!may_open(&(struct door){.badge = 0}));
  assert(may_open(&(struct door){.keypad = 2468}));
  assert(!may_open(&(struct door){.badge = 0x51af, .motor_rpm = 900}));

  assert(must_alarm(&(struct door){.celsius = -21}));
  assert(!must_alarm(&(struct door){.celsius = 20}));
  assert(must_alarm(&(struct door){.celsius = 71}));
  puts("all door tests pass");
  return 0;
}
