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
	addi	a3,a0,512
	mv	a6,a0
	li	t4,0
	addi	a5,a0,240
	li	t5,5
.L2:
	addi	t1,a0,220
	mv	a7,a6
	li	a2,0
.L3:
	lw	a4,120(a6)
	lw	t3,0(t1)
	addi	t1,t1,4
	addi	a7,a7,4
	mul	a1,a4,t3
	mulhu	t3,a4,t3
	lw	a4,508(a7)
	add	a4,a1,a4
	add	a2,a4,a2
	sltu	a1,a4,a1
	sw	a2,508(a7)
	sltu	a4,a2,a4
	add	a1,a1,t3
	add	a2,a4,a1
	bne	a5,t1,.L3
	sw	a2,532(a6)
	addi	t4,t4,1
	addi	a6,a6,4
	bne	t4,t5,.L2
	mv	a4,a3
	li	a6,10
	li	a3,0
.L7:
	add	a2,a0,a3
	andi	a7,a3,1
	lbu	a1,200(a2)
	lw	a2,0(a4)
	beq	a7,zero,.L5
	remu	a2,a2,a1
.L6:
	sw	a2,64(a4)
	addi	a3,a3,1
	addi	a4,a4,4
	bne	a3,a6,.L7
	li	a4,0
	li	a1,40
.L8:
	lbu	a2,0(a5)
	lbu	a3,256(a5)
	bne	a2,a3,.L9
	addi	a4,a4,1
	addi	a5,a5,1
	bne	a4,a1,.L8
.L9:
	sb	a4,0(a0)
	ret
.L5:
	div	a2,a2,a1
	j	.L6
	.size	kernel, .-kernel
