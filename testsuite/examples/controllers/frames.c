/* Checksums, framing and buffers. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

uint8_t crc8(const uint8_t *data, size_t length) {
  uint8_t crc = 0;
  for (size_t at = 0; at < length; at++) {
    crc ^= data[at];
    for (int bit = 0; bit < 8; bit++) crc = (uint8_t)(crc & 0x80 ? crc << 1 ^ 0x07 : crc << 1);
  }
  return crc;
}

static uint16_t crc16(const uint8_t *data, size_t length) {
  uint16_t crc = 0xffff;
  while (length--) {
    crc ^= *data++;
    for (int bit = 0; bit < 8; bit++) crc = (uint16_t)(crc >> 1 ^ (0xa001 & -(crc & 1)));
  }
  return crc;
}

int check_modbus_request(const uint8_t *frame, size_t length, uint8_t own_address) {
  if (length < 4 || length > 16) return -1;
  if (frame[0] != own_address && frame[0] != 0) return -2;
  if (crc16(frame, length - 2) != (frame[length - 2] | frame[length - 1] << 8)) return -3;
  if ((frame[1] == 3 || frame[1] == 6) && length == 8) return frame[1];
  return -4;
}

struct message {
  uint8_t kind;
  uint8_t length;
  uint8_t payload[8];
};

int parse_frame(const uint8_t *bytes, size_t count, struct message *out) {
  if (!bytes || !out || count < 5) return -1;
  if (bytes[0] != 0xaa || bytes[1] != 0x55) return -2;
  uint8_t length = bytes[3];
  if (length > sizeof out->payload || count != length + 5u) return -3;
  if (crc8(bytes + 2, length + 2u) != bytes[length + 4]) return -4;
  out->kind = bytes[2];
  out->length = length;
  memcpy(out->payload, bytes + 4, length);
  return out->kind == 0x10 && length == 2 && out->payload[1] > 100 ? 1 : 0;
}

struct slip {
  uint8_t data[16];
  uint8_t used;
  bool escaped;
};

int slip_receive(struct slip *slip, uint8_t byte) {
  if (byte == 0xc0) {
    int length = slip->escaped ? -1 : slip->used;
    slip->used = 0;
    slip->escaped = false;
    return length;
  }
  if (byte == 0xdb && !slip->escaped) {
    slip->escaped = true;
    return 0;
  }
  if (slip->escaped && (byte == 0xdc || byte == 0xdd)) byte = byte == 0xdc ? 0xc0 : 0xdb;
  slip->escaped = false;
  if (slip->used >= sizeof slip->data) return -1;
  slip->data[slip->used++] = byte;
  return 0;
}

bool parse_decimal(const char *text, int16_t *value) {
  bool negative = *text == '-';
  int32_t sum = 0;
  int digits = 0;
  if (negative) text++;
  for (; *text >= '0' && *text <= '9'; text++, digits++) {
    sum = sum * 10 + (*text - '0');
    if (sum > 999) return false;
  }
  if (digits == 0 || *text != '\0') return false;
  *value = (int16_t)(negative ? -sum : sum);
  return true;
}

static struct {
  uint8_t items[8];
  volatile uint8_t head, tail;
  uint16_t dropped;
} ring;

bool ring_put(uint8_t item, bool overwrite) {
  uint8_t next = (ring.head + 1) % 8;
  if (next == ring.tail) {
    if (ring.dropped < UINT16_MAX) ring.dropped++;
    if (!overwrite) return false;
    ring.tail = (ring.tail + 1) % 8;
  }
  ring.items[ring.head % 8] = item;
  ring.head = next;
  return true;
}

struct can_filter {
  uint32_t id, mask;
  bool extended, enabled;
};

struct can_filter can_filters[3];

int match_can_filter(uint32_t id, bool extended) {
  if ((extended && id > 0x1fffffff) || (!extended && id > 0x7ff)) return -2;
  for (int at = 0; at < 3; at++) {
    const struct can_filter *filter = &can_filters[at];
    if (filter->enabled && filter->extended == extended && ((id ^ filter->id) & filter->mask) == 0)
      return at;
  }
  return -1;
}
