// The output of riscv64-unknown-elf-gcc 12.2 -O0 -march=rv32imac_zba_zbb_zbs_zbkb.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.align	1
	.type	block, @function
block:
	addi	sp,sp,-48
	sw	s0,44(sp)
	addi	s0,sp,48
	sw	a0,-36(s0)
	sw	a1,-40(s0)
	lw	a5,-36(s0)
	lhu	a5,0(a5)
	sh	a5,-18(s0)
	lw	a5,-36(s0)
	lhu	a5,2(a5)
	sh	a5,-20(s0)
	sw	zero,-24(s0)
	j	.L2
.L3:
	lhu	a5,-18(s0)
	slli	a5,a5,1
	sext.h	a4,a5
	lhu	a5,-18(s0)
	srli	a5,a5,15
	zext.h	a5,a5
	sext.h	a5,a5
	or	a5,a4,a5
	sext.h	a4,a5
	lhu	a5,-18(s0)
	slli	a5,a5,8
	sext.h	a3,a5
	lhu	a5,-18(s0)
	srli	a5,a5,8
	zext.h	a5,a5
	sext.h	a5,a5
	or	a5,a3,a5
	sext.h	a5,a5
	and	a5,a4,a5
	sext.h	a4,a5
	lhu	a5,-18(s0)
	slli	a5,a5,2
	sext.h	a3,a5
	lhu	a5,-18(s0)
	srli	a5,a5,14
	zext.h	a5,a5
	sext.h	a5,a5
	or	a5,a3,a5
	sext.h	a5,a5
	xor	a5,a4,a5
	sext.h	a5,a5
	sh	a5,-26(s0)
	lhu	a5,-20(s0)
	mv	a4,a5
	lhu	a5,-26(s0)
	xor	a5,a4,a5
	zext.h	a4,a5
	lw	a5,-24(s0)
	slli	a5,a5,1
	lw	a3,-40(s0)
	add	a5,a3,a5
	lhu	a5,0(a5)
	xor	a5,a4,a5
	sh	a5,-28(s0)
	lhu	a5,-18(s0)
	sh	a5,-20(s0)
	lhu	a5,-28(s0)
	sh	a5,-18(s0)
	lw	a5,-24(s0)
	addi	a5,a5,1
	sw	a5,-24(s0)
.L2:
	lw	a4,-24(s0)
	li	a5,5
	ble	a4,a5,.L3
	lw	a5,-36(s0)
	lhu	a4,-18(s0)
	sh	a4,0(a5)
	lw	a5,-36(s0)
	addi	a5,a5,2
	lhu	a4,-20(s0)
	sh	a4,0(a5)
	nop
	lw	s0,44(sp)
	addi	sp,sp,48
	jr	ra
	.size	block, .-block
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-64
	sw	ra,60(sp)
	sw	s0,56(sp)
	addi	s0,sp,64
	sw	a0,-52(s0)
	lui	a5,%hi(block)
	addi	a5,a5,%lo(block)
	sw	a5,-40(s0)
	lw	a5,-52(s0)
	addi	a5,a5,252
	sw	a5,-36(s0)
	lw	a5,-52(s0)
	addi	a5,a5,600
	sw	a5,-20(s0)
	sw	zero,-24(s0)
	j	.L5
