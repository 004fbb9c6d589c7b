import logging

from matches.runtime import redis_guard


def test_a_failing_redis_is_tried_once_in_a_while_and_logged_once(time_machine, caplog):
    caplog.set_level(logging.INFO, redis_guard.logger.name)
    time_machine.move_to(0, tick=False)
    tries = 0

    for _ in range(3):
        for _ in range(50):
            if redis_guard.is_worth_trying():
                with redis_guard.trying():
                    tries += 1
                    raise TimeoutError
        time_machine.shift(redis_guard.REST_SECONDS)
    assert [redis_guard.is_worth_trying() for _ in range(2)] == [True, False]
    with redis_guard.trying():
        pass

    assert tries == 3
    assert redis_guard.is_worth_trying()
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]
