# SPDX-License-Identifier: GPL-3.0-or-later
"""What one instruction did. core/sim/trace.h has the fields of a step."""

from enum import IntEnum
from typing import Any, TypeAlias

StepEvent: TypeAlias = Any


class Flow(IntEnum):
    NEXT = 0
    SKIPPED = 1
    JUMP = 2
    CALL = 3
    RETURN = 4


class Stall(IntEnum):
    FETCH = 0
    BRANCH = 1
    ADDRESS = 2
    BUS = 3
    UNALIGNED = 4
    FLASH_WAIT = 5
    OPERANDS = 6
    CONNECT = 7
    LOAD_USE = 8
