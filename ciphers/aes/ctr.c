/* SPDX-License-Identifier: MIT */
#include "ctr.h"

#include "../common/rate.h"

void aes_ctr(const aes_key *key, const aes_block *first, uint8_t skip, uint8_t *data,
             size_t length) {
    uint32_t counter = aead_swap32(first->columns[3]) + skip;
#ifdef AES_CONSTANT_TIME
    while (length > AES_BLOCK_BYTES) {
        aes_block pair[2] = {*first, *first};
        const size_t taken = length < sizeof pair ? length : sizeof pair;
        pair[0].columns[3] = aead_swap32(counter++);
        pair[1].columns[3] = aead_swap32(counter++);
        aes_encrypt_pair(key, &pair[0], &pair[1]);
        rate_encrypt((uint32_t *)pair, data, taken);
        data += taken;
        length -= taken;
    }
#endif
    while (length) {
        const size_t taken = length < AES_BLOCK_BYTES ? length : AES_BLOCK_BYTES;
        aes_block keystream = *first;
        keystream.columns[3] = aead_swap32(counter++);
        aes_encrypt(key, &keystream);
        rate_encrypt(keystream.columns, data, taken);
        data += taken;
        length -= taken;
    }
}
