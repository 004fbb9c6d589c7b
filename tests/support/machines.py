"""Seeded state machine tests that use the database."""

from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test
from time_machine import travel


class Machine(RuleBasedStateMachine):
    """Each run starts on an empty database, at a time that moves only with `self.time.shift`."""

    def __init__(self):
        super().__init__()
        self._undo, self._travel = transaction.atomic(), travel(timezone.now(), tick=False)
        self._undo.__enter__()
        self.time = self._travel.start()

    def teardown(self):
        self._travel.stop()
        transaction.set_rollback(True)
        self._undo.__exit__(None, None, None)

    @classmethod
    def run(cls, runs, steps):
        chosen = settings(
            max_examples=runs,
            stateful_step_count=steps,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(cls, settings=chosen)
