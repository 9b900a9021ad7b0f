/* What the tests need of the machine that they run on. */
#ifndef BOARD_H
#define BOARD_H

void board_print(const char* text);

/* Lets the timer interrupt exactly `count` times. */
void board_run_ticks(unsigned count);

/* Called after each test, to save the coverage that it reached. */
void board_end_test(const char* name);

#endif
