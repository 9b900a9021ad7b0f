# With the files of plugin/runtime/ copied beside it, this builds the firmware and runs it in QEMU:
#   make PLUGIN=path/to/mcdc.so uart.log
PLUGIN := mcdc
# Set it to nothing for line and branch counts as well.
LEAN := -fplugin-arg-mcdc-lean

CC := arm-none-eabi-gcc
CFLAGS := -mcpu=cortex-m3 -mthumb -Os -g -ffreestanding -ffunction-sections -Wall -Wextra -Werror

firmware.elf: heater.o heater_test.o board_mps2.o mps2.o mcdc.o
	$(CC) $(CFLAGS) -nostdlib -Wl,--gc-sections -T mps2.ld $^ -lgcc -o $@

# Only the code under test is measured.
heater.o: CFLAGS += --coverage -fprofile-info-section -fplugin="$(PLUGIN)" $(LEAN)

uart.log: firmware.elf
	timeout 60 qemu-system-arm -machine mps2-an385 -display none -monitor none -semihosting \
	  -serial file:$@ -kernel $<
