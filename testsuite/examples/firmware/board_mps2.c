/* The tests' board: coverage data leaves through the UART, between their other output. */
#include "board.h"
#include "heater.h"
#include "mcdc.h"
#include "mps2.h"

static volatile unsigned ticks_wanted;

void systick_handler(void) {
  if (ticks_wanted == 0) return;
  heater_tick();
  --ticks_wanted;
}

void board_run_ticks(unsigned count) {
  ticks_wanted = count;
  systick_start(CYCLES_PER_MILLISECOND);
  while (ticks_wanted > 0) __asm__ volatile("wfi");
}

void board_print(const char* text) {
  for (; *text; ++text) uart_write(text, 1);
}

void board_end_test(const char* name) { mcdc_dump_and_reset(uart_write, name); }
