# Builds the firmware into the current folder and runs it; scripts/demo-firmware does it all.
#   make -f path/to/Makefile PLUGIN=path/to/mcdc.so uart.log
HERE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
RUNTIME ?= $(HERE)/../../../plugin/runtime
PLUGIN ?= mcdc
# Set it to nothing for line and branch counts as well.
LEAN ?= -fplugin-arg-mcdc-lean

CC := arm-none-eabi-gcc
CFLAGS := -mcpu=cortex-m3 -mthumb -Os -g -ffreestanding -ffunction-sections -fdata-sections \
          -Wall -Wextra -Werror -I$(RUNTIME)
vpath %.c $(HERE) $(RUNTIME)

# Only the code under test is measured.
heater.o: CFLAGS += --coverage -fprofile-info-section -fplugin=$(PLUGIN) $(LEAN)

firmware.elf: heater.o heater_test.o board_mps2.o mps2.o mcdc.o
	$(CC) $(CFLAGS) -nostdlib -Wl,--gc-sections -L$(RUNTIME) -T $(HERE)/mps2.ld $^ -lgcc -o $@

uart.log: firmware.elf
	timeout 60 qemu-system-arm -machine mps2-an385 -display none -monitor none -semihosting \
	  -serial file:$@ -kernel $<
