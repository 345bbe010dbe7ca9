#include "state.h"
#define ROL(x, n) ((x) << (n) | (x) >> (32 - (n)))
static void g(uint32_t *w, int a, int b, int c) {
    w[a] += w[b];
    w[c] ^= w[a];
    w[c] = ROL(w[c], 16);
    w[b] += w[c];
    w[a] ^= w[b];
    w[a] = ROL(w[a], 7);
    w[c] += w[a];
    w[b] ^= w[c];
    w[b] = ROL(w[b], 8);
}
void marx_permute(uint32_t *w, int rounds) {
    for (int r = rounds; r > 0; r--) {
        w[0] ^= r << 20;
        for (int i = 0; i < 4; i++)
            g(w, i, 4 + i, 8 + i);
        for (int i = 0; i < 4; i++)
            g(w, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4);
    }
}
