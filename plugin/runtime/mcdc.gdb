# SPDX-License-Identifier: 0BSD
# Defines `mcdc-dump`, which prints what mcdc_dump() would send. It only reads memory, so it works
# after a fault, too. It needs no Python in gdb; mcdc.c must have been compiled with -g.

# CRC-32 of each four-bit value.
set $mcdc_crc_table = {0x00000000U, 0x1db71064U, 0x3b6e20c8U, 0x26d930acU, \
                       0x76dc4190U, 0x6b6b51f4U, 0x4db26158U, 0x5005713cU, \
                       0xedb88320U, 0xf00f9344U, 0xd6d6a3e8U, 0xcb61b38cU, \
                       0x9b64c2b0U, 0x86d3d2d4U, 0xa00ae278U, 0xbdbdf21cU}

define mcdc-put-checked
  set $mcdc_character = (int) ($arg0), $mcdc_length++
  printf "%c", $mcdc_character
  set $mcdc_crc = $mcdc_crc_table[($mcdc_crc ^ $mcdc_character) & 15] ^ $mcdc_crc >> 4, \
      $mcdc_crc = $mcdc_crc_table[($mcdc_crc ^ $mcdc_character >> 4) & 15] ^ $mcdc_crc >> 4
end

define mcdc-put-hex
  set $mcdc_high = ($arg0) >> 4 & 15, $mcdc_low = ($arg0) & 15
  mcdc-put-checked $mcdc_high+($mcdc_high<10?'0':'a'-10)
  mcdc-put-checked $mcdc_low+($mcdc_low<10?'0':'a'-10)
end

define mcdc-begin-frame
  set $mcdc_kind = $arg0, $mcdc_length = 0, $mcdc_marker = {'@', 'M', 'C', 'D', 'C', '1', ':'}
  while $mcdc_length < sizeof $mcdc_marker
    mcdc-put-checked $mcdc_marker[$mcdc_length]
  end
  mcdc-put-checked $mcdc_kind
  mcdc-put-hex $mcdc_frames
  mcdc-put-checked ':'
  set $mcdc_frames++
end

define mcdc-end-frame
  mcdc-put-checked ':'
  printf "%08llx\n", $mcdc_crc ^ 0xffffffffU
end

define mcdc-make-room
  if $mcdc_length > 60
    mcdc-end-frame
    mcdc-begin-frame $mcdc_kind
  end
end

define mcdc-put-word
  mcdc-make-room
  set $mcdc_word = (unsigned long long) ($arg0) & 0xffffffffU, $mcdc_bytes_left = 4
  while $mcdc_word
    mcdc-put-hex $mcdc_word
    set $mcdc_word = $mcdc_word >> 8, $mcdc_bytes_left--
  end
  if $mcdc_bytes_left
    mcdc-put-checked 'f'+$mcdc_bytes_left
  end
end

define mcdc-put-counters
  mcdc-put-word 8*$mcdc_counters->count
  set $mcdc_value = $mcdc_counters->values, $mcdc_values_end = $mcdc_value + $mcdc_counters->count
  while $mcdc_value != $mcdc_values_end
    set $mcdc_counter = *$mcdc_value++
    if $mcdc_counter
      mcdc-put-word $mcdc_counter
      mcdc-put-word $mcdc_counter>>16>>16
    else
      mcdc-make-room
      mcdc-put-checked 'f'+8
    end
  end
end

define mcdc-put-function
  mcdc-put-word 0x01000000
  mcdc-put-word $mcdc_function->owner==$mcdc_unit?12:0
  if $mcdc_function->owner == $mcdc_unit
    mcdc-put-word $mcdc_function->ident
    mcdc-put-word $mcdc_function->line_checksum
    mcdc-put-word $mcdc_function->graph_checksum
    set $mcdc_counters = &$mcdc_function->counters[0], $mcdc_counter_kind = 0LL
    while $mcdc_counter_kind < sizeof $mcdc_unit->has_kind / sizeof $mcdc_unit->has_kind[0]
      if $mcdc_unit->has_kind[$mcdc_counter_kind]
        mcdc-put-word 0x01a10000+($mcdc_counter_kind<<17)
        mcdc-put-counters
        set $mcdc_counters++
      end
      set $mcdc_counter_kind++
    end
  end
end

define mcdc-send-unit
  set $mcdc_name = $mcdc_unit->data_file
  mcdc-begin-frame 'F'
  while *$mcdc_name
    mcdc-put-hex *$mcdc_name
    set $mcdc_name++
  end
  mcdc-end-frame
  mcdc-begin-frame 'D'
  mcdc-put-word 0x67636461
  mcdc-put-word $mcdc_unit->version
  mcdc-put-word $mcdc_unit->stamp
  mcdc-put-word $mcdc_unit->checksum
  set $mcdc_function_index = 0LL
  while $mcdc_function_index < $mcdc_unit->function_count
    set $mcdc_function = $mcdc_unit->functions[$mcdc_function_index++]
    mcdc-put-function
  end
  mcdc-put-word 0
  mcdc-end-frame
end

define mcdc-send-units
  set $mcdc_entry = (struct mcdc_unit **) &__gcov_info_start
  set $mcdc_crc = 0xffffffffU, $mcdc_frames = 0
  mcdc-begin-frame 'B'
  mcdc-end-frame
  while $mcdc_entry != (struct mcdc_unit **) &__gcov_info_end
    set $mcdc_unit = *$mcdc_entry++
    mcdc-send-unit
  end
  mcdc-begin-frame 'E'
  mcdc-end-frame
end

define mcdc-dump
  with language c -- with pagination off -- with width 0 -- mcdc-send-units
end
document mcdc-dump
Print the halted target's coverage data as lines for `gcov-mcdc import`.
end
