/* SPDX-License-Identifier: MIT */
#ifndef GIFT_SBOX_H
#define GIFT_SBOX_H

/* The S-box, but for its final swap of S0 and S3: callers do that by renaming. */
#define GIFT_SBOX(s0, s1, s2, s3)                                                                  \
    do {                                                                                           \
        s1 ^= s0 & s2;                                                                             \
        s0 ^= s1 & s3;                                                                             \
        s2 ^= s0 | s1;                                                                             \
        s3 ^= s2;                                                                                  \
        s1 ^= s3;                                                                                  \
        s3 = ~s3;                                                                                  \
        s2 ^= s0 & s1;                                                                             \
    } while (0)

#endif
