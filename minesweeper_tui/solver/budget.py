"""Every limit on the solver's work. They count steps, not seconds, so that answers repeat."""

from collections.abc import Callable
from contextvars import ContextVar

# Counting. The steps take about a second, and so do the cells that the quick rules visit.
COUNT_STEPS = 600_000
QUICK_RULE_CELLS = 12_000_000
FRONTIER_CLUES = 15_000
COMPONENT_CLUES = 1500
ESTIMATE_STEPS = 60_000

# Explaining. Above the first area the clues within the radius come first; above the second, alone.
PROOF_AREA, WHOLE_PROOF_AREA, PROOF_RADIUS = 2500, 40_000, 20
SUBSET_STEPS = 80_000
PROOF_STEPS = 300_000
ARGUMENT_STEPS = 30_000
COUNTER_SUBSETS = 200
PACKING_CLUES = 20
MANY_PROOFS_CLUES = 60

# Guessing.
ENDGAME_STEPS = 60_000
ENDGAME_LAYOUTS, ENDGAME_CELLS = 1000, 400
LOOKAHEAD_STEPS = 150_000

checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)
"""Called as the work goes on. A thread sets one that raises once its answer is not wanted."""


class OutOfSteps(Exception):
    """The work limit was reached."""


class Budget:
    """The steps that one piece of work may still take."""

    def __init__(self, steps: float = float("inf")) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        checkpoint.get()()
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps
