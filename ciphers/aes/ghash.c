/* SPDX-License-Identifier: MIT */
#include "ghash.h"

#include <string.h>

enum { ENTRIES = 1 << GHASH_WINDOW };

AEAD_INLINE word swap_bytes(word value) {
#if WORD_BITS == 8
    return value;
#elif WORD_BITS == 16
    return (word)(value << 8 | value >> 8);
#else
    return aead_swap32(value);
#endif
}

static void add_bytes(ghash_element *element, const uint8_t *bytes, uint8_t length) {
    word *sum = element->words;
    for (; length >= WORD_BYTES; length -= WORD_BYTES, bytes += WORD_BYTES) {
        *sum++ ^= swap_bytes(word_load_le(bytes));
    }
    for (uint8_t i = 0; i < length; i++) {
        *sum ^= (word)((word)bytes[i] << (WORD_BITS - 8 - 8 * i));
    }
}

/* Written out, since this is where the time goes and few option sets would unroll it. */
AEAD_INLINE void add_four_words(word *sum, const word *term) {
    sum[0] ^= term[0];
    sum[1] ^= term[1];
    sum[2] ^= term[2];
    sum[3] ^= term[3];
}

AEAD_INLINE void add(word *sum, const word *term) {
    add_four_words(sum, term);
#if WORD_BITS <= 16
    add_four_words(sum + 4, term + 4);
#endif
#if WORD_BITS == 8
    add_four_words(sum + 8, term + 8);
    add_four_words(sum + 12, term + 12);
#endif
}

/* Multiplies a polynomial of `count` words by x^bits. */
AEAD_INLINE void shift_right(word *words, uint8_t count, unsigned bits) {
    word previous = 0;
    UNROLL_ON_WIDE_CORE
    for (; count; count--) {
        const word current = *words;
        *words++ = word_across(current, previous, bits);
        previous = current;
    }
}

/* sum *= key. Each pass takes the same few bits from every word, so that it needs one shift. */
static void multiply(ghash_state *ghash) {
    word product[2 * GHASH_WORDS] = {0};
    word *multiplier = ghash->sum.words;
    for (uint8_t passes = WORD_BITS / GHASH_WINDOW;;) {
        UNROLL_ON_WIDE_CORE
        for (uint8_t i = 0; i < GHASH_WORDS; i++) {
            const word bits = multiplier[i];
            multiplier[i] = bits >> GHASH_WINDOW;
            add(product + i, ghash->multiples[bits % ENTRIES].words);
        }
        if (--passes == 0) {
            break;
        }
        shift_right(product, 2 * GHASH_WORDS, GHASH_WINDOW);
    }
    UNROLL_ON_WIDE_CORE
    for (int8_t i = GHASH_WORDS - 1; i >= 0; i--) {
        ghash_fold(product + i, product[GHASH_WORDS + i]);
    }
    memcpy(multiplier, product, GHASH_BYTES);
}

void ghash_start(ghash_state *ghash, const uint8_t *key) {
    ghash_element *multiples = ghash->multiples;
    memset(ghash, 0, sizeof *ghash);

    /* An index is a polynomial in the same bit order: its top bit is 1, the next x, and so on. */
    add_bytes(&multiples[ENTRIES / 2], key, GHASH_BYTES);
    for (uint8_t i = ENTRIES / 4; i; i /= 2) {
        word *words = multiples[i].words;
        multiples[i] = multiples[2 * i];
        /* Volatile, or a compiler sees that this is one bit and branches on it. */
        volatile word overflow = (word)(words[GHASH_WORDS - 1] << (WORD_BITS - 1));
        shift_right(words, GHASH_WORDS, 1);
        ghash_fold(words, overflow);
    }
    for (uint8_t power = 2; power < ENTRIES; power *= 2) {
        for (uint8_t i = 1; i < power; i++) {
            for (uint8_t j = 0; j < GHASH_WORDS; j++) {
                multiples[power + i].words[j] = multiples[power].words[j] ^ multiples[i].words[j];
            }
        }
    }
}

void ghash_update(ghash_state *ghash, const uint8_t *data, size_t length) {
    while (length) {
        const uint8_t taken = length < GHASH_BYTES ? (uint8_t)length : GHASH_BYTES;
        add_bytes(&ghash->sum, data, taken);
        multiply(ghash);
        data += taken;
        length -= taken;
    }
}

void ghash_result(const ghash_state *ghash, uint8_t *digest) {
    for (uint8_t i = 0; i < GHASH_WORDS; i++) {
        word_store_le(digest + WORD_BYTES * i, swap_bytes(ghash->sum.words[i]));
    }
}
