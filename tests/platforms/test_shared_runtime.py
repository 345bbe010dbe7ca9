# SPDX-License-Identifier: GPL-3.0-or-later
"""aead/runtime on each platform: the heap, stdio, ways of giving up, and C++."""

import ctypes

import pytest

from aeadbench.errors import BuildFailure, Status
from aeadbench.model.operation import Buffer, Call, Operation
from support import PLATFORMS, load_snippet

pytestmark = pytest.mark.parametrize(
    ("platform", "toolchain"),
    [*((name, None) for name in (*PLATFORMS, "rv32", "cortex-m0plus")), ("cortex-m3", "clang")],
)
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdio", "stdlib", "string"))


@pytest.fixture
def run(platform, toolchain):
    """Builds a text and calls its `f` with a buffer. No builtin may stand in for the runtime."""

    def run(text, name="snippet.c", flags=("-O1", "-fno-builtin")):
        source = HEADERS + text if name.endswith(".c") else text
        target = load_snippet(platform, source, ["f"], name=name, flags=flags, toolchain=toolchain)
        call = Call("f", "f", ("out",), writes=("out",))
        return target.run(Operation("total", (Buffer("out", 400),), (call,))), target.image

    return run


def test_blocks_keep_their_bytes_through_random_allocation(run):
    outcome, _ = run("""
        int f(void) {
            unsigned char *blocks[12] = {0}, sizes[12] = {0};
            uint16_t x = 1;
            for (int round = 0; round < 400; round++) {
                x = x * 25173u + 13849u;
                unsigned slot = (x >> 8) % 12, size = (x >> 2) % 61, kept = 0;
                if (x & 0x80) {
                    blocks[slot] = realloc(blocks[slot], size);
                    kept = size < sizes[slot] ? size : sizes[slot];
                } else {
                    free(blocks[slot]);
                    blocks[slot] = calloc(size, 1);
                    for (unsigned i = 0; i < size; i++) if (blocks[slot][i]) return 1;
                }
                if ((uintptr_t)blocks[slot] % __alignof__(long long)) return 2;
                memset(blocks[slot] + kept, slot + 1, size - kept);
                sizes[slot] = size;
                for (slot = 0; slot < 12; slot++)
                    for (unsigned i = 0; i < sizes[slot]; i++)
                        if (blocks[slot][i] != slot + 1) return 3;
            }
            return 0;
        }""")
    assert outcome.result == 0
    assert outcome.heap < 2 * 12 * (60 + 8)


def test_peak_heap_is_the_most_that_was_held_at_once(run, platform):
    outcome, _ = run("""
        void f(void) {
            for (int i = 0; i < 20; i++) {
                void *a = malloc(96), *b = malloc(208);
                free(a), free(b), free(malloc(280));
            }
        }""")
    header = {"cortex-m0plus": 8, "cortex-m3": 8, "rv32": 16}.get(platform, 2)
    # The first block may start after padding.
    assert 0 <= outcome.heap - (96 + 208 + 2 * header) < header


def test_an_impossible_size_gives_null(run):
    outcome, _ = run("""
        volatile size_t most = -1;
        int f(void) { return !malloc(most) && !calloc(most / 2 + 2, 2); }""")
    assert outcome.result == 1


def test_a_heap_that_outgrows_ram_does_not_fit(run):
    with pytest.raises(BuildFailure, match="heap ran into the stack") as failure:
        run("void f(void) { while (malloc(500)) {} }")
    assert failure.value.status is Status.DOES_NOT_FIT


@pytest.mark.parametrize("flags", [("-O2",), ("-O1", "-fno-builtin")])
def test_printing_is_silent_and_takes_no_ram(run, flags, capfd):
    text = """
        int f(char *text) {
            text[0] = 0;
            printf(text, 1.5, 2), fprintf(stderr, text, 3), puts(text), fputs(text, stdout);
            fwrite(text, 1, 1, stderr), fflush(stdout), perror(text), putc('b', stdout);
            return putchar('a') == 'a' && getchar() == EOF && !fopen(text, text);
        }"""
    outcome, image = run(text, flags=flags)
    assert (outcome.result, image.statics) == (1, b"")
    assert sum(len(segment.content) for segment in image.flash) < 400
    assert capfd.readouterr() == ("", "")


FORMATS = [
    ("%d|%i|%u|%5d|%-5d|%05d|%+d|% d", (-12, 0, 40000, 42, 42, -42, 7, 7)),
    ("%x|%02X|%#x|%#x|%#o|%.3d|%.0d|%8.3x", (255, 10, 255, 0, 8, 5, 0, 17)),
    ("%c%%|%s|%6s|%-6s|%.2s|%*d|%.*s", (65, "ab", "cd", "ef", "ghi", -4, 1, 1, "jk")),
    ("%hhu|%hhd|%hd|%zu", (257, 255, -3, 9)),
]


def test_sprintf_formats_as_the_hosts_library_does(run):
    libc, expected, body = ctypes.CDLL(None), b"", ""
    for form, values in FORMATS:
        text = ctypes.create_string_buffer(100)
        passed = (v.encode() if isinstance(v, str) else ctypes.c_long(v) for v in values)
        libc.sprintf(text, form.encode(), *passed)
        expected += text.value
        written = (f'"{v}"' if isinstance(v, str) else f"(int){v}" for v in values)
        body += f'out += sprintf(out, "{form}", {", ".join(written)});'
    body += 'out += sprintf(out, "%ld|%llx", -70000L, 0x123456789abcdef0ULL);'
    outcome, _ = run(f'int f(char *out) {{ {body} return snprintf(out, 4, "%d", 12345); }}')
    assert outcome.buffers["out"].split(b"\0")[0] == expected + b"-70000|123456789abcdef0" + b"123"
    assert outcome.result == 5


@pytest.mark.parametrize(
    "statement",
    ["abort();", "exit(0);", "assert(p[1]);", "p = malloc(1); free(p); free(p); *p = 0;"],
)
def test_giving_up_is_a_fault_that_names_the_line(run, statement):
    with pytest.raises(BuildFailure, match=r"abort.*snippet\.c:7") as failure:
        run(
            f"void f(char *p) {{ memset(p, 0, 2); p[2] = 1; puts(p);\nassert(p[2]);\n{statement} }}"
        )
    assert failure.value.status is Status.FAULT


def test_freestanding_cxx_runs(run):
    headers = "cassert climits cinttypes cstdarg cstddef cstdint cstdio cstdlib cstring new"
    text = "".join(f"#include <{name}>\n" for name in headers.split())
    text += """
        volatile int seven = 7;
        struct Shape { virtual int size() = 0; virtual ~Shape() {} };
        struct Square : Shape {
            int side;
            Square() : side(seven) {}
            int size() { return side * side; }
        };
        Square global;
        static int count() { static Square once; return once.side++; }
        extern "C" int f(void *out) {
            Shape *volatile made = new Square, *placed = new (out) Square;
            std::uint8_t *volatile bytes = new (std::nothrow) std::uint8_t[UINT8_MAX];
            std::memset(bytes, CHAR_BIT, UINT32_C(9));
            int sum = made->size() + placed->size() + global.size() + bytes[8] + count() + count();
            delete made;
            delete[] bytes;
            return sum;
        }"""
    outcome, _ = run(text, "snippet.cpp", ("-O1", "-fthreadsafe-statics"))
    assert outcome.result == 3 * 49 + 8 + 7 + 8


def test_a_cipher_may_bring_its_own_versions(run):
    outcome, _ = run("""
        int puts(const char *text) { return *text; }
        int f(void) { return printf("x") + puts("A"); }""")
    assert outcome.result == ord("A")
