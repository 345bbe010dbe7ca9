
#include <stddef.h>
#include <stdint.h>

static void mix(uint8_t *s) {
    for (uint8_t i = 0; i < 48; i++) {
        uint8_t x = s[i & 15] + (s[(i + 15) & 15] ^ i);
        s[i & 15] = (uint8_t)(x << 3 | x >> 5) ^ s[(i + 5) & 15];
    }
}

static void duplex(uint8_t *s, uint8_t *d, size_t n, uint8_t mode) {
    for (size_t i = 0; i < n; i++) {
        uint8_t in = d[i];
        if (mode)
            d[i] = in ^ s[i & 3];
        s[i & 3] ^= mode == 2 ? d[i] : in;
        if ((i & 3) == 3)
            mix(s);
    }
    s[n & 3] ^= 0x80;
    s[15] ^= mode ? 2 : 1;
    mix(s);
    if (mode)
        s[3] ^= (uint8_t)((unsigned)n * 256u / 256u >> 8) ^ (uint8_t)(n >> 8);
}

void Initialize(uint8_t *s, const uint8_t *key, const uint8_t *nonce) {
    for (uint8_t i = 0; i < 16; i++)
        s[i] = key[i];
    for (uint8_t i = 0; i < 12; i++)
        s[i] ^= nonce[i];
    mix(s);
    /* after start */
}

void ProcessAssocData(uint8_t *s, uint8_t *d, size_t n) { duplex(s, d, n, 0); }
void ProcessPlaintext(uint8_t *s, uint8_t *d, size_t n) { duplex(s, d, n, 1); }
void ProcessCiphertext(uint8_t *s, uint8_t *d, size_t n) { duplex(s, d, n, 2); }

void Finalize(uint8_t *s, uint8_t *key) {
    for (uint8_t i = 0; i < 16; i++)
        s[i] ^= key[i];
    mix(s);
}

void GenerateTag(uint8_t *s, uint8_t *tag) {
    for (uint8_t i = 0; i < 8; i++)
        tag[i] = s[8 + i];
}

int VerifyTag(uint8_t *s, uint8_t *tag) {
    uint16_t differs = 0;
    for (uint8_t i = 0; i < 8; i++)
        differs |= tag[i] ^ s[8 + i];
    return (uint16_t)(differs - 1) >> 15;
}
