// The output of riscv64-unknown-elf-gcc 12.2 -Os -march=rv32imac_zba_zbb_zbs_zbkb.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.align	1
	.type	block, @function
block:
	lhu	a4,0(a0)
	lhu	a2,2(a0)
	addi	a6,a1,12
.L2:
	srli	a3,a4,15
	slli	a5,a4,1
	or	a5,a5,a3
	srli	a7,a4,8
	slli	a3,a4,8
	or	a3,a3,a7
	and	a5,a5,a3
	srli	a7,a4,14
	slli	a3,a4,2
	or	a3,a3,a7
	xor	a5,a5,a3
	lhu	a3,0(a1)
	addi	a1,a1,2
	xor	a5,a5,a3
	xor	a2,a2,a5
	zext.h	a5,a2
	mv	a2,a4
	bne	a6,a1,.L3
	sh	a5,0(a0)
	sh	a4,2(a0)
	ret
.L3:
	mv	a4,a5
	j	.L2
	.size	block, .-block
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-64
	lui	a5,%hi(block)
	sw	s4,40(sp)
	addi	a5,a5,%lo(block)
	lui	s4,%hi(.L7)
	sw	s0,56(sp)
	sw	s1,52(sp)
	sw	s2,48(sp)
	sw	s3,44(sp)
	sw	s5,36(sp)
	sw	s6,32(sp)
	sw	s7,28(sp)
	sw	ra,60(sp)
	mv	s0,a0
	sw	a5,8(sp)
	addi	s3,a0,600
	li	s1,0
	addi	s2,a0,40
	li	s5,5
	addi	s4,s4,%lo(.L7)
	addi	s7,a0,251
	li	s6,7
.L19:
	lbu	a5,253(s0)
	lbu	a4,252(s0)
	mv	a1,s2
	slli	a5,a5,8
	or	a5,a5,a4
	slli	a4,a5,8
	srli	a5,a5,8
	or	a5,a4,a5
	sh	a5,12(sp)
	lbu	a5,255(s0)
	lbu	a4,254(s0)
	addi	a0,sp,12
	slli	a5,a5,8
	or	a5,a5,a4
	slli	a4,a5,8
	srli	a5,a5,8
	or	a5,a4,a5
	sh	a5,14(sp)
	lw	a5,8(sp)
	jalr	a5
	bgtu	s1,s5,.L5
	sh2add	a5,s1,s4
	lw	a5,0(a5)
	jr	a5
	.section	.rodata
	.align	2
	.align	2
.L7:
	.word	.L12
	.word	.L11
	.word	.L10
	.word	.L9
	.word	.L8
	.word	.L6
	.text
.L12:
	lhu	a5,12(sp)
	xori	a5,a5,1
.L23:
	sh	a5,12(sp)
.L5:
	li	a5,0
	addi	a2,s1,-6
.L13:
	andi	a4,a5,-2
	addi	a4,a4,16
	add	a4,a4,sp
	lhu	a4,-4(a4)
	andi	a3,a5,1
	addi	s3,s3,1
	slli	a3,a3,3
	sra	a4,a4,a3
	lbu	a3,-1(s3)
	addi	a5,a5,1
	xor	a4,a4,a3
	sb	a4,-1(s3)
	sgtu	a4,a2,s5
	addi	a4,a4,2
	bge	a4,a5,.L13
	addi	a4,s0,255
.L16:
	lbu	a5,0(a4)
	addi	a5,a5,1
	andi	a5,a5,0xff
	sb	a5,0(a4)
	bne	a5,zero,.L17
	addi	a4,a4,-1
	bne	a4,s7,.L16
.L17:
	addi	s1,s1,1
	bne	s1,s6,.L19
	lw	ra,60(sp)
	lw	s0,56(sp)
	lw	s1,52(sp)
	lw	s2,48(sp)
	lw	s3,44(sp)
	lw	s4,40(sp)
	lw	s5,36(sp)
	lw	s6,32(sp)
	lw	s7,28(sp)
	addi	sp,sp,64
	jr	ra
.L11:
	lhu	a5,14(sp)
	addi	a5,a5,77
.L24:
	sh	a5,14(sp)
	j	.L5
.L10:
	lhu	a5,14(sp)
	not	a5,a5
	j	.L23
.L9:
	lhu	a5,14(sp)
	srli	a5,a5,3
	j	.L24
.L8:
	lhu	a5,12(sp)
	lhu	a4,14(sp)
	sub	a5,a5,a4
	j	.L23
.L6:
	lhu	a5,14(sp)
	ori	a5,a5,128
	j	.L24
	.size	kernel, .-kernel
