/* SPDX-License-Identifier: MIT */
/*
 * The S-box as Boyar and Peralta's circuit, in its form with 113 gates, from u0-u7 to o0-o7, where
 * 0 is the top bit. It leaves out the last step, the addition of 0x63.
 *
 * XOR and AND take a result, two operands and the result's register on ARMv7-M. The gates stand in
 * an order, found by simulated annealing, that needs little more than that core's 14 registers.
 * SAVE and RELOAD move a value through one of 4 stack slots, and REDO computes one again from two
 * that are at hand. C ignores those three, and the registers.
 */
XOR(y13, u0, u6, r9)        XOR(y14, u3, u5, r8)        XOR(t0, u1, u2, lr)
XOR(y1, t0, u7, r10)        XOR(y5, y1, u6, r12)        XOR(y12, y13, y14, r1)
SAVE(y12, 2)                XOR(t1, u4, y12, r3)        XOR(y15, t1, u5, r5)
XOR(y10, y15, t0, r11)      AND(t2, y12, y15, r1)       XOR(y20, t1, u1, r3)
XOR(y6, y15, u7, r5)        XOR(y8, u0, u5, r2)         SAVE(y8, 1)
XOR(y3, y5, y8, r6)         AND(t3, y3, y6, r5)         XOR(t4, t3, t2, r5)
XOR(t17, t4, y20, r5)       XOR(y9, u0, u3, r6)         SAVE(y9, 0)
XOR(y4, y1, u3, r4)         SAVE(y4, 3)                 AND(t5, y4, u7, r4)
XOR(t6, t5, t2, r1)         AND(t15, y8, y10, r4)       XOR(y19, y10, y8, r2)
XOR(y11, y20, y9, r3)       AND(t12, y9, y11, r6)       XOR(t16, t15, t12, r4)
XOR(t18, t6, t16, r1)       XOR(t22, t18, y19, r2)      XOR(y16, t0, y11, r1)
XOR(y17, y10, y11, lr)      AND(t13, y14, y17, r8)      XOR(t14, t13, t12, r6)
XOR(y18, u0, y16, r8)       XOR(y7, u7, y11, r3)        XOR(y2, y1, u0, r7)
AND(t10, y2, y7, r3)        AND(t7, y13, y16, r7)       XOR(t21, t17, t14, r5)
XOR(t11, t10, t7, r3)       XOR(t20, t11, t16, r3)      XOR(t24, t20, y18, r3)
AND(t8, y5, y1, r4)         XOR(t9, t8, t7, r7)         XOR(t19, t9, t14, r6)
XOR(y21, y13, y16, r7)      XOR(t23, t19, y21, r7)      XOR(t30, t23, t24, r4)
AND(t26, t21, t23, r6)      XOR(t31, t22, t26, r8)      AND(t32, t31, t30, r4)
XOR(t33, t32, t24, r8)      XOR(t27, t24, t26, r6)      XOR(t35, t27, t33, r4)
XOR(t25, t21, t22, r5)      AND(t36, t24, t35, r4)      XOR(t38, t27, t36, r3)
AND(t28, t25, t27, r6)      XOR(t29, t28, t22, r2)      AND(t39, t29, t38, r3)
XOR(t34, t23, t33, r6)      REDO(y7, y1, y16, r7)       AND(z5, t29, y7, r7)
AND(z2, t33, u7, r0)        XOR(t37, t36, t34, r6)      XOR(t44, t33, t37, r4)
XOR(t40, t25, t39, r5)      REDO(y15, y16, y17, r3)     AND(z0, t44, y15, r3)
XOR(tc4, z0, z2, r4)        REDO(y6, y1, y10, r0)       AND(z1, t37, y6, r0)
XOR(tc5, z1, z0, r3)        AND(z4, t40, y1, r0)        XOR(t43, t29, t40, r10)
AND(z3, t43, y16, r1)       XOR(tc12, z3, z5, r7)       XOR(tc14, tc4, tc12, r7)
XOR(tc6, z3, z4, r0)        REDO(y2, y13, y5, r1)       AND(z14, t29, y2, r1)
AND(z13, t40, y5, r12)      AND(z12, t43, y13, r9)      XOR(tc7, z12, tc4, r10)
XOR(t42, t29, t33, r2)      REDO(y11, y10, y17, r4)     AND(z6, t42, y11, r4)
XOR(t41, t40, t37, r5)      AND(z8, t41, y10, r11)      XOR(tc9, z8, tc7, r10)
XOR(t45, t42, t41, r11)     AND(z7, t45, y17, lr)       XOR(tc8, z7, tc6, lr)
XOR(tc10, tc8, tc9, r10)    XOR(tc17, z14, tc10, r1)    XOR(tc16, z6, tc8, lr)
RELOAD(y9, 0, r4)           AND(z15, t42, y9, r2)       XOR(tc11, tc6, tc5, r3)
RELOAD(y8, 1, r0)           AND(z17, t41, y8, r5)       REDO(y14, y8, y9, r4)
AND(z16, t45, y14, r11)     XOR(tc1, z15, z16, r11)     XOR(tc20, z15, tc16, r2)
XOR(tc26, tc17, tc20, r2)   REDO(t44, t33, t37, r4)     RELOAD(y12, 2, r0)
AND(z9, t44, y12, r4)       XOR(o2, tc26, z17, r5)      RELOAD(y4, 3, r2)
AND(z11, t33, y4, r8)       REDO(y3, y12, y4, r2)       AND(z10, t37, y3, r6)
XOR(tc2, z10, tc1, r6)      XOR(tc21, tc2, z11, r8)     XOR(tc13, z13, tc1, r12)
XOR(tc18, tc13, tc14, r11)  XOR(o5, tc21, tc17, r2)     XOR(tc3, z9, tc2, r12)
XOR(o7, z12, tc18, r0)      XOR(o3, tc3, tc11, r4)      XOR(o1, o3, tc16, r6)
XOR(o6, tc10, tc18, r1)     XOR(o4, tc14, o3, r3)       XOR(o0, tc3, tc16, r7)
