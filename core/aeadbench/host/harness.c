/* SPDX-License-Identifier: GPL-3.0-or-later */
/*
 * Carries out operations for device.py, each in a process of its own, which stands for a reset.
 * Every buffer is an allocation of its exact size, so that AddressSanitizer sees an overrun.
 *
 * Request, in 64-bit words:  the byte that fills the stack and the heap, buffers {size, offset,
 * bytes}...  calls {function, arguments {is a buffer, value}...}...  Reply: the calls that
 * returned; if all did, their results and the buffers.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ITEMS = 16, ARGUMENTS = 10 };

/* On a 64-bit host each integer or pointer argument takes one word, and extra ones are ignored. */
typedef uint64_t word;
typedef int (*function)(word, word, word, word, word, word, word, word, word, word);
extern const function aeadbench_functions[];

static FILE *requests, *replies;
static uint8_t filling;
static int is_in_call;

static struct {
    word size, offset;
    uint8_t *block;
} buffers[MAX_ITEMS];

static struct {
    word function, arguments[ARGUMENTS];
} calls[MAX_ITEMS];

__attribute__((weak)) void RandomBytes(uint8_t *out, size_t length) {
    while (length--) {
        *out++ = (uint8_t)(rand() >> 8);
    }
}

static void receive(void *out, size_t size) {
    if (fread(out, 1, size, requests) != size) {
        _exit(0);
    }
}

static word receive_word(void) {
    word value;
    receive(&value, sizeof value);
    return value;
}

static uint8_t *start_of(word buffer) { return buffers[buffer].block + buffers[buffer].offset; }

static word receive_buffers(void) {
    word count = receive_word();
    for (word i = 0; i < count; i++) {
        buffers[i].size = receive_word();
        buffers[i].offset = receive_word();
        buffers[i].block = malloc(buffers[i].offset + buffers[i].size);
        receive(start_of(i), buffers[i].size);
    }
    return count;
}

static word receive_calls(void) {
    word count = receive_word();
    for (word i = 0; i < count; i++) {
        calls[i].function = receive_word();
        for (word j = 0, arguments = receive_word(); j < arguments; j++) {
            word is_buffer = receive_word(), value = receive_word();
            calls[i].arguments[j] = is_buffer ? (uintptr_t)start_of(value) : value;
        }
    }
    return count;
}

/* Natively, memory that was never written would hold the same bytes in every run. */
__attribute__((noinline, no_sanitize_address)) static void fill_stack(void) {
    uint8_t below[1 << 16];
    memset(below, filling, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

/* AddressSanitizer calls this. Its calloc clears small blocks afterwards, but not large ones. */
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    if (is_in_call && size <= 4096) {
        memset((void *)block, filling, size);
    }
}

static void carry_out(word buffer_count, word call_count, volatile word *returned) {
    int64_t results[MAX_ITEMS];
    for (word i = 0; i < call_count; i++) {
        const word *a = calls[i].arguments;
        is_in_call = 1;
        fill_stack();
        results[i] = aeadbench_functions[calls[i].function](a[0], a[1], a[2], a[3], a[4], a[5],
                                                            a[6], a[7], a[8], a[9]);
        is_in_call = 0;
        ++*returned;
    }
    fwrite(&call_count, sizeof call_count, 1, replies);
    fwrite(results, sizeof *results, call_count, replies);
    for (word i = 0; i < buffer_count; i++) {
        fwrite(start_of(i), 1, buffers[i].size, replies);
    }
    fflush(replies);
}

/* Arguments: the descriptors of requests and replies, and the seconds allowed for an operation. */
int main(int argc, char **argv) {
    word *returned =
        mmap(NULL, sizeof(word), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (argc != 4 || returned == MAP_FAILED) {
        return 2;
    }
    requests = fdopen(atoi(argv[1]), "rb");
    replies = fdopen(atoi(argv[2]), "wb");
    for (;;) {
        filling = (uint8_t)receive_word();
        word buffer_count = receive_buffers(), call_count = receive_calls();
        *returned = 0;
        pid_t child = fork();
        if (child == 0) {
            alarm((unsigned)atoi(argv[3]));
            carry_out(buffer_count, call_count, returned);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        if (*returned < call_count) {
            word failure[] = {*returned, WIFSIGNALED(status) ? (word)WTERMSIG(status) : 0};
            fwrite(failure, sizeof failure, 1, replies);
            fflush(replies);
        }
        while (buffer_count--) {
            free(buffers[buffer_count].block);
        }
    }
}
