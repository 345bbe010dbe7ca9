/* SPDX-License-Identifier: MIT */
/*
 * Wiping that a compiler may not remove: it is assembly. It is inlined, and so
 * has no frame of its own in the place where the cipher's frames were.
 */

/*
 * For each core: how to clear the registers that a call need not restore, which the next interrupt
 * would put on the stack, and how to push zeros and come back. `rounds` is counted down to 0.
 */
/* clang-format off */
#if defined(__AVR__)
#define WORD_BYTES 1
#define SCRATCH "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27", "r30", "r31"
#define CLEAR_SCRATCH ".irp n,0,18,19,20,21,22,23,24,25,26,27,30,31\n clr r\\n\n .endr\n"
#define SAVE_SP "in %A[sp], __SP_L__\n in %B[sp], __SP_H__\n"
#define PUSH_ZERO "push %[zero]\n"
#define REPEAT "sbiw %[rounds], 1\n brne 1b\n"
#define RESTORE_SP "in __tmp_reg__, __SREG__\n cli\n out __SP_H__, %B[sp]\n" \
                   "out __SREG__, __tmp_reg__\n out __SP_L__, %A[sp]\n"
#define COUNTER "+&w"
#elif defined(__MSP430__)
#define WORD_BYTES 2
#define SCRATCH "r11", "r12", "r13", "r14", "r15"
#define CLEAR_SCRATCH "clr r11\n clr r12\n clr r13\n clr r14\n clr r15\n"
#define SAVE_SP "mov r1, %[sp]\n"
#define PUSH_ZERO "push %[zero]\n"
#define REPEAT "dec %[rounds]\n jne 1b\n"
#define RESTORE_SP "mov %[sp], r1\n"
#define COUNTER "+&r"
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define WORD_BYTES 4
#define SCRATCH "r0", "r1", "r2", "r3", "r12", "lr"
#define CLEAR_SCRATCH ".syntax unified\n .irp n,0,1,2,3\n movs r\\n, #0\n .endr\n" \
                      "mov r12, r0\n mov lr, r0\n"
#define SAVE_SP ".syntax unified\n mov %[sp], sp\n"
#define PUSH_ZERO "push {%[zero]}\n"
#define REPEAT "subs %[rounds], #1\n bne 1b\n"
#define RESTORE_SP "mov sp, %[sp]\n"
#define COUNTER "+&l"
#define ZERO "l"
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
/* SP must stay a multiple of 16, so that is what one push takes. */
#define WORD_BYTES 16
#define SCRATCH "t0", "t1", "t2", "t3", "t4", "t5", "t6", \
                "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7"
#define CLEAR_SCRATCH ".irp n,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31\n li x\\n, 0\n .endr\n"
#define SAVE_SP "mv %[sp], sp\n"
#define PUSH_ZERO "addi sp, sp, -16\n .irp n,0,4,8,12\n sw zero, \\n(sp)\n .endr\n"
#define REPEAT "addi %[rounds], %[rounds], -1\n bnez %[rounds], 1b\n"
#define RESTORE_SP "mv sp, %[sp]\n"
#define COUNTER "+&r"
#endif

#define TEXT(value) #value
#define VALUE_OF(macro) TEXT(macro)
/* For the assembler too. */
#define WORDS ((PREFIX_STACK_BYTES + WORD_BYTES - 1) / WORD_BYTES)

#ifndef ZERO
#define ZERO "r"
#endif

#ifdef SCRATCH
static inline __attribute__((always_inline)) void wipe_stack(void) {
    /* Four pushes to a round, after those that are left over. */
    __asm__ volatile(CLEAR_SCRATCH : : : SCRATCH, "cc", "memory");
    size_t rounds = WORDS / 4, sp;
    __asm__ volatile(SAVE_SP
                     ".rept " VALUE_OF(WORDS) " & 3\n" PUSH_ZERO ".endr\n"
                     ".if " VALUE_OF(WORDS) " / 4\n"
                     "1:\n" PUSH_ZERO PUSH_ZERO PUSH_ZERO PUSH_ZERO REPEAT
                     ".endif\n"
                     RESTORE_SP
                     : [sp] "=&r"(sp), [rounds] COUNTER(rounds)
                     : [zero] ZERO(0)
                     : "cc", "memory");
}
/* clang-format on */
#else
/* For tests on a computer, whose frames were not measured. */
static __attribute__((noinline)) void wipe_stack(void) {
    uint8_t area[4 * PREFIX_STACK_BYTES + 1024];
    for (size_t i = 0; i < sizeof area; i++) {
        ((volatile uint8_t *)area)[i] = 0;
    }
}
#endif
