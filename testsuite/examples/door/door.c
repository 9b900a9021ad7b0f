#include "door.h"

enum { STAFF_BADGE = 0x51af, SERVICE_CODE = 2468 };

static bool badge_known(const struct door *door) { return door->badge == STAFF_BADGE; }
static bool code_right(const struct door *door) { return door->keypad == SERVICE_CODE; }
static bool motor_stopped(const struct door *door) { return door->motor_rpm == 0; }

bool may_open(const struct door *door) {
  if ((badge_known(door) || code_right(door)) && motor_stopped(door)) return true;
  return false;
}

bool must_alarm(const struct door *door) { return door->celsius < -20 || door->celsius > 70; }
