# A 64 KiB ROM that stands in for the BIOS and the boot loader, which would take longer than the
# rest of the boot. Bochs has already put the kernel and the initramfs in memory, so it only has to
# enter protected mode and follow Linux's PVH boot protocol.
#
# `run` defines ENTRY, INITRD, INITRD_SIZE and MEMORY.

        .intel_syntax noprefix
        .set ROM, 0xffff0000
        .set COPY, 0x8000

        .code16
rom:
        .byte 0x66                      # Load all 32 bits of the base.
        lgdt cs:[gdt_pointer - rom]
        mov eax, 1
        mov cr0, eax
        .byte 0x66, 0xea                # A far jump with a 32-bit offset.
        .long ROM + protected - rom
        .word 8

        .code32
protected:
        mov eax, 16
        mov ds, eax
        mov es, eax
        mov ss, eax

        # The kernel writes to start_info, so it gets a copy in RAM.
        mov esi, ROM
        mov edi, COPY
        mov ecx, offset end - rom
        rep movsb
        mov ebx, COPY + start_info - rom
        mov eax, ENTRY
        jmp eax

        .balign 8
gdt:    .quad 0, 0x00cf9b000000ffff, 0x00cf93000000ffff
gdt_pointer:
        .word 23
        .long ROM + gdt - rom

        .balign 8
start_info:                             # struct hvm_start_info
        .long 0x336ec578, 1, 0, 1       # magic, version, flags, modules
        .quad COPY + module - rom, COPY + command_line - rom, 0, COPY + memory_map - rom
        .long 2, 0                      # entries in the memory map
module:
        .quad INITRD, INITRD_SIZE, 0, 0
memory_map:                             # address, size, type (RAM)
        .quad 0, 0x9f000, 1
        .quad 0x100000, MEMORY - 0x100000, 1

command_line:
        # Any way of stopping ends in a triple fault, on which Bochs exits. The console shares an
        # interrupt with standard output and would stall it, so it prints only emergencies.
        .ascii "console=ttyS2,115200 loglevel=1 oops=panic panic=-1 reboot=triple "
        # The clock runs at bochsrc's instructions per second, and needs no calibration.
        .ascii "tsc=reliable tsc_early_khz=100000 lpj=400000 "
        # Leave out what there is no hardware for, and what only costs time.
        .ascii "acpi=off pci=off nolapic idle=halt mitigations=off init_on_alloc=0 rodata=off "
        .ascii "lsm=capability ipv6.disable=1 cryptomgr.notests initcall_blacklist="
        .ascii "trace_eval_init,tracer_init_tracefs,init_kprobe_trace,jent_mod_init,"
        .ascii "load_system_certificate_list,ftrace_check_for_weak_functions,slab_sysfs_init,"
        .ascii "param_sysfs_builtin_init,bpf_tcp_ca_kfunc_init,bpf_dummy_struct_ops_init"
        .byte 0
end:

        .org 0xfff0                     # The reset vector.
        .code16
        jmp rom
        .org 0x10000
