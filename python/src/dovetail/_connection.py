"""The one `dovetail serve` process, which all threads share.

No thread of ours runs in the background. That saves two hand-offs on each call, and leaves the
program safe to fork. Instead, one of the callers that wait reads the replies for all of them.

KeyboardInterrupt can strike between any two steps of Python, but not inside a chain of built-in
calls. So each read and write is spelt `results.extend(map(call, [argument]))`, which records the
result in the same step, and whatever follows from it can be done again without harm.

A pipe is closed only under its lock. Or else its number could pass to a new file just as another
thread is about to use it, and that thread would take the replies of the next process.
"""

import atexit
import contextlib
import io
import itertools
import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, cast

from ._errors import Error
from ._program import program

Reply = dict[str, Any]

_END = b""  # in the outbox, it closes the input
_READ_SIZE = 1 << 16
_EXIT_SECONDS = 5  # for the process to save its checkpoints, before it is killed
# Windows cannot interrupt a wait, so waits are short. Nor can it interrupt a read, so there a
# thread does all the reading.
_WAIT_SECONDS = 0.2
_READS_IN_THREAD = sys.platform == "win32"


class Inbox:
    """The replies to one request."""

    def __init__(self, number: int) -> None:
        self.id = number
        # Each has the number of the read that brought it. An empty one only wakes the caller.
        self.batches: SimpleQueue[tuple[int, list[Reply]]] = SimpleQueue()
        self.last_read = 0
        self.waiting = False
        self.ended = False  # the last reply has come


class Connection:
    """A process, and the requests that it is answering."""

    def __init__(self) -> None:
        self._process, self._input = _start()
        self._output = cast(io.FileIO, self._process.stdout)
        self._ended: str | None = None  # why there will be no more replies
        self._deaf = False  # a write has failed

        self._writing = threading.Lock()
        self._outbox: deque[tuple[bytes, list[int]]] = deque()  # lines, and the sizes of their writes

        self._ids = itertools.count(1)
        self._inboxes: dict[int, Inbox] = {}
        self._reading = threading.Lock()
        self._unread: tuple[int, list[bytes]] = (1, [b""])  # the read's number, and its bytes so far
        if _READS_IN_THREAD:
            self._reading.acquire()
            threading.Thread(target=self._read_for, args=[Inbox(0)], daemon=True).start()

    def alive(self) -> bool:
        """Report whether it has taken every request so far."""
        return self._ended is None and not self._deaf

    def new_inbox(self) -> Inbox:
        """Return an inbox with a fresh id, which must be given to `forget` in the end."""
        inbox = Inbox(next(self._ids))
        self._inboxes[inbox.id] = inbox
        return inbox

    def forget(self, inbox: Inbox) -> None:
        """Drop any further replies."""
        self._inboxes.pop(inbox.id, None)

    def send(self, line: bytes) -> None:
        """Send a whole line. If that is interrupted, the next send finishes it."""
        self._outbox.append((line, []))
        self._flush()

    def _flush(self) -> None:
        # The garbage collector may close an iterator, and so send, in the very thread that holds
        # the lock. So the line is left to whoever holds it, who looks again after letting go.
        while self._outbox and _if_free(self._writing, self._write_some):
            pass

    def _write_some(self) -> None:
        if not self._outbox:
            return
        line, sizes = self._outbox[0]
        if line == _END:
            self._input.close()
            self._outbox.popleft()
            return
        rest = memoryview(line)[sum(sizes) :]
        try:
            sizes.extend(map(self._input.write, [rest]))
        except (OSError, ValueError):  # the process has gone, which its reader will find
            self._deaf = True
            sizes.append(len(rest))
        if sum(sizes) >= len(line):
            self._outbox.popleft()

    def receive(self, inbox: Inbox) -> list[Reply]:
        """Wait for the next replies to a request."""
        while True:
            inbox.waiting = True
            if inbox.batches.empty():
                self._take_turn(inbox)
            if self._ended is not None and inbox.batches.empty():
                raise Error(self._ended)
            try:
                read, replies = inbox.batches.get(timeout=_WAIT_SECONDS)
            except Empty:
                self._flush()  # in case an interrupted thread has left our line unsent
                continue
            if read > inbox.last_read:  # an interrupted reader may deliver a batch twice
                inbox.last_read = read
                inbox.waiting = False
                return replies

    def await_end(self, inbox: Inbox) -> None:
        """Wait for the last reply to a request."""
        while not inbox.ended:
            self.receive(inbox)

    def _take_turn(self, inbox: Inbox) -> None:
        """Read until the inbox has something, unless another caller is reading. Then wake those who wait."""
        if not _if_free(self._reading, lambda: self._read_for(inbox)):
            return
        for other in self._inboxes.copy().values():
            if other.waiting and other is not inbox:
                other.batches.put((0, []))

    def _read_for(self, inbox: Inbox) -> None:
        while inbox.batches.empty() and self._ended is None:
            self._read()
        if self._ended is not None:
            self._output.close()

    def _read(self) -> None:
        """Read once, and deliver the lines that are complete."""
        number, chunks = self._unread
        if b"\n" not in chunks[-1]:
            chunks.extend(map(self._output.read, [_READ_SIZE]))
            if not chunks[-1]:
                self.close()
            if b"\n" not in chunks[-1]:
                return
        lines, _, rest = b"".join(chunks).rpartition(b"\n")
        batches: dict[int, list[Reply]] = {}
        for reply in json.loads(b"[%b]" % lines.replace(b"\n", b",")):
            batches.setdefault(reply["id"], []).append(reply)
        for request, replies in batches.items():
            inbox = self._inboxes.get(request)
            if inbox is not None:
                inbox.ended = "exit" in replies[-1]
                inbox.batches.put((number, replies))
        self._unread = (number + 1, [rest])

    def close(self) -> None:
        """End the process, and wait for it. It stops its searches when its input ends."""
        self.send(_END)
        _if_free(self._reading, self._drain)
        try:
            self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        status = self._process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        self._ended = f"the solver's process {how}; the next call starts another"
        _if_free(self._reading, self._output.close)  # or else its reader closes it

    def _drain(self) -> None:
        """Drop all further replies. The process cannot end while those to an idle iterator fill the pipe."""
        self._ended = self._ended or "the solver's process has been closed"
        with contextlib.suppress(subprocess.TimeoutExpired, ValueError):
            self._process.communicate(timeout=_EXIT_SECONDS)

    def disown(self) -> None:
        """Let go in the child of a fork, whose copy of the input would keep the process alive."""
        self._ended = "the search belongs to the process that began it, before the fork"
        self._process.returncode = 0  # it is not ours to wait for
        self._input.close()
        self._output.close()


