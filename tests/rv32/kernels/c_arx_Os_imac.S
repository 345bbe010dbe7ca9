// The output of riscv64-unknown-elf-gcc 12.2 -Os -march=rv32imac.
// void kernel(uint8_t *buf)
	.option norelax
	.option nopic
	.text
	.align	1
	.balign	8
	.globl	kernel
	.type	kernel, @function
kernel:
	addi	sp,sp,-80
	mv	a2,sp
	sw	s0,76(sp)
	sw	s1,72(sp)
	addi	t3,a0,64
	mv	a4,a2
	mv	a5,a0
.L2:
	lw	a3,0(a5)
	lw	a1,160(a5)
	addi	a5,a5,4
	xor	a3,a3,a1
	sw	a3,0(a4)
	addi	a4,a4,4
	bne	t3,a5,.L2
	li	a7,0
	li	t5,3
	li	t6,4
	li	t4,8
.L4:
	andi	t1,a7,1
	mul	t2,t1,t5
	slli	t0,t1,1
	mv	a6,a2
	li	a1,0
.L3:
	add	a4,t1,a1
	andi	a4,a4,3
	addi	a4,a4,4
	slli	a4,a4,2
	add	a4,a2,a4
	lw	a5,0(a6)
	lw	a3,0(a4)
	add	s0,t2,a1
	andi	s0,s0,3
	addi	s0,s0,12
	add	a5,a5,a3
	slli	s0,s0,2
	sw	a5,0(a6)
	add	s0,a2,s0
	lw	a3,0(s0)
	addi	a6,a6,4
	xor	a5,a5,a3
	slli	a3,a5,16
	srli	a5,a5,16
	or	a5,a5,a3
	add	a3,t0,a1
	andi	a3,a3,3
	addi	a3,a3,8
	slli	a3,a3,2
	sw	a5,0(s0)
	add	a3,a2,a3
	lw	s1,0(a3)
	addi	a1,a1,1
	add	a5,a5,s1
	sw	a5,0(a3)
	lw	s1,0(a4)
	xor	a5,a5,s1
	slli	s1,a5,12
	srli	a5,a5,20
	or	a5,a5,s1
	sw	a5,0(a4)
	lw	s1,-4(a6)
	add	a5,a5,s1
	sw	a5,-4(a6)
	lw	s1,0(s0)
	xor	a5,a5,s1
	slli	s1,a5,8
	srli	a5,a5,24
	or	a5,a5,s1
	sw	a5,0(s0)
	lw	s0,0(a3)
	add	a5,a5,s0
	sw	a5,0(a3)
	lw	a3,0(a4)
	xor	a5,a5,a3
	slli	a3,a5,7
	srli	a5,a5,25
	or	a5,a3,a5
	sw	a5,0(a4)
	bne	a1,t6,.L3
	addi	a7,a7,1
	bne	a7,t4,.L4
.L5:
	lw	a5,0(a0)
	lw	a4,0(a2)
	addi	a2,a2,4
	add	a5,a5,a4
	sw	a5,0(a0)
	addi	a0,a0,4
	bne	t3,a0,.L5
	lw	s0,76(sp)
	lw	s1,72(sp)
	addi	sp,sp,80
	jr	ra
	.size	kernel, .-kernel
