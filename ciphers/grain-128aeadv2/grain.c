/* SPDX-License-Identifier: MIT */
/* Grain-128AEADv2. No tap lies above bit 96, so up to 32 steps are independent of each other. */
#include "grain.h"
#include "../common/planes.h"
#include <string.h>

#define TAG_BYTES 8

#if WORD_BITS == 8
typedef uint16_t word_pair;
#elif WORD_BITS == 16
typedef uint32_t word_pair;
#else
typedef uint64_t word_pair;
#endif

AEAD_INLINE void put32(word *words, uint32_t bits) {
    for (uint8_t i = 0; i < GRAIN_WORDS(32); i++, bits = bits >> (WORD_BITS - 1) >> 1) {
        words[i] = (word)bits;
    }
}

AEAD_INLINE uint32_t get32(const word *words) {
#if WORD_BITS == 8
    return join_halves(words[0] | (unsigned)words[1] << 8, words[2] | (unsigned)words[3] << 8);
#elif WORD_BITS == 16
    return join_halves(words[0], words[1]);
#else
    return words[0];
#endif
}

#ifdef GRAIN_ASSEMBLY
uint32_t grain_clock32(grain_state *grain, word feedback);
void grain_authenticate(grain_state *grain, uint8_t byte, uint8_t entering);
#else
/* The word that starts at a given bit of a register. */
AEAD_INLINE word tap(const word *words, unsigned bit) {
    unsigned shift = bit % WORD_BITS;
    words += bit / WORD_BITS;
    if (!shift) {
        return words[0];
    }
#if WORD_BITS == 8
    /* One shift of both bytes: avr-gcc would widen each of them to shift it. */
    word_pair pair;
    memcpy(&pair, words, sizeof pair);
    return (word)(shift <= 4 ? pair >> shift : (word_pair)(pair << (8 - shift)) >> 8);
#else
    return word_across(words[0], words[1], shift);
#endif
}

#define S(bit) tap(words + GRAIN_LINEAR, bit)
#define B(bit) tap(words + GRAIN_NONLINEAR, bit)

/* A word's worth of steps. `feedback` is all ones to feed their outputs back, else 0. */
OUT_OF_LINE void clock_word(word *words, word feedback) {
    word y = S(93) ^ B(2) ^ B(15) ^ B(36) ^ B(45) ^ B(64) ^ B(73) ^ B(89);
    y ^= (S(13) & S(20)) ^ (S(60) & S(79));
    y ^= (B(12) & (S(8) ^ (B(95) & S(94)))) ^ (B(95) & S(42));
    words[GRAIN_OUTPUT] = y;

    word shared = S(0) ^ (y & feedback);
    words[GRAIN_LINEAR + GRAIN_WORDS(128)] = shared ^ S(7) ^ S(38) ^ S(70) ^ S(81) ^ S(96);

    word g = shared ^ B(0) ^ B(26) ^ B(56) ^ B(91) ^ B(96);
    g ^= (B(3) & B(67)) ^ (B(11) & B(13)) ^ (B(17) & B(18)) ^ (B(27) & B(59));
    g ^= (B(40) & B(48)) ^ (B(61) & B(65)) ^ (B(68) & B(84));
    g ^= (B(22) & B(24) & B(25)) ^ (B(70) & B(78) & B(82)) ^ (B(88) & B(92) & B(93) & B(95));
    words[GRAIN_NONLINEAR + GRAIN_WORDS(128)] = g;
}

/* Takes 32 steps and returns their outputs. */
static uint32_t grain_clock32(grain_state *grain, word feedback) {
    word *words = grain->generator;
    for (uint8_t i = 0; i < GRAIN_WORDS(32); i++) {
        clock_word(words + i, feedback);
    }
    for (uint8_t left = GRAIN_WORDS(128); left; left--, words++) {
        words[GRAIN_LINEAR] = words[GRAIN_LINEAR + GRAIN_WORDS(32)];
        words[GRAIN_NONLINEAR] = words[GRAIN_NONLINEAR + GRAIN_WORDS(32)];
    }
    return get32(grain->generator + GRAIN_OUTPUT);
}

/* Adds the window to the accumulator for each set bit of the byte, and moves 8 new bits into it. */
static void grain_authenticate(grain_state *grain, uint8_t byte, uint8_t entering) {
    /* Volatile, or a compiler turns the masks back into branches. */
    volatile uint8_t opaque_one = 1;
    uint8_t one = opaque_one;
#define MASK(bit)                                                                                  \
    const word mask##bit = (word) - (word)(byte & one);                                            \
    byte >>= 1
    MASK(0);
    MASK(1);
    MASK(2);
    MASK(3);
    MASK(4);
    MASK(5);
    MASK(6);
    MASK(7);

    grain->window[GRAIN_WORDS(64)] = entering;
    for (uint8_t i = 0; i < GRAIN_WORDS(64); i++) {
        word_pair pair = (word_pair)grain->window[i + 1] << WORD_BITS | grain->window[i];
        word sum = grain->accumulator[i];
#define ADD(bit)                                                                                   \
    sum ^= (word)pair & mask##bit;                                                                 \
    pair >>= 1
        ADD(0);
        ADD(1);
        ADD(2);
        ADD(3);
        ADD(4);
        ADD(5);
        ADD(6);
        ADD(7);
        grain->accumulator[i] = sum;
        grain->window[i] = (word)pair;
    }
}
#endif

