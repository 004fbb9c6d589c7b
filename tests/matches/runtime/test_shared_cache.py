import logging

from matches.runtime import shared_cache


def test_a_failing_redis_is_tried_once_in_a_while_and_logged_once(time_machine, caplog):
    caplog.set_level(logging.INFO, shared_cache.logger.name)
    time_machine.move_to(0, tick=False)
    tries = 0

    for _ in range(3):
        for _ in range(50):
            if shared_cache.is_worth_trying():
                with shared_cache.trying():
                    tries += 1
                    raise TimeoutError
        time_machine.shift(shared_cache.REST_SECONDS)
    assert [shared_cache.is_worth_trying() for _ in range(2)] == [True, False]
    with shared_cache.trying():
        pass

    assert tries == 3
    assert shared_cache.is_worth_trying()
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]
