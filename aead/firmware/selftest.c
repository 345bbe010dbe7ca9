/* SPDX-License-Identifier: MIT */
/* Runs a known answer, checks the wiping, and times a scenario, on a real board. */
#include <string.h>

#include "$prefix.h"
#include "counter.h"
#include "stack.h"

#define AD_BYTES $ad_bytes
#define MESSAGE_BYTES $message_bytes
/* What `nothing` took in the simulator. */
#define NOTHING_CYCLES $nothing_cycles
/* The stack that is searched for secrets: more than the library was seen to use. */
#define SEARCHED_BYTES $searched_bytes

#define ALIGNED __attribute__((aligned(8)))
#define NOINLINE __attribute__((noinline))

/* The known answer. Each array ends in a spare byte, since C has no empty ones. */
#define KNOWN_BYTES(array) (sizeof(array) - 1)
static const uint8_t known_key[] ALIGNED = {$known_key};
static const uint8_t known_nonce[] ALIGNED = {$known_nonce};
static const uint8_t known_ad[] ALIGNED = {$known_ad};
static const uint8_t known_message[] = {$known_message};
static const uint8_t known_ciphertext[] = {$known_ciphertext};
static const uint8_t known_tag[] = {$known_tag};

static uint8_t key[PREFIX_KEY_BYTES] ALIGNED, nonce[PREFIX_NONCE_BYTES + 1] ALIGNED;
static uint8_t tag[PREFIX_TAG_BYTES] ALIGNED, ad[AD_BYTES + 1] ALIGNED;
static uint8_t message[MESSAGE_BYTES + sizeof known_message] ALIGNED;

#if $needs_random
/* Not random at all, and only for this test. Its cycles count here, and not in the simulator. */
__attribute__((weak, used)) void RandomBytes(uint8_t *out, size_t length) {
    memset(out, 0x5A, length);
}
#endif

static int decrypt_known(void) {
    return prefix_decrypt(message, KNOWN_BYTES(known_message), tag, known_ad, KNOWN_BYTES(known_ad),
                          known_nonce, known_key);
}

static int gives_known_answer(void) {
    size_t length = KNOWN_BYTES(known_message);
    memcpy(message, known_message, length);
    int wrong = prefix_encrypt(message, length, tag, known_ad, KNOWN_BYTES(known_ad), known_nonce,
                               known_key);
    wrong |= memcmp(message, known_ciphertext, length) | memcmp(tag, known_tag, sizeof tag);
    wrong |= decrypt_known();
    wrong |= memcmp(message, known_message, length);

    memcpy(message, known_ciphertext, length);
    tag[0] ^= 1;
    wrong |= decrypt_known() != -1;
    while (length--) {
        wrong |= message[length];
    }
    return !wrong;
}

/* Volatile, so that the same instructions call the library and `nothing`. */
static int (*volatile sender)(uint8_t *, size_t, uint8_t *, const uint8_t *, size_t,
                              const uint8_t *, const uint8_t *);
static int (*volatile receiver)(uint8_t *, size_t, const uint8_t *, const uint8_t *, size_t,
                                const uint8_t *, const uint8_t *);
static volatile uint8_t first_secret_byte;

static int nothing(void) { return 0; }

static void fill(uint8_t *bytes, size_t length, uint8_t first) {
    while (length--) {
        *bytes++ = first++;
    }
}

static NOINLINE void send(void) { sender(message, MESSAGE_BYTES, tag, ad, AD_BYTES, nonce, key); }

static NOINLINE void receive(void) {
    receiver(message, MESSAGE_BYTES, tag, ad, AD_BYTES, nonce, key);
}

static NOINLINE void prepare_to_send(void) {
    fill(key, sizeof key, first_secret_byte);
    fill(message, MESSAGE_BYTES, first_secret_byte);
    fill(nonce, PREFIX_NONCE_BYTES, 0);
    fill(ad, AD_BYTES, 0);
}

static void prepare_to_receive(void) {
    prepare_to_send();
    send();
}

static volatile uint32_t residue;

/* Paints the free stack, and adds up what one message leaves there. */
static NOINLINE void take_residue(void) {
    /* This ends in the library, which clears the registers that `fill` had secrets in. */
    prepare_to_receive();
    for (volatile uint8_t *end = free_stack_end(), *byte = end - SEARCHED_BYTES; byte != end;) {
        *byte++ = 0xA5;
    }
    receive();
    send();
    residue = 0;
    for (volatile uint8_t *end = free_stack_end(), *byte = end - SEARCHED_BYTES; byte != end;) {
        residue = (residue << 5) + residue + *byte++;
    }
}

/* One call and no local variable, since the library saves its caller's registers on the stack. */
static NOINLINE int wipes_stack(void) {
    static volatile uint32_t earlier;
    for (first_secret_byte = 1; first_secret_byte <= 2; first_secret_byte++) {
        earlier = residue;
        take_residue();
    }
    first_secret_byte = 0;
    return residue == earlier;
}

static NOINLINE uint32_t cycles_of(void (*prepare)(void), void (*work)(void)) {
    void (*volatile empty)(void) = (void (*)(void))nothing;
    uint32_t cycles[2];
    for (volatile uint8_t is_real = 0; is_real < 2; is_real++) {
        sender = is_real ? prefix_encrypt : (__typeof__(&prefix_encrypt))empty;
        receiver = is_real ? prefix_decrypt : (__typeof__(&prefix_decrypt))empty;
        cycles[is_real] = count(prepare, work);
    }
    return cycles[1] == TOO_LONG ? TOO_LONG : cycles[1] - cycles[0] + NOTHING_CYCLES;
}

static void say(void (*put)(char), const char *text) {
    while (*text) {
        put(*text++);
    }
}

static void say_number(void (*put)(char), uint32_t number) {
    if (number == TOO_LONG) {
        say(put, "too long");
        return;
    }
    if (number >= 10) {
        say_number(put, number / 10);
    }
    put((char)('0' + number % 10));
}

/* Gives its report to `put`, and returns 0 if all is well. */
int prefix_selftest(void (*put)(char)) {
    mask_interrupts();
    int is_right = gives_known_answer();
    uint32_t sending = cycles_of(prepare_to_send, send);
    uint32_t receiving = cycles_of(prepare_to_receive, receive);
    int is_wiped = wipes_stack();
    restore_interrupts();

    say(put, is_right ? "vector: ok\n" : "vector: FAILED\n");
    say(put, is_wiped ? "wiping: ok\n" : "wiping: FAILED\n");
    say(put, "measured: encrypt ");
    say_number(put, sending);
    say(put, ", decrypt ");
    say_number(put, receiving);
    say(put, "\n$simulated");
    return is_right && is_wiped ? 0 : -1;
}
