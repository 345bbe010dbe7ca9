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
	addi	t4,a0,512
	mv	t3,a0
	li	t5,0
	addi	t0,a0,220
	addi	a7,a0,240
	li	t6,5
.L2:
	mv	a6,t0
	mv	a1,t3
	li	a3,0
.L3:
	lw	t1,0(a6)
	lw	a2,120(t3)
	lw	a5,512(a1)
	addi	a1,a1,4
	mul	a4,a2,t1
	addi	a6,a6,4
	mulhu	a2,a2,t1
	add	a5,a4,a5
	add	a3,a5,a3
	sltu	a4,a5,a4
	sw	a3,508(a1)
	sltu	a5,a3,a5
	add	a4,a4,a2
	add	a3,a5,a4
	bne	a7,a6,.L3
	sw	a3,532(t3)
	addi	t5,t5,1
	addi	t3,t3,4
	bne	t5,t6,.L2
	mv	a4,t4
	li	a5,0
	li	a6,10
	j	.L7
.L16:
	remu	a3,a1,a2
	addi	a5,a5,1
	addi	a4,a4,4
	sw	a3,60(a4)
	beq	a5,a6,.L15
.L7:
	add	a2,a0,a5
	andi	a3,a5,1
	lw	a1,0(a4)
	lbu	a2,200(a2)
	bne	a3,zero,.L16
	div	a3,a1,a2
	addi	a5,a5,1
	addi	a4,a4,4
	sw	a3,60(a4)
	bne	a5,a6,.L7
.L15:
	mv	a5,a7
	li	a4,0
	li	a1,40
	j	.L8
.L10:
	addi	a4,a4,1
	beq	a4,a1,.L11
.L8:
	lbu	a2,0(a5)
	lbu	a3,256(a5)
	addi	a5,a5,1
	beq	a2,a3,.L10
	andi	a4,a4,0xff
	sb	a4,0(a0)
	ret
.L11:
	li	a4,40
	sb	a4,0(a0)
	ret
	.size	kernel, .-kernel
