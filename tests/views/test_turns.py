from contextlib import suppress
from threading import Event, Thread

from explorer.views.turns import Queue

FOREVER = 60


def join_queue(queue, work):
    """Returns once the new thread has its place."""
    last = queue._last

    def wait_and_work():
        with queue.turn():
            work()

    (thread := Thread(target=wait_and_work, daemon=True)).start()
    while queue._last is last:
        pass
    return thread


def test_runs_go_one_at_a_time_in_the_order_that_they_came():
    queue, done = Queue(FOREVER, stint=0), []
    with queue.turn():
        threads = [join_queue(queue, lambda n=n: done.append(n)) for n in range(20)]
        assert not done
    for thread in threads:
        thread.join(FOREVER)
    assert done == list(range(20))


def test_a_long_job_holds_nobody_up():
    queue, served = Queue(0.01, stint=0), Event()
    with queue.turn():
        join_queue(queue, served.set)
        assert served.wait(FOREVER)


def test_a_run_that_fails_gives_up_its_turn():
    queue, served = Queue(2 * FOREVER, stint=0), Event()
    with suppress(KeyboardInterrupt), queue.turn():
        join_queue(queue, served.set)
        raise KeyboardInterrupt
    assert served.wait(FOREVER)


def test_a_run_gives_way_to_those_waiting_and_then_goes_on_before_later_ones():
    queue, done = Queue(FOREVER, stint=-1), []
    with queue.turn():
        join_queue(queue, lambda: done.append("waiting"))
        queue.give_way()
        later = join_queue(queue, lambda: done.append("later"))
        done.append("long")
    later.join(FOREVER)
    assert done == ["waiting", "long", "later"]


def test_a_run_that_only_waits_holds_nobody_up():
    queue, served = Queue(2 * FOREVER, stint=0), Event()
    with queue.turn(), queue.aside():
        join_queue(queue, served.set)
        assert served.wait(FOREVER)
