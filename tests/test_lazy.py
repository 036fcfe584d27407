from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from explorer.lazy import lazy

FOREVER = 60


class Job:
    def __init__(self, work):
        self.work, self.runs, self.begun = work, 0, Event()

    @lazy
    def result(self):
        self.runs += 1
        self.begun.set()
        return self.work()


def test_readers_of_one_object_share_the_work_and_hold_up_no_other():
    release = Event()
    slow = Job(lambda: release.wait(FOREVER))
    with ThreadPoolExecutor(8) as pool:
        readings = [pool.submit(lambda: slow.result) for _ in range(8)]
        assert slow.begun.wait(FOREVER)
        assert Job(lambda: 7).result == 7
        assert not any(reading.done() for reading in readings)
        release.set()
    assert all(reading.result() for reading in readings)
    assert slow.runs == 1


def test_work_that_fails_is_tried_again():
    divisors = [2, 0]
    job = Job(lambda: 1 / divisors.pop())
    with pytest.raises(ZeroDivisionError):
        _ = job.result
    assert (job.result, job.result, job.runs) == (0.5, 0.5, 2)
