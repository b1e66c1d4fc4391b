/* A guest's memory, given ROM and RAM. The stack comes first, so that its overflow faults. Instructions are
 * skipped only in the product's part of the code, which comes last. */
ENTRY(board_start)

SECTIONS
{
    .text ROM : {
        KEEP(*(.start))
        *harness-*.o(.text .text.*)
        product_start = .;
        *(.text .text.*)
        product_end = .;
        LONG(0xffffffff) /* not an instruction */
        *(.rodata .rodata.* .srodata .srodata.*)
        /* What stands for the firmware lies apart. A device's own is not executable before the verdict, so a
         * stray jump of up to 2 KiB, from a RISC-V call that has lost its first half, must not reach it. */
        FILL(0xffffffff)
        . = ALIGN(4) + 0x1000;
        *(.firmware)
    }
    stack_top = RAM + 0x20000;
    .bss stack_top (NOLOAD) : { *(.bss .bss.* .sbss .sbss.*) }
    exchange = stack_top + 0x100;
    /DISCARD/ : { *(.ARM.exidx*) *(.eh_frame) }
}
