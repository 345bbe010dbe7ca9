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
	lw	a7,56(a0)
	lw	t3,60(a0)
	addi	a5,a0,128
	lw	a2,24(a5)
	lw	a3,28(a5)
	li	a4,0
	li	a5,0
.L2:
	or	a1,a7,t3
	bne	a1,zero,.L7
	lw	a2,216(a0)
	lw	a6,220(a0)
	sw	a4,0(a0)
	sw	a5,4(a0)
	li	a1,64
.L8:
	andi	a3,a2,1
	neg	t1,a3
	mv	a3,t1
	and	a3,a3,a5
	and	t1,t1,a4
	xor	t3,t3,a3
	slli	a3,a5,1
	srai	a5,a5,31
	andi	a5,a5,27
	xor	a7,a7,t1
	srli	t1,a4,31
	slli	a4,a4,1
	xor	a4,a4,a5
	srli	a2,a2,1
	or	a5,t1,a3
	addi	a1,a1,-1
	slli	a3,a6,31
	or	a2,a3,a2
	srli	a6,a6,1
	bne	a1,zero,.L8
	sw	a7,8(a0)
	sw	t3,12(a0)
	ret
.L7:
	andi	a1,a7,1
	beq	a1,zero,.L3
	xor	a4,a4,a2
	xor	a5,a5,a3
.L3:
	mv	a1,a3
	slli	a6,a1,1
	srli	a3,a2,31
	or	a3,a3,a6
	slli	a2,a2,1
	bge	a1,zero,.L5
	xori	a2,a2,27
.L5:
	slli	a1,t3,31
	srli	a7,a7,1
	or	a7,a1,a7
	srli	t3,t3,1
	j	.L2
	.size	kernel, .-kernel
