/* SPDX-License-Identifier: MIT */
/*
 * Counting cycles on each core. The self-test masks interrupts while it works.
 * `count` gives the cycles of one run of `work` and some constant more, or else TOO_LONG.
 */
#include <stdint.h>

#define TOO_LONG UINT32_MAX

#if defined(__AVR__)
#include <avr/interrupt.h>
#include <avr/io.h>

#ifndef TIFR1
#define TIFR1 TIFR
#endif

static uint8_t saved_status, saved_mode, saved_clock;

static void mask_interrupts(void) {
    saved_status = SREG;
    cli();
    saved_mode = TCCR1A;
    saved_clock = TCCR1B;
    TCCR1A = 0;
}

static void restore_interrupts(void) {
    TCCR1A = saved_mode;
    TCCR1B = saved_clock;
    SREG = saved_status;
}

/* Timer 1 has 16 bits. One run gives those, and another the rest, in steps of 1,024 cycles. */
static uint32_t count(void (*prepare)(void), void (*work)(void)) {
    uint16_t ticks[2];
    for (uint8_t is_coarse = 0; is_coarse < 2; is_coarse++) {
        prepare();
        TCCR1B = is_coarse ? 1 << CS12 | 1 << CS10 : 1 << CS10;
        TCNT1 = 0;
        TIFR1 = 1 << TOV1;
        work();
        ticks[is_coarse] = TCNT1;
    }
    uint32_t about = (uint32_t)ticks[1] << 10;
    return TIFR1 & 1 << TOV1 ? TOO_LONG : about + (int16_t)(ticks[0] - (uint16_t)about);
}

#elif defined(__MSP430__)
/* Timer A of the MSP430F1611, on SMCLK, which must run as fast as MCLK. */
#define TIMER_CONTROL (*(volatile uint16_t *)0x160)
#define TIMER_COUNT (*(volatile uint16_t *)0x170)
enum { OVERFLOWED = 1, INTERRUPTS = 2, CLEAR = 4, CONTINUOUS = 0x20, FROM_SMCLK = 0x200 };
enum { ENABLED = 8 };
#define OVERFLOW_VECTOR 6

static volatile uint16_t overflows;
static uint16_t saved_status;

/* This adds about 20 cycles to each 65,536. */
__attribute__((interrupt(OVERFLOW_VECTOR))) void selftest_overflow(void) {
    TIMER_CONTROL &= ~OVERFLOWED;
    overflows++;
}

static void mask_interrupts(void) {
    __asm__ volatile("mov r2, %0\n\tdint\n\tnop" : "=r"(saved_status));
}

static void restore_interrupts(void) {
    if (saved_status & ENABLED) {
        __asm__ volatile("nop\n\teint\n\tnop");
    }
}

/* The exception: the program's own interrupts can run here too. */
static uint32_t count(void (*prepare)(void), void (*work)(void)) {
    prepare();
    overflows = 0;
    __asm__ volatile("nop\n\teint\n\tnop");
    TIMER_CONTROL = FROM_SMCLK | CONTINUOUS | CLEAR | INTERRUPTS;
    work();
    TIMER_CONTROL &= ~CONTINUOUS;
    __asm__ volatile("nop\n\tdint\n\tnop");
    return (uint32_t)overflows << 16 | TIMER_COUNT;
}

#elif defined(__arm__)
#define REGISTER(address) (*(volatile uint32_t *)(address))

static uint32_t saved_mask;

static void mask_interrupts(void) {
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(saved_mask));
}

static void restore_interrupts(void) { __asm__ volatile("msr primask, %0" : : "r"(saved_mask)); }

#ifdef __ARM_ARCH_6M__
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)
enum { ON_CORE_CLOCK = 5, REACHED_ZERO = 1 << 16, LARGEST = 0xFFFFFF };

static uint32_t count(void (*prepare)(void), void (*work)(void)) {
    uint32_t control = SYSTICK_CONTROL, reload = SYSTICK_RELOAD;
    prepare();
    SYSTICK_RELOAD = LARGEST;
    SYSTICK_CONTROL = ON_CORE_CLOCK;
    SYSTICK_VALUE = 0;
    work();
    uint32_t cycles = LARGEST - SYSTICK_VALUE, overflowed = SYSTICK_CONTROL & REACHED_ZERO;
    SYSTICK_RELOAD = reload;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = control;
    return overflowed ? TOO_LONG : cycles;
}
#else
#define DEMCR REGISTER(0xE000EDFC)
#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_CYCCNT REGISTER(0xE0001004)
enum { TRCENA = 1 << 24, CYCCNTENA = 1 };

static uint32_t count(void (*prepare)(void), void (*work)(void)) {
    DEMCR |= TRCENA;
    DWT_CTRL |= CYCCNTENA;
    prepare();
    uint32_t start = DWT_CYCCNT;
    work();
    return DWT_CYCCNT - start;
}
#endif

#elif defined(__riscv)
static uint32_t saved_status;

static void mask_interrupts(void) {
    __asm__ volatile("csrrci %0, mstatus, 8" : "=r"(saved_status));
}

static void restore_interrupts(void) {
    __asm__ volatile("csrs mstatus, %0" : : "r"(saved_status & 8));
}

static uint32_t count(void (*prepare)(void), void (*work)(void)) {
    uint32_t start, end;
    prepare();
    /* 0x320 is mcountinhibit, with which Hazard3 stops the counter at reset. */
    __asm__ volatile("csrci 0x320, 1\n\tcsrr %0, mcycle" : "=r"(start) : : "memory");
    work();
    __asm__ volatile("csrr %0, mcycle" : "=r"(end) : : "memory");
    return end - start;
}

#else
#error "the self-test has no cycle counter for this processor"
#endif