.L19:
	lw	a5,-36(s0)
	lbu	a5,0(a5)
	slli	a5,a5,8
	sext.h	a4,a5
	lw	a5,-36(s0)
	addi	a5,a5,1
	lbu	a5,0(a5)
	sext.h	a5,a5
	or	a5,a4,a5
	sext.h	a5,a5
	zext.h	a5,a5
	sh	a5,-44(s0)
	lw	a5,-36(s0)
	addi	a5,a5,2
	lbu	a5,0(a5)
	slli	a5,a5,8
	sext.h	a4,a5
	lw	a5,-36(s0)
	addi	a5,a5,3
	lbu	a5,0(a5)
	sext.h	a5,a5
	or	a5,a4,a5
	sext.h	a5,a5
	zext.h	a5,a5
	sh	a5,-42(s0)
	lw	a5,-40(s0)
	lw	a4,-52(s0)
	addi	a3,a4,40
	addi	a4,s0,-44
	mv	a1,a3
	mv	a0,a4
	jalr	a5
	lw	a4,-24(s0)
	li	a5,5
	bgtu	a4,a5,.L6
	lw	a5,-24(s0)
	slli	a4,a5,2
	lui	a5,%hi(.L8)
	addi	a5,a5,%lo(.L8)
	add	a5,a4,a5
	lw	a5,0(a5)
	jr	a5
	.section	.rodata
	.align	2
	.align	2
.L8:
	.word	.L13
	.word	.L12
	.word	.L11
	.word	.L10
	.word	.L9
	.word	.L7
	.text
.L13:
	lhu	a5,-44(s0)
	xori	a5,a5,1
	zext.h	a5,a5
	sh	a5,-44(s0)
	j	.L6
.L12:
	lhu	a5,-42(s0)
	addi	a5,a5,77
	zext.h	a5,a5
	sh	a5,-42(s0)
	j	.L6
.L11:
	lhu	a5,-42(s0)
	not	a5,a5
	zext.h	a5,a5
	sh	a5,-44(s0)
	j	.L6
.L10:
	lhu	a5,-42(s0)
	srli	a5,a5,3
	zext.h	a5,a5
	sh	a5,-42(s0)
	j	.L6
.L9:
	lhu	a4,-44(s0)
	lhu	a5,-42(s0)
	sub	a5,a4,a5
	zext.h	a5,a5
	sh	a5,-44(s0)
	j	.L6
.L7:
	lhu	a5,-42(s0)
	ori	a5,a5,128
	zext.h	a5,a5
	sh	a5,-42(s0)
	nop
.L6:
	sw	zero,-28(s0)
	j	.L14
.L15:
	lw	a5,-20(s0)
	addi	a4,a5,1
	sw	a4,-20(s0)
	lbu	a3,0(a5)
	lw	a4,-28(s0)
	srai	a4,a4,1
	slli	a4,a4,1
	addi	a4,a4,-16
	add	a4,a4,s0
	lhu	a4,-28(a4)
	mv	a2,a4
	lw	a4,-28(s0)
	andi	a4,a4,1
	slli	a4,a4,3
	sra	a4,a2,a4
	andi	a4,a4,0xff
	xor	a4,a3,a4
	andi	a4,a4,0xff
	sb	a4,0(a5)
	lw	a5,-28(s0)
	addi	a5,a5,1
	sw	a5,-28(s0)
.L14:
	lw	a4,-24(s0)
	li	a5,-6
	div	a5,a4,a5
	addi	a5,a5,3
	lw	a4,-28(s0)
	ble	a4,a5,.L15
	li	a5,3
	sw	a5,-32(s0)
	j	.L16
.L18:
	lw	a5,-32(s0)
	addi	a5,a5,-1
	sw	a5,-32(s0)
.L16:
	lw	a5,-32(s0)
	blt	a5,zero,.L17
	lw	a5,-32(s0)
	lw	a4,-36(s0)
	add	a5,a4,a5
	lbu	a4,0(a5)
	addi	a4,a4,1
	andi	a4,a4,0xff
	sb	a4,0(a5)
	lbu	a5,0(a5)
	beq	a5,zero,.L18
.L17:
	lw	a5,-24(s0)
	addi	a5,a5,1
	sw	a5,-24(s0)
.L5:
	lw	a4,-24(s0)
	li	a5,6
	ble	a4,a5,.L19
	nop
	nop
	lw	ra,60(sp)
	lw	s0,56(sp)
	addi	sp,sp,64
	jr	ra
	.size	kernel, .-kernel
