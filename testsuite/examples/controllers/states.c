/* State machines. An "infeasible" comment names a masking outcome that no input can show. */
#include <stdbool.h>
#include <stdint.h>

typedef enum { DOOR_CLOSED, DOOR_OPENING, DOOR_OPEN, DOOR_CLOSING, DOOR_FAULT } door_state;

struct door_inputs {
  bool button, obstacle, at_top, at_bottom;
  uint16_t motor_milliamps;
};

door_state door_step(door_state state, const struct door_inputs *in) {
  if (in->motor_milliamps > 2500 || (in->at_top && in->at_bottom)) return DOOR_FAULT;
  switch (state) {
    case DOOR_CLOSED:
      return in->button ? DOOR_OPENING : DOOR_CLOSED;
    case DOOR_OPENING:
      return in->at_top ? DOOR_OPEN : DOOR_OPENING;
    case DOOR_OPEN:
      return in->button && !in->obstacle ? DOOR_CLOSING : DOOR_OPEN;
    case DOOR_CLOSING:
      if (in->obstacle || in->button) return DOOR_OPENING;
      return in->at_bottom ? DOOR_CLOSED : DOOR_CLOSING;
    default:
      return DOOR_FAULT;
  }
}

enum charge_phase { IDLE, PRECHARGE, CONSTANT_CURRENT, CONSTANT_VOLTAGE, FULL };

static enum charge_phase phase;
static uint32_t seconds_in_phase;

static void charger_step(uint16_t millivolts, int16_t milliamps, int8_t celsius, bool plugged) {
  enum charge_phase next = phase;
  if (!plugged || celsius < 0 || celsius > 45) {
    next = IDLE;
  } else if (phase == IDLE) {
    next = millivolts < 3000 ? PRECHARGE : CONSTANT_CURRENT;
  } else if (phase == PRECHARGE && millivolts >= 3000) {
    next = CONSTANT_CURRENT;
  } else if (phase == CONSTANT_CURRENT && millivolts >= 4200) {
    next = CONSTANT_VOLTAGE;
  } else if (phase == CONSTANT_VOLTAGE && (milliamps < 50 || seconds_in_phase > 7200)) {
    next = FULL;
  }
  seconds_in_phase = next == phase ? seconds_in_phase + 1 : 0;
  phase = next;
}

bool debounce(bool pressed) {
  static uint8_t agreeing;
  static bool stable;
  if (pressed == stable) {
    agreeing = 0;
  } else if (++agreeing >= 4) {
    stable = pressed;
    agreeing = 0;
  }
  return stable;
}

static const uint8_t link_table[4][3] = {{1, 0, 0}, {1, 2, 0}, {2, 3, 0}, {3, 3, 1}};

int link_event(uint8_t *state, uint8_t event) {
  if (!state || *state >= 4 || event >= 3) return -1;
  uint8_t next = link_table[*state][event];
  if (next == *state) return 0;
  *state = next;
  return next == 3 ? 2 : 1;
}

struct interlock {
  unsigned guard_closed : 1;
  unsigned key_turned : 1;
  unsigned mode : 2;
  signed tilt : 5;
  unsigned faults : 7;
};

bool may_start(struct interlock lock) {
  return lock.guard_closed && lock.key_turned && (lock.mode == 1 || lock.mode == 2) &&
         lock.tilt > -6 && lock.tilt < 6 && !lock.faults;
}

bool heater_demand(bool heating, int16_t tenths, int16_t setpoint) {
  if (heating && tenths >= setpoint + 5) return false;
  if (!heating && tenths <= setpoint - 5) return true;
  return heating;
}
