/* Collision avoidance, floating-point limits, and drivers that call other files. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum advisory { CLEAR, TRAFFIC, CLIMB, DESCEND };

struct aircraft {
  int32_t feet, feet_per_minute;
  bool reports_altitude, has_avoidance;
};

enum advisory advise(const struct aircraft *own, const struct aircraft *other, uint16_t seconds,
                     bool other_climbs) {
  int32_t above = own->feet - other->feet;
  bool close = above > -600 && above < 600;
  bool converging = (above > 0 && own->feet_per_minute < other->feet_per_minute) ||
                    (above < 0 && own->feet_per_minute > other->feet_per_minute);
  if (seconds > 40 || (other->reports_altitude && !close && !converging)) return CLEAR;
  if (seconds > 25 || !other->reports_altitude || own->feet < 1000) return TRAFFIC;
  if (other->has_avoidance && other_climbs) return DESCEND;
  return (above >= 0 || own->feet < 1450) && own->feet < 41000 ? CLIMB : DESCEND;
}

bool must_brake(float metres, float closing_speed, bool driver_brakes, bool sensor_ok) {
  if (!sensor_ok || closing_speed <= 0.5f) return false;
  float seconds = metres / closing_speed;
  return seconds < 0.8f || (seconds < 1.6f && !driver_brakes);
}

struct pid {
  float kp, ki, integral, low, high;
};

float pid_step(struct pid *pid, float error, float dt) {
  if (isnan(error) || dt <= 0.0f || dt > 0.1f) return 0.0f;
  float output = pid->kp * error + pid->integral;
  bool winds_up = (output > pid->high && error > 0.0f) || (output < pid->low && error < 0.0f);
  if (!winds_up) pid->integral += pid->ki * error * dt;
  if (output > pid->high) return pid->high;
  if (output < pid->low) return pid->low;
  return output;
}

int check_envelope(double knots, double load, double bank_degrees, bool flaps) {
  double stall = flaps ? 52.0 : 61.0;
  if (load > 3.8 || load < -1.52) return 3;
  if (load > 0.0 && knots * knots < stall * stall * load) return 2;
  if (knots > 163.0 || (flaps && knots > 85.0) || fabs(bank_degrees) > 60.0) return 1;
  return 0;
}

uint16_t to_dac_counts(float volts) {
  float counts = volts * 4095.0f / 3.3f + 0.5f;
  if (!(counts >= 1.0f)) return 0;
  if (counts > 4095.0f) return 4095;
  return (uint16_t)counts;
}

bool is_inside_fence(float north, float east, float height) {
  return sqrtf(north * north + east * east) < 500.0f && height > -2.0f && height <= 120.0f;
}

int bus_read(uint8_t address, uint16_t *value);
void wait_milliseconds(unsigned count);
extern uint32_t bus_errors;

int read_pressure(uint16_t *pascals) {
  for (int attempt = 0; attempt < 3; attempt++) {
    uint16_t raw;
    if (bus_read(0x76, &raw) == 0 && raw != 0xffff) {
      if (raw < 300 || raw > 60000) return -2;
      *pascals = raw;
      return 0;
    }
    if (bus_errors < 1000) bus_errors++;
    wait_milliseconds(2);
  }
  return -1;
}

uint32_t ticks_now(void);
void feed_watchdog(void);

struct task {
  uint32_t last_seen, deadline;
  bool suspended;
};

bool supervise(const struct task *tasks, unsigned count) {
  uint32_t now = ticks_now();
  for (unsigned at = 0; at < count; at++) {
    if (!tasks[at].suspended && now - tasks[at].last_seen > tasks[at].deadline) return false;
  }
  feed_watchdog();
  return true;
}
