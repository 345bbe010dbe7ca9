# SPDX-License-Identifier: GPL-3.0-or-later
"""What hashes and permutations share: one operation, from one input to one output."""

from abc import abstractmethod
from collections.abc import Collection
from typing import ClassVar

from aeadbench.kinds.base import (
    CallTarget,
    Driver,
    Exchange,
    require_equal,
    wrong_answer,
)
from aeadbench.model.operation import Operation, Outcome, Run
from aeadbench.model.vectors import Fields


class OneWayDriver(Driver):
    input_name: ClassVar[str]
    output_name: ClassVar[str]

    @property
    def secret_inputs(self) -> tuple[str, ...]:
        return (self.input_name,)

    @abstractmethod
    def operation(self, data: bytes) -> Operation: ...

    @abstractmethod
    def output(self, outcome: Outcome) -> bytes: ...

    def first_operation(self, inputs: Fields, omitted: Collection[str] = ()) -> Operation:
        return self.operation(inputs[self.input_name])

    def exchange(
        self,
        run: Run,
        inputs: Fields,
        omitted: Collection[str] = (),
        expected: Fields | None = None,
    ) -> Exchange:
        outcome = run(self.first_operation(inputs))
        output = self.output(outcome)
        if expected is not None:
            function = outcome.counted[0].call.function
            require_equal(function, self.output_name, expected[self.output_name], output)
        return Exchange(inputs, {self.output_name: output}, (outcome,))

    def check(self, target: CallTarget, exchange: Exchange, thorough: bool) -> None:
        data, output = exchange.inputs[self.input_name], exchange.outputs[self.output_name]
        function = exchange.outcomes[0].counted[0].call.function
        if len(data) >= 8 and output == data:
            raise wrong_answer(f"{function} gave its input back unchanged")
