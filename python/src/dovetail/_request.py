"""One command, run in the process. docs/serve.md has the protocol."""

import contextlib
import json
import logging
from collections.abc import Generator, Mapping, Sequence
from typing import Any

from . import _keywords
from ._connection import Connection, Inbox, Reply, connection
from ._errors import Error, Refusal, Timeout, warn

_WINDOW = 512  # how many answers the search may be ahead of their reader
_PROGRESS_SECONDS = 1.0
_LONGEST_LINE = 2**31 - 100  # which leaves room for the id
_ANSWERED = (0, 10, 20)  # exit statuses, of which `sat` has the last two
_RAISED = {2: Refusal, 3: Timeout}

_log = logging.getLogger("dovetail")


def replies(
    words: Sequence[str],
    keywords: Mapping[str, Any],
    operands: Sequence[str] = (),
    files: Mapping[str, bytes] | None = None,
) -> Generator[Reply, None, None]:
    """Yield a command's answers, text and files. Closing the generator stops the command.

    The values of `files` are already JSON.
    """
    request: dict[str, Any] = {"args": [*words, *_keywords.flags(keywords), "--", *operands], "window": _WINDOW}
    if keywords.get("progress") is not None:
        request["progress"] = keywords.get("progress_interval") or _PROGRESS_SECONDS
    saves = words[0] == "work" or bool(keywords.get("checkpoint") or keywords.get("out"))
    return _exchange(_parts(request, files or {}), keywords, saves, retry=True)


def _exchange(
    parts: list[bytes], keywords: Mapping[str, Any], saves: bool, retry: bool
) -> Generator[Reply, None, None]:
    server = connection()
    inbox = server.new_inbox()
    line = b"".join([b'{"id":%d,' % inbox.id, *parts])
    running = True
    try:
        server.send(line)
        del line  # which may be large
        if retry and not server.alive():  # it had died while it was idle
            yield from _exchange(parts, keywords, saves, retry=False)
            return
        taken = 0
        while running:
            batch = server.receive(inbox)
            running = "exit" not in batch[-1]
            for reply in batch:
                if "answer" in reply or "text" in reply or "file" in reply:
                    taken += 1
                    yield reply
                else:
                    _heed(reply, keywords)
            if running and taken >= _WINDOW // 2:
                server.send(b'{"id":%d,"more":%d}\n' % (inbox.id, taken))
                taken = 0
    finally:
        try:
            if running:
                _cancel(server, inbox, wait=saves)
        finally:
            server.forget(inbox)


def _parts(request: dict[str, Any], files: Mapping[str, bytes]) -> list[bytes]:
    """Return a request's line after its id. The files may be large, so they are not copied yet."""
    parts = [json.dumps(request).encode()[1:-1], b',"files":{']
    for k, (name, contents) in enumerate(files.items()):
        parts += [b"," if k else b"", json.dumps(name).encode(), b":", contents]
    parts.append(b"}}\n")
    if sum(map(len, parts)) > _LONGEST_LINE:
        raise ValueError("the problem is too large: a request may have at most 2 GiB")
    return parts


def _cancel(server: Connection, inbox: Inbox, wait: bool) -> None:
    """Stop a command. One that saves its work is waited for, so that the next call can resume it."""
    server.send(b'{"id":%d,"cancel":true}\n' % inbox.id)
    if wait:
        with contextlib.suppress(Error):
            server.await_end(inbox)


def _heed(reply: Reply, keywords: Mapping[str, Any]) -> None:
    """Act on a reply that is not part of the output."""
    if "exit" in reply:
        _raise_for(reply)
    elif "warning" in reply:
        warn(_keywords.with_keywords(reply["warning"]))
    elif "note" in reply:
        _log.info("%s", reply["note"])
    elif "progress" in reply:
        keywords["progress"](with_integers(reply["progress"], "solutions", "cost", "bound"))
    elif "stats" in reply:
        keywords["stats"](reply["stats"])


def _raise_for(last: Reply) -> None:
    status = last["exit"]
    if status not in _ANSWERED:
        message = last.get("error", f"the command failed with status {status}")
        raise _RAISED.get(status, Error)(_keywords.with_keywords(message))


def with_integers(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Turn the strings of digits under some keys into numbers."""
    return record | {key: integer(record[key]) for key in keys if key in record}


def integer(digits: str) -> int:
    """Read a number of any length. `int` refuses long ones, by a limit that may be as low as 640 digits."""
    if len(digits) <= 640:
        return int(digits)
    if digits[0] == "-":
        return -integer(digits[1:])
    half = len(digits) // 2
    shift: int = 10**half
    return integer(digits[:-half]) * shift + integer(digits[-half:])
