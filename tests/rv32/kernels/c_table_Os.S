// The output of riscv64-unknown-elf-gcc 12.2 -Os -march=rv32imac_zba_zbb_zbs_zbkb.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-32
	lui	a3,%hi(.LANCHOR0)
	sw	s0,28(sp)
	li	a5,0
	addi	a3,a3,%lo(.LANCHOR0)
	li	a1,64
.L2:
	srai	a4,a5,2
	xor	a4,a4,a5
	andi	a2,a5,15
	andi	a4,a4,15
	add	a2,a3,a2
	lbu	a2,0(a2)
	add	a4,a3,a4
	lbu	a4,0(a4)
	slli	a2,a2,4
	add	a6,a0,a5
	or	a4,a4,a2
	sb	a4,256(a6)
	addi	a5,a5,1
	bne	a5,a1,.L2
	li	a7,128
	li	t3,5
	li	t1,16
	li	t4,27
	li	t5,4
	li	t6,176
.L3:
	li	a4,0
	add	a3,a0,a7
.L4:
	mul	a5,a4,t3
	add	a1,a3,a4
	lbu	a1,0(a1)
	add	a2,sp,a4
	addi	a4,a4,1
	andi	a5,a5,15
	add	a5,a0,a5
	lbu	a5,0(a5)
	xor	a5,a5,a1
	andi	a5,a5,63
	add	a5,a0,a5
	lbu	a5,256(a5)
	sb	a5,0(a2)
	bne	a4,t1,.L4
	mv	a5,sp
	li	a1,0
.L6:
	lbu	a4,1(a5)
	lbu	a3,0(a5)
	add	t2,a0,a1
	li	a6,0
	xor	a3,a3,a4
	lbu	a4,2(a5)
	xor	a3,a3,a4
	lbu	a4,3(a5)
	xor	a3,a3,a4
	addi	a4,a1,16
	add	s0,a4,sp
.L5:
	add	a4,a5,a6
	addi	a6,a6,1
	lbu	t0,0(a4)
	andi	a4,a6,3
	add	a4,s0,a4
	lbu	a2,-16(a4)
	addi	t2,t2,1
	xor	a2,t0,a2
	srli	a4,a2,7
	mul	a4,a4,t4
	xor	t0,t0,a3
	slli	a2,a2,1
	xor	a4,a4,t0
	xor	a4,a4,a2
	sb	a4,-1(t2)
	bne	a6,t5,.L5
	addi	a1,a1,4
	addi	a5,a5,4
	bne	a1,t1,.L6
	addi	a7,a7,16
	bne	a7,t6,.L3
	lw	s0,28(sp)
	addi	sp,sp,32
	jr	ra
	.size	kernel, .-kernel
	.section	.rodata
	.align	2
	.set	.LANCHOR0,. + 0
	.type	box, @object
	.size	box, 16
box:
	.string	"\007\f\001\n\017\004\t\002"
	.ascii	"\r\006\013\003\b\016\005"
