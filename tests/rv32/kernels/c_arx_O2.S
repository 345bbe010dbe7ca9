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
	addi	sp,sp,-96
	sw	s0,92(sp)
	sw	s1,88(sp)
	sw	s2,84(sp)
	sw	s3,80(sp)
	sw	s4,76(sp)
	mv	a1,sp
	addi	a4,a0,160
	addi	t3,sp,64
	mv	a5,sp
.L2:
	lw	a3,-160(a4)
	lw	a2,0(a4)
	addi	a5,a5,4
	addi	a4,a4,4
	xor	a3,a3,a2
	sw	a3,-4(a5)
	bne	t3,a5,.L2
	li	s0,0
	li	t2,16
	li	t0,12
	li	t6,8
	li	t5,7
	li	t4,4
	li	s1,8
.L4:
	andi	a6,s0,1
	slli	t1,a6,1
	mv	a2,sp
	li	a3,0
	sh1add	a7,a6,a6
.L3:
	add	a4,a6,a3
	andi	a4,a4,3
	addi	a4,a4,4
	lw	a5,0(a2)
	sh2add	a4,a4,sp
	lw	s2,0(a4)
	add	s3,a7,a3
	andi	s3,s3,3
	add	a5,a5,s2
	sw	a5,0(a2)
	addi	s3,s3,12
	sh2add	s3,s3,sp
	lw	s4,0(s3)
	add	s2,t1,a3
	andi	s2,s2,3
	xor	a5,a5,s4
	rol	a5,a5,t2
	addi	s2,s2,8
	sw	a5,0(s3)
	sh2add	s2,s2,sp
	lw	s4,0(s2)
	addi	a2,a2,4
	addi	a3,a3,1
	add	a5,a5,s4
	sw	a5,0(s2)
	lw	s4,0(a4)
	xor	a5,a5,s4
	rol	a5,a5,t0
	sw	a5,0(a4)
	lw	s4,-4(a2)
	add	a5,a5,s4
	sw	a5,-4(a2)
	lw	s4,0(s3)
	xor	a5,a5,s4
	rol	a5,a5,t6
	sw	a5,0(s3)
	lw	s3,0(s2)
	add	a5,a5,s3
	sw	a5,0(s2)
	lw	s2,0(a4)
	xor	a5,a5,s2
	rol	a5,a5,t5
	sw	a5,0(a4)
	bne	a3,t4,.L3
	addi	s0,s0,1
	bne	s0,s1,.L4
.L5:
	lw	a5,0(a0)
	lw	a4,0(a1)
	addi	a0,a0,4
	addi	a1,a1,4
	add	a5,a5,a4
	sw	a5,-4(a0)
	bne	t3,a1,.L5
	lw	s0,92(sp)
	lw	s1,88(sp)
	lw	s2,84(sp)
	lw	s3,80(sp)
	lw	s4,76(sp)
	addi	sp,sp,96
	jr	ra
	.size	kernel, .-kernel
