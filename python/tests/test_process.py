"""How the solver's process starts, stops and is shared."""

import contextlib
import gc
import glob
import itertools
import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dovetail
from dovetail import _connection

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks at processes through /proc")

ENDLESS = [[k] for k in range(2, 62) for _ in range(2)]  # 2 ** 60 solutions


def choices(n):
    """Return a problem with n solutions."""
    return [["a"]] * n


def hard():
    return dovetail.generate("queens", 30)


def solver_pid():
    return _connection.connection()._process.pid


def status(pid):
    """Return the fields of a process from its state on, or None if it has gone."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return None


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def gone(pid):
    return (status(pid) or "Z")[0] == "Z"  # in a container nobody may reap an orphan


def idle():
    """Report whether the solver's process takes no time."""
    before = status(solver_pid())[11:13]
    time.sleep(0.15)
    return status(solver_pid())[11:13] == before


@contextlib.contextmanager
def interrupts(seconds):
    """Raise KeyboardInterrupt by a timer, as Ctrl-C does."""
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@pytest.fixture(params=["callers read", "a thread reads, as on Windows"])
def _either_reader(request, monkeypatch):
    dovetail.close()
    monkeypatch.setattr(_connection, "_READS_IN_THREAD", request.param != "callers read")
    yield
    dovetail.close()


either_reader = pytest.mark.usefixtures("_either_reader")


def test_a_time_out_carries_the_best_so_far():
    with pytest.raises(TimeoutError, match="time limit") as caught:
        dovetail.generate("queens", 16).count(solver="backtrack", timeout=1)
    assert 0 < pickle.loads(pickle.dumps(caught.value)).best < 14772512

    rng = random.Random(1)
    pairs = [[("row", r), ("column", c)] for r in range(40) for c in range(40)]
    costs = [rng.randrange(1000) for _ in pairs]
    with pytest.raises(dovetail.Timeout) as caught:
        dovetail.optimize(pairs, costs=costs, solver="dlx", timeout=1)
    best = caught.value.best
    assert dovetail.check(pairs, best)
    assert (best.cost, best.proven) == (sum(costs[k] for k in best), False)

    with pytest.raises(dovetail.Timeout):
        for _ in dovetail.solutions(ENDLESS, timeout=0.1):
            pass


@pytest.mark.parametrize("question", ["solve", "count", "optimize", "sample", "explain", "closest", "count_each"])
def test_no_time_is_not_no_limit(question):
    with pytest.raises(dovetail.Timeout) as caught:
        getattr(hard(), question)(timeout=0)
    assert not caught.value.best


def test_progress_can_stop_a_search():
    def watch(progress):
        assert isinstance(progress["solutions"], int)
        raise LookupError(dovetail.count(choices(3)))

    with pytest.raises(LookupError, match="3"):
        hard().count(solver="dlx", progress=watch, progress_interval=0.01)
    eventually(idle)


@either_reader
def test_an_interrupt_stops_the_search():
    problem, pid = hard(), solver_pid()
    with pytest.raises(KeyboardInterrupt), interrupts(0.1):
        problem.count()
    eventually(idle)
    assert dovetail.count(choices(3)) == 3
    assert solver_pid() == pid


def test_an_interrupted_count_can_be_resumed_at_once(tmp_path):
    problem = hard()
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt), interrupts(0.1):
            problem.count(solver="dlx", checkpoint=tmp_path / "saved")


@either_reader
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # an interrupt in a finaliser
def test_an_interrupt_at_any_moment_harms_no_other_request():
    rng, pid = random.Random(1), solver_pid()
    large = dovetail.parse("a\na\n| " + "x" * 1_000_000)  # far more than the pipe holds
    bystander = dovetail.solutions([[k] for k in range(2, 14) for _ in range(2)])
    seen = []
    for attempt in range(400):
        with contextlib.suppress(KeyboardInterrupt), interrupts(rng.uniform(1e-5, 2e-3)):
            for _ in range(10):
                assert large.count() == 1 if attempt % 8 == 0 else len(list(dovetail.solutions(choices(40)))) == 40
        seen += itertools.islice(bystander, 10)
    seen += bystander
    assert len(seen) == len(set(map(tuple, seen))) == 4096
    assert solver_pid() == pid


def test_a_barrage_of_interrupts_leaves_no_lock_taken(python):
    program = """
        import dovetail, random, signal, sys
        def interrupt(_, frame):
            if frame.f_code.co_filename == dovetail._connection.__file__:
                raise KeyboardInterrupt
        sys.unraisablehook = lambda _: None
        server = dovetail._connection.connection()
        signal.signal(signal.SIGALRM, interrupt)
        for _ in range(2000):
            signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-5, 3e-4), 3e-5)
            try:
                assert dovetail.count([["a"]] * 3) == 3
            except KeyboardInterrupt:
                pass
            signal.setitimer(signal.ITIMER_REAL, 0)
            assert not server._reading.locked() and not server._writing.locked()
        print(dovetail.count([["a"]] * 5))
    """
    assert python(program) == "5\n"


