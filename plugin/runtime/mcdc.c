/* SPDX-License-Identifier: 0BSD
 * Sends the counters of every unit compiled with -fprofile-info-section as lines of text.
 * It needs no library, heap or constructor. docs/embedded.md describes the lines. */
#include "mcdc.h"

#if __GNUC__ == 14
#define COUNTER_KINDS 9
#elif __GNUC__ == 15 || __GNUC__ == 16
#define COUNTER_KINDS 10
#else
#error "compile mcdc.c with the same GCC as the measured code: 14, 15 or 16"
#endif

/* This file may be compiled with the same flags as the code that it measures. */
#define UNMEASURED __attribute__((no_profile_instrument_function))

typedef __UINT32_TYPE__ mcdc_word;
__extension__ typedef unsigned long long mcdc_counter;

/* The tables that GCC emits for each unit. mcdc.gdb reads them through these types. */
struct mcdc_counters {
  mcdc_word count;
  volatile mcdc_counter* values;
};

struct mcdc_function {
  const struct mcdc_unit* owner; /* another unit, if the linker kept that one's copy */
  mcdc_word ident;
  mcdc_word line_checksum;
  mcdc_word graph_checksum;
  __extension__ struct mcdc_counters counters[]; /* one for each kind that the unit has */
};

struct mcdc_unit {
  mcdc_word version;
  const struct mcdc_unit* next;
  mcdc_word stamp;
  mcdc_word checksum;
  const char* data_file;
  void (*has_kind[COUNTER_KINDS])(void);
  mcdc_word function_count;
  const struct mcdc_function* const* functions;
};

/* From mcdc.ld. */
extern const struct mcdc_unit* const __gcov_info_start[];
extern const struct mcdc_unit* const __gcov_info_end[];

/* GCC's tables point at these. The host does the merging, and libgcov's would bring in stdio. */
void __gcov_merge_add(void);
void __gcov_merge_ior(void);
UNMEASURED __attribute__((used)) void __gcov_merge_add(void) {}
UNMEASURED __attribute__((used)) void __gcov_merge_ior(void) {}

/* Whether an earlier dump holds part of the present counts, which the host must not add twice. */
static unsigned char sent_before;

/* Lines */

enum {
  LONGEST_LINE = 80,
  LONGEST_ENDING = 14, /* a letter for zeros, a byte, another letter, ':', the CRC and '\n' */
  MOST_ZEROS = 'z' - 'f'
};

struct mcdc_output {
  mcdc_write_function* send;
  mcdc_word crc; /* of the whole dump so far, so that lines of two dumps cannot be mixed */
  mcdc_word frames;
  char kind;
  unsigned char zeros; /* not yet written */
  unsigned char length;
  char line[LONGEST_LINE + 1];
};

UNMEASURED static void put_checked(struct mcdc_output* out, char character) {
  unsigned char bit;
  out->line[out->length++] = character;
  out->crc ^= (unsigned char)character;
  for (bit = 0; bit < 8; ++bit) out->crc = (out->crc >> 1) ^ (out->crc & 1 ? 0xedb88320 : 0);
}

UNMEASURED static char hex_digit(mcdc_word value) { return "0123456789abcdef"[value & 15]; }

UNMEASURED static void begin_frame(struct mcdc_output* out, char kind) {
  const char* marker = "@MCDC1:";
  out->kind = kind;
  out->length = 0;
  while (*marker) put_checked(out, *marker++);
  put_checked(out, kind);
  put_checked(out, hex_digit(out->frames >> 4));
  put_checked(out, hex_digit(out->frames++));
  put_checked(out, ':');
}

UNMEASURED static void put_zeros(struct mcdc_output* out) {
  if (out->zeros) put_checked(out, (char)('f' + out->zeros));
  out->zeros = 0;
}

UNMEASURED static void end_frame(struct mcdc_output* out) {
  unsigned char digit;
  put_zeros(out);
  put_checked(out, ':');
  for (digit = 8; digit-- > 0;) out->line[out->length++] = hex_digit(~out->crc >> (4 * digit));
  out->line[out->length++] = '\n';
  out->line[out->length] = 0;
  out->send(out->line, out->length);
}

UNMEASURED static void put_byte(struct mcdc_output* out, unsigned char byte) {
  if (out->length > LONGEST_LINE - LONGEST_ENDING) {
    end_frame(out);
    begin_frame(out, out->kind);
  }
  if (byte || ++out->zeros == MOST_ZEROS) put_zeros(out);
  if (byte) {
    put_checked(out, hex_digit(byte >> 4));
    put_checked(out, hex_digit(byte));
  }
}

