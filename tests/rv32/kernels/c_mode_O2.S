// The output of riscv64-unknown-elf-gcc 12.2 -O2 -march=rv32imac_zba_zbb_zbs_zbkb.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.align	1
	.type	block, @function
block:
	lhu	a4,0(a0)
	lhu	t3,2(a0)
	addi	t5,a1,12
	j	.L2
.L3:
	mv	a4,a5
.L2:
	slli	a5,a4,1
	srli	t1,a4,15
	slli	a2,a4,8
	srli	a7,a4,8
	lhu	t4,0(a1)
	slli	a3,a4,2
	srli	a6,a4,14
	or	a5,a5,t1
	or	a2,a2,a7
	and	a5,a5,a2
	or	a3,a3,a6
	xor	a5,a5,a3
	xor	a5,a5,t4
	xor	a5,t3,a5
	addi	a1,a1,2
	mv	t3,a4
	zext.h	a5,a5
	bne	t5,a1,.L3
	sh	a5,0(a0)
	sh	a4,2(a0)
	ret
	.size	block, .-block
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-64
	lui	a5,%hi(block)
	sw	s1,52(sp)
	sw	s2,48(sp)
	addi	a5,a5,%lo(block)
	li	s2,65536
	lui	s1,%hi(.L8)
	sw	s0,56(sp)
	sw	s3,44(sp)
	sw	s4,40(sp)
	sw	s5,36(sp)
	sw	s6,32(sp)
	sw	s7,28(sp)
	sw	s8,24(sp)
	sw	s9,20(sp)
	sw	ra,60(sp)
	mv	s8,a0
	sw	a5,8(sp)
	addi	s6,a0,600
	addi	s4,a0,40
	li	s7,0
	addi	s5,a0,255
	addi	s9,a0,251
	addi	s2,s2,-1
	li	s0,5
	addi	s1,s1,%lo(.L8)
	li	s3,7
.L22:
	lbu	a3,253(s8)
	lbu	a4,255(s8)
	lbu	a2,252(s8)
	lbu	a5,254(s8)
	slli	a3,a3,8
	slli	a4,a4,8
	or	a3,a3,a2
	or	a4,a4,a5
	slli	a2,a4,8
	slli	a5,a3,8
	srli	a4,a4,8
	srli	a3,a3,8
	or	a5,a5,a3
	or	a4,a2,a4
	lw	a3,8(sp)
	slli	a4,a4,16
	zext.h	a5,a5
	and	a5,a5,s2
	or	a5,a5,a4
	mv	a1,s4
	addi	a0,sp,12
	sw	a5,12(sp)
	jalr	a3
	bgtu	s7,s0,.L6
	sh2add	a5,s7,s1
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
.L9:
	lhu	a5,12(sp)
	lhu	a4,14(sp)
	sub	a5,a5,a4
	zext.h	a5,a5
	sh	a5,12(sp)
.L14:
	lbu	a4,0(s6)
	addi	a2,s7,-6
	sgtu	a2,a2,s0
	xor	a5,a4,a5
	sb	a5,0(s6)
	addi	a2,a2,2
	addi	s6,s6,1
	li	a4,1
.L17:
	andi	a5,a4,-2
	addi	a5,a5,16
	add	a5,a5,sp
	lhu	a5,-4(a5)
	lbu	a1,0(s6)
	andi	a3,a4,1
	slli	a3,a3,3
	sra	a5,a5,a3
	xor	a5,a5,a1
	sb	a5,0(s6)
	addi	a4,a4,1
	addi	s6,s6,1
	ble	a4,a2,.L17
	mv	a4,s5
.L18:
	lbu	a5,0(a4)
	addi	a5,a5,1
	andi	a5,a5,0xff
	sb	a5,0(a4)
	bne	a5,zero,.L20
	addi	a4,a4,-1
	bne	s9,a4,.L18
.L20:
	addi	s7,s7,1
	bne	s7,s3,.L22
	lw	ra,60(sp)
	lw	s0,56(sp)
	lw	s1,52(sp)
	lw	s2,48(sp)
	lw	s3,44(sp)
	lw	s4,40(sp)
	lw	s5,36(sp)
	lw	s6,32(sp)
	lw	s7,28(sp)
	lw	s8,24(sp)
	lw	s9,20(sp)
	addi	sp,sp,64
	jr	ra
.L10:
	lhu	a4,14(sp)
	lhu	a5,12(sp)
	srli	a4,a4,3
	sh	a4,14(sp)
	j	.L14
.L11:
	lhu	a5,14(sp)
	not	a5,a5
	zext.h	a5,a5
	sh	a5,12(sp)
	j	.L14
.L12:
	lhu	a4,14(sp)
	lhu	a5,12(sp)
	addi	a4,a4,77
	sh	a4,14(sp)
	j	.L14
.L13:
	lhu	a5,12(sp)
	xori	a5,a5,1
	sh	a5,12(sp)
	j	.L14
.L7:
	lhu	a4,14(sp)
	lhu	a5,12(sp)
	ori	a4,a4,128
	sh	a4,14(sp)
	j	.L14
.L6:
	lhu	a5,12(sp)
	j	.L14
	.size	kernel, .-kernel
