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
	lw	a2,56(a0)
	lw	a3,60(a0)
	lw	a5,152(a0)
	lw	a6,156(a0)
	or	a4,a2,a3
	beq	a4,zero,.L10
	li	t5,0
	li	a4,0
.L8:
	slli	a7,a3,31
	srli	a1,a2,1
	srli	a3,a3,1
	andi	t4,a2,1
	or	a2,a7,a1
	srli	t3,a5,31
	mv	a1,a6
	slli	t1,a6,1
	or	a7,a2,a3
	beq	t4,zero,.L4
	xor	t5,t5,a5
	xor	a4,a4,a6
.L4:
	slli	a5,a5,1
	or	a6,t3,t1
	blt	a1,zero,.L17
	bne	a7,zero,.L8
.L2:
	lw	a3,216(a0)
	lw	a7,220(a0)
	sw	t5,0(a0)
	sw	a4,4(a0)
	li	a6,64
	li	t3,0
	li	t1,0
.L9:
	andi	a5,a3,1
	neg	a1,a5
	srai	a2,a4,31
	mv	a5,a1
	and	a5,a5,a4
	and	a1,a1,t5
	srli	t6,t5,31
	slli	t4,a7,31
	slli	a4,a4,1
	slli	t5,t5,1
	andi	a2,a2,27
	srli	a3,a3,1
	addi	a6,a6,-1
	xor	t3,t3,a1
	xor	t1,t1,a5
	xor	t5,t5,a2
	or	a4,t6,a4
	or	a3,t4,a3
	srli	a7,a7,1
	bne	a6,zero,.L9
	sw	t3,8(a0)
	sw	t1,12(a0)
	ret
.L17:
	xori	a5,a5,27
	bne	a7,zero,.L8
	j	.L2
.L10:
	mv	t5,a2
	mv	a4,a3
	j	.L2
	.size	kernel, .-kernel
