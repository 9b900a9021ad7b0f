/* Arm's MPS2 board with a Cortex-M3 (AN385), as QEMU emulates it. */
#ifndef MPS2_H
#define MPS2_H

#include <stddef.h>
#include <stdint.h>

enum { CYCLES_PER_MILLISECOND = 25000 };

void uart_write(const char* text, size_t length);
void systick_start(uint32_t cycles);
/* Ends the emulation; QEMU exits with 0 if `status` is 0, else with 1. */
_Noreturn void power_off(int status);

/* The program supplies these two. */
int main(void);
void systick_handler(void);

#endif
