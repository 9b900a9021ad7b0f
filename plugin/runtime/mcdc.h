/* SPDX-License-Identifier: 0BSD
 * Sends coverage data from a target that has no file system. `gcov-mcdc import` reads it. */
#ifndef MCDC_H
#define MCDC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sends one line of at most 80 ASCII characters. It ends in '\n', and line[length] is 0. */
typedef void mcdc_write_function(const char* line, size_t length);

/* Sends all that was recorded since start-up or the last reset. */
void mcdc_dump(mcdc_write_function* send);

/* Sends the same and forgets exactly what it sent, so a vector that an interrupt records meanwhile
 * is in this dump or the next. Reports name `test` as the test behind the data; it may be NULL. */
void mcdc_dump_and_reset(mcdc_write_function* send, const char* test);

/* Forgets all that was recorded. */
void mcdc_reset(void);

#ifdef __cplusplus
}
#endif

#endif
