/* The stub is one flat piece of code, its header first. */
OUTPUT_FORMAT(binary)
SECTIONS {
    .text 0 : { *(.header) *(.text*) *(.rodata*) }
    /DISCARD/ : { *(*) }
}
