# SPDX-License-Identifier: GPL-3.0-or-later
"""Unicorn as a second Cortex-M, with the core and the memory map of one of our machines."""

import unicorn
from unicorn import arm_const

MODELS = {
    "cortex-m0plus": arm_const.UC_CPU_ARM_CORTEX_M0,
    "cortex-m3": arm_const.UC_CPU_ARM_CORTEX_M3,
    "cortex-m4": arm_const.UC_CPU_ARM_CORTEX_M4,
}
XPSR = 16
VMOV = bytes.fromhex("b0ee400a")
# Unicorn also keeps the FPU's exception flags, which we do not.
FPSCR_CONDITION = 0xF000_0000


class Emulator:
    def __init__(self, machine):
        self.machine, self.memory = machine, machine.platform.memory
        self.uc = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        self.uc.ctl_set_cpu_model(MODELS[machine.platform.core.name])
        # Wherever a branch can reach.
        self.uc.mem_map(0, self.memory.flash_start + (32 << 20))
        self.uc.mem_map(self.memory.ram_start, self.memory.ram_bytes)
        has_fpu = "fpscr" in machine.register_names
        if has_fpu:
            # The first use of the FPU resets FPSCR.
            self.uc.mem_write(0, VMOV)
            self.uc.emu_start(1, len(VMOV))
        self._reset = self.uc.context_save()
        names = [name.upper().replace("XPSR", "APSR") for name in machine.register_names]
        self._registers = [getattr(arm_const, f"UC_ARM_REG_{name}") for name in names]
        self._flags = arm_const.UC_ARM_REG_APSR_NZCVQG if has_fpu else arm_const.UC_ARM_REG_APSR
        self._masks = {"xpsr": machine.cpu.flag_mask, "fpscr": FPSCR_CONDITION}

    def write_code(self, address, code):
        self.uc.mem_write(address, code)
        self.uc.ctl_remove_cache(address, address + len(code))

    def copy_state(self):
        """Take over the RAM and registers of the machine, which is about to run."""
        self.uc.context_restore(self._reset)
        self.uc.mem_write(self.memory.ram_start, self._our_ram())
        for index, register in enumerate(self._registers):
            if index != self.machine.cpu.pc_register:
                self.uc.reg_write(
                    self._flags if index == XPSR else register, self.machine.register(index)
                )

    def state(self):
        ram = self.uc.mem_read(self.memory.ram_start, self.memory.ram_bytes)
        return self._state(map(self.uc.reg_read, self._registers), ram)

    def our_state(self):
        return self._state(map(self.machine.register, range(len(self._registers))), self._our_ram())

    def _our_ram(self):
        return self.machine.read(self.memory.ram_start, self.memory.ram_bytes)

    def _state(self, values, ram):
        pairs = zip(self.machine.register_names, values, strict=True)
        named = {name: hex(value & self._masks.get(name, ~0)) for name, value in pairs}
        return named | {"ram": bytes(ram)}
