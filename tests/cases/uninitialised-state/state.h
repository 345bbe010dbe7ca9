#ifndef STATE_H
#define STATE_H
#include <stdint.h>
#define KEY_BYTES 16
#define NONCE_BYTES 16
#define TAG_BYTES 16
#ifndef ROUNDS_B
#define ROUNDS_B 6
#endif
#define ROUNDS_A 12
#define RATE 16
typedef union {
    uint32_t w[12];
    uint8_t b[48];
} cipher_state;
void marx_permute(uint32_t *w, int rounds);
#endif
