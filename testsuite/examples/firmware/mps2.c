/* Start-up code and drivers, which a vendor's kit would supply. Nothing here concerns coverage. */
#include "mps2.h"

struct uart {
  uint32_t data, state, control, interrupts, baud_divider;
};
enum { UART_STATE_FULL = 1, UART_CONTROL_TRANSMIT = 1, UART_115200_BAUD = 217 };
#define UART ((volatile struct uart*)0x40004000)

struct systick {
  uint32_t control, reload, current;
};
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_CORE_CLOCK = 4 };
#define SYSTICK ((volatile struct systick*)0xe000e010)

enum { SEMIHOSTING_EXIT = 0x18, EXIT_NORMALLY = 0x20026, EXIT_WITH_ERROR = 0x20023 };

/* From mps2.ld. */
extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

void uart_write(const char* text, size_t length) {
  for (size_t index = 0; index < length; ++index) {
    while (UART->state & UART_STATE_FULL) continue;
    UART->data = (unsigned char)text[index];
  }
}

void systick_start(uint32_t cycles) {
  SYSTICK->reload = cycles - 1;
  SYSTICK->current = 0;
  SYSTICK->control = SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK;
}

void power_off(int status) {
  register uint32_t operation __asm__("r0") = SEMIHOSTING_EXIT;
  register uint32_t reason __asm__("r1") = status == 0 ? EXIT_NORMALLY : EXIT_WITH_ERROR;
  for (;;) __asm__ volatile("bkpt 0xab" : : "r"(operation), "r"(reason) : "memory");
}

void reset_handler(void) {
  const uint32_t* source = data_in_flash;
  for (uint32_t* word = data_start; word < data_end; ++word) *word = *source++;
  for (uint32_t* word = bss_start; word < bss_end; ++word) *word = 0;
  UART->baud_divider = UART_115200_BAUD;
  UART->control = UART_CONTROL_TRANSMIT;
  power_off(main());
}

static void fault_handler(void) { power_off(1); }

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  void (*handlers[15])(void);
} vectors = {stack_top, {reset_handler, fault_handler, fault_handler, [14] = systick_handler}};
