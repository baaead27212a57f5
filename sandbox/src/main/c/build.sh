#!/bin/sh
# Builds the stub and the shim into the folder $1, unless they are newer than their sources. Maven runs it.
set -eu
out=$1
cd "$(dirname "$0")"
if [ -f "$out/shim.so" ] && [ -z "$(find . -newer "$out/shim.so")" ]; then exit 0; fi
if ! command -v cc >/dev/null; then
    echo "Clock and disk faults need a C compiler named cc. Install gcc or clang." >&2
    exit 1
fi
mkdir -p "$out"
flags="-std=gnu11 -Os -Wall -fPIC -nostdlib -fno-stack-protector -Wl,--build-id=none"
cc $flags -static -ffreestanding -mgeneral-regs-only -fcf-protection=none -fno-asynchronous-unwind-tables \
    -Wl,-T,stub.ld stub.c -o "$out/stub.bin"
cc $flags -shared -s shim-*.c -Wl,--no-as-needed -l:libdl.so.2 -o "$out/shim.so"
