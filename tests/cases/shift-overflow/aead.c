#include "aead.h"
#include "state.h"
#include <string.h>
void Initialize(uint8_t *state, const uint8_t *key, const uint8_t *nonce) {
    cipher_state *s = (cipher_state *)state;
    memcpy(s->b, nonce, 16);
    memcpy(s->b + 16, key, 16);
    memset(s->b + 32, 0, 16);
    marx_permute(s->w, ROUNDS_A);
    for (int i = 0; i < 16; i++)
        s->b[32 + i] ^= key[i];
}
void ProcessAssocData(uint8_t *state, uint8_t *ad, size_t n) {
    cipher_state *s = (cipher_state *)state;
    if (n) {
        size_t j = 0;
        for (size_t i = 0; i < n; i++) {
            s->b[j++] ^= ad[i];
            if (j == RATE) {
                marx_permute(s->w, ROUNDS_B);
                j = 0;
            }
        }
        s->b[j] ^= 1;
        marx_permute(s->w, ROUNDS_B);
    }
    s->b[47] ^= 0x80;
}
void ProcessPlaintext(uint8_t *state, uint8_t *m, size_t n) {
    cipher_state *s = (cipher_state *)state;
    size_t j = 0;
    for (size_t i = 0; i < n; i++) {
        m[i] = s->b[j++] ^= m[i];
        if (j == RATE) {
            marx_permute(s->w, ROUNDS_B);
            j = 0;
        }
    }
    s->b[j] ^= 1;
}
void ProcessCiphertext(uint8_t *state, uint8_t *m, size_t n) {
    cipher_state *s = (cipher_state *)state;
    size_t j = 0;
    for (size_t i = 0; i < n; i++) {
        uint8_t c = m[i];
        m[i] ^= s->b[j];
        s->b[j++] = c;
        if (j == RATE) {
            marx_permute(s->w, ROUNDS_B);
            j = 0;
        }
    }
    s->b[j] ^= 1;
}
void Finalize(uint8_t *state, uint8_t *key) {
    cipher_state *s = (cipher_state *)state;
    for (int i = 0; i < 16; i++)
        s->b[16 + i] ^= key[i];
    marx_permute(s->w, ROUNDS_A);
    for (int i = 0; i < 16; i++)
        s->b[32 + i] ^= key[i];
}
void GenerateTag(uint8_t *state, uint8_t *tag) { memcpy(tag, state + 32, 16); }
int VerifyTag(uint8_t *state, uint8_t *tag) { return memcmp(state + 32, tag, 16) == 0; }
