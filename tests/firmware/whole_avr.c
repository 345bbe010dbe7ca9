/* SPDX-License-Identifier: GPL-3.0-or-later */
/* whole_avr MCU FILE.elf: plain simavr runs firmware from reset, and prints what USART 0 sends. */
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdio.h>

enum { CYCLE_LIMIT = 30000000 };

static void print(avr_irq_t *irq, uint32_t character, void *unused) { putchar((int)character); }

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_t *avr = avr_make_mcu_by_name(arguments[1]);
    if (!avr || elf_read_firmware(arguments[2], &firmware) != 0) {
        return 2;
    }
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    /* No echo, and no sleeping while the firmware polls. */
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), print,
                            NULL);
    int state = cpu_Running;
    while (state != cpu_Done && state != cpu_Crashed && avr->cycle < CYCLE_LIMIT) {
        state = avr_run(avr);
    }
    return state != cpu_Done;
}
