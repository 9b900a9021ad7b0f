/* The lock of a machine room's door. */
#pragma once

#include <stdbool.h>

struct door {
  unsigned badge; /* 0 when none is presented */
  unsigned keypad;
  unsigned motor_rpm;
  int celsius;
};

/* Opens for a known badge or the right code, but never while the motor turns. */
bool may_open(const struct door *door);

/* Sounds outside the range that the lock is rated for. */
bool must_alarm(const struct door *door);
