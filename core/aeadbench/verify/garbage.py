# SPDX-License-Identifier: GPL-3.0-or-later
"""Whether an answer depends on memory or registers that were never set, and on which."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from aeadbench.errors import BuildFailure, Status
from aeadbench.host.device import Host
from aeadbench.kinds.base import Exchange, wrong_answer
from aeadbench.model.operation import Call, Operation, Outcome, Run
from aeadbench.model.vectors import Fields
from aeadbench.sim.clobbers import ClobberWatch
from aeadbench.sim.faults import InterruptFault
from aeadbench.sim.machine import Machine, Stop
from aeadbench.sim.target import ONES, ZEROS, Conditions, Runner, Target, garbage_bytes

CLEAN = Conditions(garbage=ZEROS)
_OTHER_SEEDS = (1, ONES, 2, 3)
_VAGUELY = "the result depends on garbage: in memory that was never written"

Attempt = Callable[[Run], Exchange]


def _answer(attempt: Attempt, run: Run) -> Fields | Status:
    try:
        return attempt(run).outputs
    except InterruptFault:
        raise
    except BuildFailure as failure:
        return failure.status


def _dirtying(function: str, dirty: Callable[[Machine], None]) -> Runner:
    def runner(machine: Machine, call: Call, cycle_limit: int) -> Stop:
        if call.function == function:
            dirty(machine)
        return machine.run(cycle_limit)

    return runner


def _dirty_stack(seed: int, machine: Machine) -> None:
    state = machine.state
    machine.write(state.heap_end, garbage_bytes(seed, state.lowest_sp - state.heap_end))


def _dirty_register(index: int, seed: int, machine: Machine) -> None:
    machine.set_register(index, int.from_bytes(garbage_bytes(seed, 4), "little") | 1)


def _garbage_registers(target: Target, attempt: Attempt) -> dict[str, set[int]]:
    """For each function, the registers whose value at its start changes with the seed."""
    cpu = target.machine.cpu
    general = [index for index in range(cpu.register_count) if cpu.general_mask >> index & 1]
    operations: list[Operation] = []

    def noting(operation: Operation) -> Outcome:
        operations.append(operation)
        return target.run(operation, CLEAN)

    _answer(attempt, noting)
    found: dict[str, set[int]] = {}
    for operation in operations:
        for call in operation.calls:
            starts = [target.registers_at_start(operation, call, seed) for seed in (0, 1, 2)]
            found[call.function] = {i for i in general if len({start[i] for start in starts}) > 1}
    return found


def _suspects(target: Target, attempt: Attempt, seed: int) -> Iterator[tuple[str, Run]]:
    """Runs that are clean but for one place, each with that place's name."""
    buffers = Conditions(garbage=0, buffer_garbage=seed)
    yield (
        "what the state or an output buffer held before the first call",
        partial(target.run, conditions=buffers),
    )
    for function, registers in _garbage_registers(target, attempt).items():
        places = {
            "the stack or heap, in a variable that was never set": partial(_dirty_stack, seed)
        }
        for index in sorted(registers):
            name = target.machine.register_names[index]
            places[f"register {name}, which was never set"] = partial(_dirty_register, index, seed)
        for place, dirty in places.items():
            run = partial(target.run, conditions=CLEAN, runner=_dirtying(function, dirty))
            yield f"what {function} finds in {place}", run


def blame_garbage(target: Target | Host, attempt: Attempt, clean_answer: Fields | Status) -> str:
    if isinstance(target, Host):
        return _VAGUELY
    for seed in _OTHER_SEEDS:
        for place, run in _suspects(target, attempt, seed):
            if _answer(attempt, run) != clean_answer:
                return f"the result depends on garbage: {place}"
    return "the result depends on garbage: in the flags, or in RAM beside a buffer that is overread"


def check_garbage(
    target: Target | Host, attempt: Attempt, exchange: Exchange, fillings: Sequence[int]
) -> None:
    """Random bytes never resemble all zeros or all ones, as `if (never_set)` needs them."""
    for filling in fillings:
        run = partial(target.run, conditions=Conditions(garbage=filling))
        if _answer(attempt, run) != exchange.outputs:
            clean_answer = _answer(attempt, partial(target.run, conditions=CLEAN))
            raise wrong_answer(blame_garbage(target, attempt, clean_answer))


def explained(target: Target | Host, attempt: Attempt, failure: BuildFailure) -> BuildFailure:
    """A failure that other memory would have hidden, with the place that is to blame."""
    if failure.status in (Status.WRONG_ANSWER, Status.FAULT):
        clean_answer = _answer(attempt, partial(target.run, conditions=CLEAN))
        if not all(isinstance(a, Status) for a in (clean_answer, _answer(attempt, target.run))):
            blame = blame_garbage(target, attempt, clean_answer)
            return BuildFailure(failure.status, f"{failure.message}; {blame}")
    return _with_clobber(target, attempt, failure) if isinstance(target, Target) else failure


def _with_clobber(target: Target, attempt: Attempt, failure: BuildFailure) -> BuildFailure:
    """A wrong answer may come from a register that a routine took from its C caller."""
    watch = ClobberWatch(target.image)
    if failure.status is Status.WRONG_ANSWER:
        _answer(attempt, partial(target.run, runner=watch))
    return watch.blame(failure)
