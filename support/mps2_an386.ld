/* The memory of QEMU's mps2-an386: 4 MiB that stand in for flash, and 16 MiB split in two. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw)   : ORIGIN = 0x21000000, LENGTH = 8M
    KEYS (rw)  : ORIGIN = 0x21800000, LENGTH = 8M
}

ENTRY(board_reset)

SECTIONS
{
    .text : {
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        KEEP(*(.handlers))
        *(.text .text.* .rodata .rodata.*)
    } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(8) {
        board_data = .;
        *(.data .data.*)
        board_data_end = .;
    } > RAM AT > FLASH
    board_data_image = LOADADDR(.data);
    .bss (NOLOAD) : {
        board_bss = .;
        *(SORT_BY_ALIGNMENT(.bss*)) *(COMMON)
        board_bss_end = .;
    } > RAM AT > RAM /* or QEMU would zero as much flash, whose end wraps round to the code */
    end = ALIGN(8); /* where newlib's heap starts, below the stack */
    .keys (NOLOAD) : { *(.keys) } > KEYS
    board_keys = ORIGIN(KEYS);
}
