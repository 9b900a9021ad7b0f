/* Range checks and saturating arithmetic. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool is_valid_date(int year, int month, int day) {
  static const uint8_t days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (year < 2000 || year > 2199 || month < 1 || month > 12 || day < 1) return false;
  bool leap = (year % 4 == 0 && year % 100 != 0) || year % 400 == 0;
  return day <= days[month - 1] + (month == 2 && leap);
}

int32_t add_saturating(int32_t a, int32_t b) {
  if (b > 0 && a > INT32_MAX - b) return INT32_MAX;
  if (b < 0 && a < INT32_MIN - b) return INT32_MIN;
  return a + b;
}

int16_t multiply_q15(int16_t a, int16_t b) {
  int32_t product = ((int32_t)a * b) >> 15;
  if (product > INT16_MAX) return INT16_MAX;
  if (product < INT16_MIN) return INT16_MIN; /* infeasible: product < INT16_MIN true */
  return (int16_t)product;
}

uint32_t scale_saturating(uint32_t value, uint32_t numerator, uint32_t denominator) {
  if (denominator == 0) return UINT32_MAX;
  uint64_t scaled = (uint64_t)value * numerator / denominator;
  if (scaled > UINT32_MAX) return UINT32_MAX;
  return (uint32_t)scaled;
}

bool may_write_flash(uint32_t address, uint32_t length, bool unlocked) {
  const uint32_t first = 0x08004000, end = 0x08020000;
  return unlocked && address % 8 == 0 && length != 0 && address >= first && address < end &&
         length <= end - address;
}

int16_t limit_slew(int16_t output, int16_t wanted, uint8_t step) {
  int32_t change = wanted - output;
  if (change > step) return (int16_t)(output + step);
  if (change < -step) return (int16_t)(output - step);
  return wanted;
}

int classify_sensor(uint16_t counts) {
  if (counts < 40) return -1;
  if (counts > 4050) return -2;
  if (counts >= 40 && counts < 800) return 0; /* infeasible: counts >= 40 false */
  return counts < 3200 ? 1 : 2;
}

struct point {
  int16_t x, y;
};

int16_t interpolate(const struct point *curve, size_t count, int16_t x) {
  if (curve == NULL || count < 2) return 0;
  if (x <= curve[0].x) return curve[0].y;
  for (size_t at = 1; at < count; at++) {
    if (x < curve[at].x) {
      int32_t rise = curve[at].y - curve[at - 1].y;
      return (int16_t)(curve[at - 1].y + rise * (x - curve[at - 1].x) / (curve[at].x - curve[at - 1].x));
    }
  }
  return curve[count - 1].y;
}

int vote(int16_t a, int16_t b, int16_t c, int16_t *agreed) {
  bool ab = a - b <= 8 && b - a <= 8;
  bool bc = b - c <= 8 && c - b <= 8;
  bool ca = c - a <= 8 && a - c <= 8;
  if (!ab && !bc && !ca) return 0;
  *agreed = ab || ca ? a : b;
  return ab && bc && ca ? 3 : 2;
}
