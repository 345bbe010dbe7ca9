/*
 * @NAME@. This builds, and is refused until it changes the state.
 *
 * An int has 16 bits on AVR and MSP430. aead.h has helpers for tables in flash.
 */
#include "aead.h"

/* The state is 8-aligned. All the processors are little-endian. */
void permute(uint32_t state[12], unsigned rounds) {
    (void)state;
    (void)rounds;
}
