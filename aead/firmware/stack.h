/* SPDX-License-Identifier: MIT */
#include <stdint.h>

/* The address just above the free part of the stack. */
static inline __attribute__((always_inline)) uint8_t *free_stack_end(void) {
    uint8_t *end = 0;
#if defined(__AVR__)
    /* SP points at the first free byte here, and at the last used one elsewhere. */
    __asm__ volatile("in %A0, __SP_L__\n\tin %B0, __SP_H__" : "=r"(end) : : "memory");
    end++;
#elif defined(__MSP430__)
    __asm__ volatile("mov r1, %0" : "=r"(end) : : "memory");
#elif defined(__arm__)
    __asm__ volatile("mov %0, sp" : "=r"(end) : : "memory");
#elif defined(__riscv)
    __asm__ volatile("mv %0, sp" : "=r"(end) : : "memory");
#endif
    return end;
}
