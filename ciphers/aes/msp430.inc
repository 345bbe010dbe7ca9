/* SPDX-License-Identifier: MIT */
/* Entry and exit of an MSP430 function that uses every register. */

.macro save_registers
    .irp    saved, r4, r5, r6, r7, r8, r9, r10
    push    \saved
    .endr
.endm

.macro restore_and_return
    .irp    saved, r10, r9, r8, r7, r6, r5, r4
    pop     \saved
    .endr
    ret
.endm
