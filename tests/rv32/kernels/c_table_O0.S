// The output of riscv64-unknown-elf-gcc 12.2 -O0 -march=rv32imac_zba_zbb_zbs_zbkb.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.section	.rodata
	.align	2
	.type	box, @object
	.size	box, 16
box:
	.string	"\007\f\001\n\017\004\t\002"
	.ascii	"\r\006\013\003\b\016\005"
	.text
	.align	1
	.type	twice, @function
twice:
	addi	sp,sp,-32
	sw	s0,28(sp)
	addi	s0,sp,32
	mv	a5,a0
	sb	a5,-17(s0)
	lbu	a5,-17(s0)
	slli	a5,a5,1
	sext.b	a3,a5
	lbu	a5,-17(s0)
	srli	a5,a5,7
	andi	a5,a5,0xff
	mv	a4,a5
	slli	a4,a4,3
	sub	a4,a4,a5
	slli	a4,a4,2
	sub	a5,a4,a5
	andi	a5,a5,0xff
	sext.b	a5,a5
	xor	a5,a3,a5
	sext.b	a5,a5
	andi	a5,a5,0xff
	mv	a0,a5
	lw	s0,28(sp)
	addi	sp,sp,32
	jr	ra
	.size	twice, .-twice
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-80
	sw	ra,76(sp)
	sw	s0,72(sp)
	sw	s1,68(sp)
	addi	s0,sp,80
	sw	a0,-68(s0)
	lw	a5,-68(s0)
	addi	a5,a5,256
	sw	a5,-40(s0)
	sw	zero,-20(s0)
	j	.L4
.L5:
	lw	a5,-20(s0)
	andi	a5,a5,15
	lui	a4,%hi(box)
	addi	a4,a4,%lo(box)
	add	a5,a4,a5
	lbu	a5,0(a5)
	slli	a5,a5,4
	sext.b	a4,a5
	lw	a5,-20(s0)
	srai	a3,a5,2
	lw	a5,-20(s0)
	xor	a5,a3,a5
	andi	a5,a5,15
	lui	a3,%hi(box)
	addi	a3,a3,%lo(box)
	add	a5,a3,a5
	lbu	a5,0(a5)
	sext.b	a5,a5
	or	a5,a4,a5
	sext.b	a3,a5
	lw	a5,-20(s0)
	lw	a4,-40(s0)
	add	a5,a4,a5
	andi	a4,a3,0xff
	sb	a4,0(a5)
	lw	a5,-20(s0)
	addi	a5,a5,1
	sw	a5,-20(s0)
.L4:
	lw	a4,-20(s0)
	li	a5,63
	ble	a4,a5,.L5
	sw	zero,-24(s0)
	j	.L6
.L13:
	sw	zero,-28(s0)
	j	.L7
.L8:
	lw	a4,-28(s0)
	mv	a5,a4
	slli	a5,a5,2
	add	a5,a5,a4
	andi	a5,a5,15
	lw	a4,-68(s0)
	add	a5,a4,a5
	lbu	a4,0(a5)
	lw	a5,-24(s0)
	addi	a5,a5,8
	slli	a3,a5,4
	lw	a5,-28(s0)
	add	a5,a3,a5
	mv	a3,a5
	lw	a5,-68(s0)
	add	a5,a5,a3
	lbu	a5,0(a5)
	xor	a5,a4,a5
	andi	a5,a5,0xff
	andi	a5,a5,63
	lw	a4,-40(s0)
	add	a5,a4,a5
	lbu	a4,0(a5)
	lw	a5,-28(s0)
	addi	a5,a5,-16
	add	a5,a5,s0
	sb	a4,-44(a5)
	lw	a5,-28(s0)
	addi	a5,a5,1
	sw	a5,-28(s0)
.L7:
	lw	a4,-28(s0)
	li	a5,15
	ble	a4,a5,.L8
	sw	zero,-32(s0)
	j	.L9
.L12:
	lw	a5,-32(s0)
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a4,-44(a5)
	lw	a5,-32(s0)
	addi	a5,a5,1
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a5,-44(a5)
	xor	a5,a4,a5
	andi	a4,a5,0xff
	lw	a5,-32(s0)
	addi	a5,a5,2
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a5,-44(a5)
	xor	a5,a4,a5
	andi	a4,a5,0xff
	lw	a5,-32(s0)
	addi	a5,a5,3
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a5,-44(a5)
	xor	a5,a4,a5
	sb	a5,-41(s0)
	sw	zero,-36(s0)
	j	.L10
.L11:
	lw	a4,-32(s0)
	lw	a5,-36(s0)
	add	a5,a4,a5
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a5,-44(a5)
	lbu	a4,-41(s0)
	xor	a5,a5,a4
	andi	s1,a5,0xff
	lw	a4,-32(s0)
	lw	a5,-36(s0)
	add	a5,a4,a5
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a4,-44(a5)
	lw	a5,-36(s0)
	addi	a5,a5,1
	andi	a3,a5,3
	lw	a5,-32(s0)
	add	a5,a3,a5
	addi	a5,a5,-16
	add	a5,a5,s0
	lbu	a5,-44(a5)
	xor	a5,a4,a5
	andi	a5,a5,0xff
	mv	a0,a5
	call	twice
	mv	a5,a0
	mv	a3,a5
	lw	a4,-32(s0)
	lw	a5,-36(s0)
	add	a5,a4,a5
	mv	a4,a5
	lw	a5,-68(s0)
	add	a5,a5,a4
	xor	a4,s1,a3
	andi	a4,a4,0xff
	sb	a4,0(a5)
	lw	a5,-36(s0)
	addi	a5,a5,1
	sw	a5,-36(s0)
.L10:
	lw	a4,-36(s0)
	li	a5,3
	ble	a4,a5,.L11
	lw	a5,-32(s0)
	addi	a5,a5,4
	sw	a5,-32(s0)
.L9:
	lw	a4,-32(s0)
	li	a5,15
	ble	a4,a5,.L12
	lw	a5,-24(s0)
	addi	a5,a5,1
	sw	a5,-24(s0)
.L6:
	lw	a4,-24(s0)
	li	a5,2
	ble	a4,a5,.L13
	nop
	nop
	lw	ra,76(sp)
	lw	s0,72(sp)
	lw	s1,68(sp)
	addi	sp,sp,80
	jr	ra
	.size	kernel, .-kernel
