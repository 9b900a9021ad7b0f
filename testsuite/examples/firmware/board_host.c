/* The host stands in for the board. libgcov writes the coverage data at exit. */
#include <stdio.h>

#include "board.h"
#include "heater.h"

void board_print(const char* text) { fputs(text, stdout); }

void board_run_ticks(unsigned count) {
  for (; count > 0; --count) heater_tick();
}

void board_end_test(const char* name) { (void)name; }