def test_a_terminals_ctrl_c_spares_the_process():
    program = """if True:
        import dovetail, os, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)  # which a shell's background job lacks
        waiting = dovetail.solutions([["a"]] * 5000)
        next(waiting)
        try:
            dovetail.generate("queens", 30).count(progress=lambda _: os.killpg(0, signal.SIGINT))
        except KeyboardInterrupt:
            print(len(list(waiting)))
    """
    assert subprocess.check_output([sys.executable, "-c", program], start_new_session=True, timeout=60) == b"4999\n"


@either_reader
def test_a_listing_waits_for_its_reader_and_stops_when_left():
    listing = dovetail.solutions(ENDLESS)
    next(listing)
    eventually(idle)
    for number, _ in enumerate(listing):
        assert dovetail.count(choices(number % 5 + 1)) == number % 5 + 1
        if number == 600:
            break
    del listing
    assert not _connection.connection()._inboxes

    for _ in dovetail.generate("langford", 40).solutions(solver="auto", threads=1, timeout=60):
        break  # while the search for the next one is running
    eventually(idle)


def test_a_full_pipe_does_not_hold_up_a_large_request():
    listings = [dovetail.solutions(ENDLESS) for _ in range(5)]
    for listing in listings:
        next(listing)
    assert dovetail.count(choices(300_000)) == 300_000


def test_an_iterator_may_be_collected_while_the_lock_is_held():
    cycle = [dovetail.solutions(ENDLESS)]
    cycle.append(cycle)
    next(cycle[0])
    server = _connection.connection()
    with server._writing:
        del cycle
        gc.collect()
    assert dovetail.count(choices(2)) == 2
    assert not server._outbox
    assert not server._inboxes


@either_reader
def test_threads_get_their_own_answers():
    def work(n):
        return dovetail.count(choices(n)), len(list(dovetail.solutions(choices(n))))

    with ThreadPoolExecutor(9) as pool:
        slow = pool.submit(hard().count, solver="dlx")
        sizes = [*range(1, 300), 2000, 20_000]
        assert list(pool.map(work, sizes)) == [(n, n) for n in sizes]
        assert not slow.done()
        dovetail.close()
        with pytest.raises(dovetail.Error):
            slow.result()


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")  # NumPy's threads
@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_multiprocessing(method):
    listing = dovetail.solutions(choices(3000))
    next(listing)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(dovetail.count, map(choices, range(1, 20))) == list(range(1, 20))
        assert "<svg" in pool.apply(dovetail.solve, [dovetail.generate("aztec", 2)]).svg()
    assert len(list(listing)) == 2999


def test_a_fork_cannot_disturb_its_parent(python):
    program = """
        import dovetail, os, sys
        kept, used = dovetail.solutions([["a"]] * 3000), dovetail.solutions([["a"]] * 3000)
        next(kept), next(used)
        if os.fork() == 0:
            try:
                list(used)
            except dovetail.Error as error:
                print("fork" in str(error), dovetail.count([["b"]]))
            sys.exit()
        os.wait()
        print(len(list(kept)), len(list(used)))
    """
    assert python(program) == "True 1\n2999 2999\n"


@either_reader
def test_a_dead_process_is_an_error_and_is_replaced():
    pid = solver_pid()
    with pytest.raises(dovetail.Error, match="signal 9"):
        hard().count(progress=lambda _: os.kill(pid, signal.SIGKILL), progress_interval=0.05)
    assert status(pid) is None
    assert dovetail.count(choices(2)) == 2

    pid = solver_pid()
    listing = dovetail.solutions(ENDLESS)
    next(listing)
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: gone(pid) and len(glob.glob(f"/proc/{pid}/task/*")) <= 1)  # its other threads too
    assert dovetail.count(choices(2)) == 2
    with pytest.raises(dovetail.Error, match="signal 9"):
        list(listing)


def test_a_pipe_that_is_in_use_is_closed_by_its_user(monkeypatch):
    monkeypatch.setattr(_connection, "_EXIT_SECONDS", 0.01)
    server = _connection.connection()
    with server._reading, server._writing:  # as threads would, that are about to read and to write
        dovetail.close()
        assert not server._input.closed
        assert not server._output.closed
    server.send(b"{}\n")
    with pytest.raises(dovetail.Error):
        server.receive(server.new_inbox())
    assert server._input.closed
    assert server._output.closed


def test_a_missing_command_is_an_error(monkeypatch):
    dovetail.close()
    monkeypatch.setenv("DOVETAIL", "/no/such/program")
    with pytest.raises(dovetail.Error, match="/no/such/program"):
        dovetail.count(choices(1))


def test_the_process_ends_with_the_interpreter(python):
    program = """
        import dovetail
        left = dovetail.solutions([[k] for k in range(2, 200) for _ in range(2)])
        next(left)
        print(dovetail._connection.connection()._process.pid)
    """
    assert status(int(python(program))) is None


def test_the_process_ends_with_a_killed_interpreter_that_has_forked():
    program = """if True:
        import dovetail, os, sys
        problem = dovetail.generate("queens", 30)
        if os.fork() == 0:
            sys.stdin.read()
            os._exit(0)
        pid = dovetail._connection.connection()._process.pid
        problem.count(progress=lambda _: print(pid, flush=True), progress_interval=0.05)
    """
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        parent.kill()
        eventually(lambda: gone(pid))