/* Takes 16 steps. Returns their even outputs, and leaves the odd ones in `for_window`. */
AEAD_INLINE uint8_t next_outputs(grain_state *grain, uint8_t *for_window) {
    uint8_t keystream = grain->spare_keystream, entering = grain->spare_window;
    if (!grain->has_spare) {
        uint32_t output = grain_clock32(grain, 0);
        unsigned even = low_half(output), odd = high_half(output);
        exchange_bits(&even, &odd, 8, 0xFF);
        exchange_bits(&even, &odd, 4, EVERY_BYTE(0x0F));
        exchange_bits(&even, &odd, 2, EVERY_BYTE(0x33));
        exchange_bits(&even, &odd, 1, EVERY_BYTE(0x55));
        keystream = (uint8_t)even;
        entering = (uint8_t)odd;
        grain->spare_keystream = (uint8_t)(even >> 8);
        grain->spare_window = (uint8_t)(odd >> 8);
    }
    grain->has_spare ^= 1;
    *for_window = entering;
    return keystream;
}

/* Authenticates input ^ (keystream & decrypting), and returns input ^ keystream. */
static uint8_t process_byte(grain_state *grain, uint8_t input, uint8_t decrypting) {
    uint8_t entering;
    const uint8_t keystream = next_outputs(grain, &entering);
    grain_authenticate(grain, input ^ (keystream & decrypting), entering);
    return input ^ keystream;
}

static void add32(word *words, const uint8_t *bytes) {
    put32(words, get32(words) ^ aead_load32_le(bytes));
}

void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    grain_state *grain = (grain_state *)state;
    word *s = grain->generator + GRAIN_LINEAR, *b = grain->generator + GRAIN_NONLINEAR;
    *grain = (grain_state){.has_spare = 0};
    for (uint8_t i = 0; i < 4; i++) {
        add32(b + i * GRAIN_WORDS(32), key + 4 * i);
    }
    for (uint8_t i = 0; i < 3; i++) {
        add32(s + i * GRAIN_WORDS(32), nonce + 4 * i);
    }
    put32(s + GRAIN_WORDS(96), 0x7FFFFFFF);

    for (uint8_t i = 0; i < 320 / 32; i++) {
        grain_clock32(grain, (word)-1);
    }
    for (uint8_t i = 0; i < 2; i++) {
        grain_clock32(grain, (word)-1);
        add32(s + GRAIN_WORDS(96), key + 8 + 4 * i);
        add32(b + GRAIN_WORDS(96), key + 4 * i);
    }
    for (uint8_t i = 0; i < 4; i++) {
        word *target = i < 2 ? grain->accumulator : grain->window;
        put32(target + i % 2 * GRAIN_WORDS(32), grain_clock32(grain, 0));
    }
}

/* The length in DER: one byte below 128, else the number of bytes and then those, big-endian. */
static void process_length(grain_state *grain, size_t length) {
    uint8_t bytes[sizeof length], count = 0;
    size_t rest = length;
    do {
        bytes[count++] = (uint8_t)rest;
    } while (rest >>= 8);
    if (length >= 0x80) {
        process_byte(grain, 0x80 + count, 0);
    }
    while (count--) {
        process_byte(grain, bytes[count], 0);
    }
}

void ProcessAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    process_length((grain_state *)state, assocDataLen);
    while (assocDataLen--) {
        process_byte((grain_state *)state, *assocData++, 0);
    }
}

void ProcessPlaintext(uint8_t *state, uint8_t *message, size_t messageLen) {
    for (; messageLen; messageLen--, message++) {
        *message = process_byte((grain_state *)state, *message, 0);
    }
}

void ProcessCiphertext(uint8_t *state, uint8_t *message, size_t messageLen) {
    for (; messageLen; messageLen--, message++) {
        *message = process_byte((grain_state *)state, *message, 0xFF);
    }
}

/* The padding, a single 1 bit. */
void Finalize(uint8_t *state, uint8_t *key) {
    grain_state *grain = (grain_state *)state;
    (void)key;
    for (uint8_t i = 0; i < GRAIN_WORDS(64); i++) {
        grain->accumulator[i] ^= grain->window[i];
    }
}

void GenerateTag(uint8_t *state, uint8_t *tag) {
    const word *accumulator = ((grain_state *)state)->accumulator;
    aead_store32_le(tag, get32(accumulator));
    aead_store32_le(tag + 4, get32(accumulator + GRAIN_WORDS(32)));
}

int VerifyTag(uint8_t *state, uint8_t *tag) {
    uint8_t expected[TAG_BYTES];
    GenerateTag(state, expected);
    return aead_equal(expected, tag, TAG_BYTES);
}

/* Without a tag: the generator takes the same steps, and nothing is added to the accumulator. */
static uint8_t next_keystream(uint8_t *state) {
    uint8_t unused;
    return next_outputs((grain_state *)state, &unused);
}

/* The keystream starts after the steps for the associated data and for its length in DER. */
void SkipAssocData(uint8_t *state, uint8_t *assocData, size_t assocDataLen) {
    (void)assocData;
    next_keystream(state);
    for (size_t rest = assocDataLen < 0x80 ? 0 : assocDataLen; rest; rest >>= 8) {
        next_keystream(state);
    }
    while (assocDataLen--) {
        next_keystream(state);
    }
}

void AddKeystream(uint8_t *state, uint8_t *message, size_t messageLen) {
    while (messageLen--) {
        *message++ ^= next_keystream(state);
    }
}
