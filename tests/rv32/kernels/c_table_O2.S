// The output of riscv64-unknown-elf-gcc 12.2 -O2 -march=rv32imac_zba_zbb_zbs_zbkb.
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
	li	a5,119
	lui	a2,%hi(.LANCHOR0)
	sw	s0,28(sp)
	sw	s1,24(sp)
	sb	a5,256(a0)
	li	a4,1
	addi	a2,a2,%lo(.LANCHOR0)
	li	a6,64
.L2:
	srai	a5,a4,2
	xor	a5,a5,a4
	andi	a3,a4,15
	andi	a5,a5,15
	add	a3,a2,a3
	lbu	a3,0(a3)
	add	a5,a2,a5
	lbu	a5,0(a5)
	slli	a3,a3,4
	add	a1,a0,a4
	or	a5,a5,a3
	sb	a5,256(a1)
	addi	a4,a4,1
	bne	a4,a6,.L2
	li	t4,128
	li	a7,80
	li	t1,5
	li	t3,16
	li	t5,176
.L3:
	mv	a6,a0
	add	a2,a0,t4
	mv	a1,sp
	mv	a3,sp
	li	a4,0
.L4:
	andi	a5,a4,15
	add	a5,a0,a5
	lbu	t6,0(a2)
	lbu	a5,0(a5)
	addi	a3,a3,1
	addi	a4,a4,5
	xor	a5,a5,t6
	andi	a5,a5,63
	add	a5,a0,a5
	lbu	a5,256(a5)
	addi	a2,a2,1
	sb	a5,-1(a3)
	bne	a4,a7,.L4
	li	t6,0
.L6:
	lbu	a3,0(a1)
	lbu	a4,1(a1)
	lbu	t0,2(a1)
	lbu	t2,3(a1)
	xor	a4,a3,a4
	srli	a2,a4,7
	slli	a5,a2,3
	sub	a5,a5,a2
	xor	t0,a4,t0
	slli	a5,a5,2
	xor	t0,t0,t2
	sub	a5,a5,a2
	xor	a5,t0,a5
	xor	a3,a3,a5
	slli	a4,a4,1
	xor	a3,a3,a4
	addi	a5,t6,16
	sb	a3,0(a6)
	add	s1,a5,sp
	li	a3,2
.L5:
	andi	a5,a3,3
	add	a4,a1,a3
	add	a5,s1,a5
	lbu	a4,-1(a4)
	lbu	a5,-16(a5)
	add	t2,a6,a3
	xor	s0,a4,t0
	xor	a4,a4,a5
	srli	a2,a4,7
	slli	a5,a2,3
	sub	a5,a5,a2
	slli	a5,a5,2
	sub	a5,a5,a2
	xor	a5,a5,s0
	slli	a4,a4,1
	xor	a5,a5,a4
	sb	a5,-1(t2)
	addi	a3,a3,1
	bne	a3,t1,.L5
	addi	t6,t6,4
	addi	a1,a1,4
	addi	a6,a6,4
	bne	t6,t3,.L6
	addi	t4,t4,16
	bne	t4,t5,.L3
	lw	s0,28(sp)
	lw	s1,24(sp)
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
