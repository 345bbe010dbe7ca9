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
	addi	sp,sp,-96
	mv	a3,sp
	sw	s0,92(sp)
	sw	s1,88(sp)
	sw	s2,84(sp)
	sw	s3,80(sp)
	sw	s4,76(sp)
	sw	s5,72(sp)
	addi	t1,a0,64
	mv	a4,a3
	mv	a5,a0
.L2:
	lw	a2,0(a5)
	lw	a1,160(a5)
	addi	a5,a5,4
	xor	a2,a2,a1
	sw	a2,0(a4)
	addi	a4,a4,4
	bne	t1,a5,.L2
	li	a6,0
	li	t4,3
	li	t5,16
	li	t6,12
	li	t0,8
	li	t2,7
	li	s0,4
	li	t3,8
.L4:
	andi	a7,a6,1
	mul	s2,a7,t4
	slli	s1,a7,1
	mv	a1,a3
	li	a2,0
.L3:
	add	a4,a7,a2
	andi	a4,a4,3
	addi	a4,a4,4
	lw	a5,0(a1)
	sh2add	a4,a4,a3
	lw	s3,0(a4)
	add	a5,a5,s3
	add	s3,s2,a2
	andi	s3,s3,3
	sw	a5,0(a1)
	addi	s3,s3,12
	sh2add	s3,s3,a3
	lw	s4,0(s3)
	xor	a5,a5,s4
	add	s4,s1,a2
	andi	s4,s4,3
	rol	a5,a5,t5
	addi	s4,s4,8
	sw	a5,0(s3)
	sh2add	s4,s4,a3
	lw	s5,0(s4)
	addi	a2,a2,1
	add	a5,a5,s5
	sw	a5,0(s4)
	lw	s5,0(a4)
	xor	a5,a5,s5
	rol	a5,a5,t6
	sw	a5,0(a4)
	lw	s5,0(a1)
	add	a5,a5,s5
	sw	a5,0(a1)
	lw	s5,0(s3)
	addi	a1,a1,4
	xor	a5,a5,s5
	rol	a5,a5,t0
	sw	a5,0(s3)
	lw	s3,0(s4)
	add	a5,a5,s3
	sw	a5,0(s4)
	lw	s3,0(a4)
	xor	a5,a5,s3
	rol	a5,a5,t2
	sw	a5,0(a4)
	bne	a2,s0,.L3
	addi	a6,a6,1
	bne	a6,t3,.L4
.L5:
	lw	a5,0(a0)
	lw	a4,0(a3)
	addi	a3,a3,4
	add	a5,a5,a4
	sw	a5,0(a0)
	addi	a0,a0,4
	bne	t1,a0,.L5
	lw	s0,92(sp)
	lw	s1,88(sp)
	lw	s2,84(sp)
	lw	s3,80(sp)
	lw	s4,76(sp)
	lw	s5,72(sp)
	addi	sp,sp,96
	jr	ra
	.size	kernel, .-kernel