UNMEASURED static void put_word(struct mcdc_output* out, mcdc_word word) {
  unsigned char byte;
  for (byte = 0; byte < 4; ++byte) put_byte(out, (unsigned char)(word >> (8 * byte)));
}

UNMEASURED static void send_text(struct mcdc_output* out, char kind, const char* text) {
  begin_frame(out, kind);
  while (*text) put_byte(out, (unsigned char)*text++);
  end_frame(out);
}

/* Counters */

/* Reads each counter once. Clearing touches only the bytes that were read as set: a byte is a
 * vector, so one that is recorded after the read stays. */
UNMEASURED static void send_counters(struct mcdc_output* out, const struct mcdc_counters* counters,
                                     int clear) {
  mcdc_word index;
  unsigned char byte;
  for (index = 0; index < counters->count; ++index) {
    const mcdc_counter value = counters->values[index];
    for (byte = 0; clear && byte < sizeof value; ++byte) {
      if (((const unsigned char*)&value)[byte]) {
        ((volatile unsigned char*)&counters->values[index])[byte] = 0;
      }
    }
    put_word(out, (mcdc_word)value);
    put_word(out, (mcdc_word)(value >> 16 >> 16)); /* a counter may have only 32 bits */
  }
}

/* Sends the unit as a little-endian .gcda file. */
UNMEASURED static void send_unit(struct mcdc_output* out, const struct mcdc_unit* unit, int clear) {
  const mcdc_word data_magic = 0x67636461;
  const mcdc_word function_tag = 0x01000000;
  const mcdc_word first_counter_tag = 0x01a10000;
  mcdc_word index;
  mcdc_word kind;
  send_text(out, 'F', unit->data_file);
  begin_frame(out, 'D');
  put_word(out, data_magic);
  put_word(out, unit->version);
  put_word(out, unit->stamp);
  put_word(out, unit->checksum);
  for (index = 0; index < unit->function_count; ++index) {
    const struct mcdc_function* function = unit->functions[index];
    const struct mcdc_counters* counters = function->counters;
    put_word(out, function_tag);
    put_word(out, function->owner == unit ? 3 * sizeof(mcdc_word) : 0);
    if (function->owner != unit) continue;
    put_word(out, function->ident);
    put_word(out, function->line_checksum);
    put_word(out, function->graph_checksum);
    for (kind = 0; kind < COUNTER_KINDS; ++kind) {
      if (!unit->has_kind[kind]) continue;
      put_word(out, first_counter_tag + (kind << 17));
      put_word(out, 8 * counters->count);
      send_counters(out, counters++, clear);
    }
  }
  put_word(out, 0);
  end_frame(out);
}

UNMEASURED static void dump(mcdc_write_function* send, const char* test, int clear) {
  const struct mcdc_unit* const* unit;
  struct mcdc_output out; /* an initialiser could call memset */
  out.send = send;
  out.crc = 0xffffffff;
  out.frames = 0;
  out.zeros = 0;
  send_text(&out, sent_before ? 'A' : 'B', "");
  if (test) send_text(&out, 'T', test);
  for (unit = __gcov_info_start; unit < __gcov_info_end; ++unit) send_unit(&out, *unit, clear);
  send_text(&out, 'E', "");
  sent_before = !clear;
}

UNMEASURED void mcdc_dump(mcdc_write_function* send) { dump(send, NULL, 0); }

UNMEASURED void mcdc_dump_and_reset(mcdc_write_function* send, const char* test) {
  dump(send, test, 1);
}

UNMEASURED static void reset_function(const struct mcdc_function* function) {
  const struct mcdc_counters* counters = function->counters;
  mcdc_word index;
  unsigned char kind;
  for (kind = 0; kind < COUNTER_KINDS; ++kind) {
    if (!function->owner->has_kind[kind]) continue;
    for (index = 0; index < counters->count; ++index) counters->values[index] = 0;
    ++counters;
  }
}

UNMEASURED void mcdc_reset(void) {
  const struct mcdc_unit* const* unit;
  mcdc_word index;
  for (unit = __gcov_info_start; unit < __gcov_info_end; ++unit) {
    for (index = 0; index < (*unit)->function_count; ++index) {
      reset_function((*unit)->functions[index]);
    }
  }
  sent_before = 0;
}
