/* SPDX-License-Identifier: MIT */
OUTPUT_FORMAT("elf32-avr")

/* The interrupt vectors are left empty, so that no function has the address of a null pointer. */
MEMORY {
    flash (rx) : ORIGIN = ${flash_start} + ${vector_bytes}, LENGTH = ${flash_bytes} - ${vector_bytes}
    ram (rw!x) : ORIGIN = ${ram_start}, LENGTH = ${ram_bytes}
}

SECTIONS {
    /* First, because LPM reaches only the lower 64 KB. */
    .progmem : { *(.progmem.gcc*) *(.progmem*) *(.jumptables*) } > flash

    .ctors : ALIGN(2) {
        __init_array_start = .;
        KEEP(*(SORT(.init_array.*) .init_array SORT(.ctors.*) .ctors))
        __init_array_end = .;
    } > flash

    /* The assembler marks code as byte-aligned. */
    .text : ALIGN(2) { *(.trampolines*) *(.lowtext*) *(.text .text.*) } > flash

    /* Only LPM can read flash, so other constants live in RAM. */
    .data : { *(.data .data.* .rodata .rodata.* .gnu.linkonce.[dr].*) } > ram AT > flash
    .bss (NOLOAD) : { *(.bss .bss.* .noinit* COMMON) } > ram
    .heap (NOLOAD) : { PROVIDE(__heap_start = .); } > ram

    /DISCARD/ : { *(.eh_frame* .dtors* .fini_array* .note.*) }
}

/* The compiler refers to this start-up code. The host does its work. */
__do_copy_data = 0;
__do_clear_bss = 0;
__do_global_ctors = 0;
__do_global_dtors = 0;

PROVIDE(__aeadbench_abort = ${host} + 4);
PROVIDE(RandomBytes = ${host} + 8);
PROVIDE(__aeadbench_heap_end = ${host} + 12);
