/* SPDX-License-Identifier: 0BSD
 * Copy or INCLUDE these lines inside the output section that holds your constants. */
. = ALIGN(8);
__gcov_info_start = .;
KEEP(*(.gcov_info))
__gcov_info_end = .;
