MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset_handler)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    INCLUDE mcdc.ld /* the only line that coverage needs */
    . = ALIGN(8);
  } > FLASH

  .data : ALIGN(8) {
    data_start = .;
    *(.data .data.*)
    . = ALIGN(4);
    data_end = .;
  } > RAM AT > FLASH
  data_in_flash = LOADADDR(.data);

  .bss (NOLOAD) : ALIGN(8) {
    bss_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    bss_end = .;
  } > RAM

  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