def _if_free(lock: "threading.Lock", action: Callable[[], None]) -> bool:
    """Do something under a lock, unless that is taken. No interrupt leaves it locked."""
    taken: list[bool] = []
    try:
        taken.extend(map(lock.acquire, [False]))
        if taken[0]:
            action()
    finally:
        # No call may come before the release, nor any step but `try`, or a second interrupt could strike there.
        try:
            if taken[0]:
                lock.release()
        except IndexError:  # the interrupt came before the lock was tried
            pass
    return taken[0]


def _start() -> "tuple[subprocess.Popen[bytes], io.FileIO]":
    """Start the process where a terminal's Ctrl-C does not reach it. Return it, and its input."""
    theirs, ours = os.pipe()
    requests = io.FileIO(ours, "w")
    try:
        if sys.platform != "win32":
            # Go then answers on the thread that has read the request, and need not wake another.
            os.set_blocking(theirs, False)
        process = subprocess.Popen(
            [program(), "serve", "--linger", "0s"],
            bufsize=0,
            stdin=theirs,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        requests.close()
        raise Error(f"the solver could not be started: {error}") from error
    finally:
        os.close(theirs)
    return process, requests


_current: Connection | None = None
_starting = threading.RLock()


def connection() -> Connection:
    """Return the connection, after starting a process if there is none."""
    global _current
    current = _current
    if current is not None and current.alive():
        return current
    with _starting:
        if _current is not None and not _current.alive():
            _current.close()
            _current = None
        if _current is None:
            _current = Connection()
        return _current


@atexit.register
def close() -> None:
    """End the solver's process, with any search that is running. The next call starts another."""
    global _current
    with _starting:
        if _current is not None:
            _current.close()
        _current = None


def _after_fork() -> None:
    global _current
    if _current is not None:
        _current.disown()
    _current = None
    _starting.release()  # which the thread that forked has taken


if sys.platform != "win32":
    # A fork waits for a start in another thread, whose pipes it could not close.
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
