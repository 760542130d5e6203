#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""check_ctrl_c.py LSEVENTS...: type Ctrl-C on the terminal of lsevents --run."""

import os
import pty
import signal
import sys

# It waits a moment for a second signal, and then dies of the first.
COMMAND = """trap 'echo caught' INT; sleep 30 & echo ready; wait; kill $!; sleep 0.5
    trap - INT; kill -INT $$"""

pid, terminal = pty.fork()
if not pid:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execvp(sys.argv[1], [*sys.argv[1:], "--run", "--repeat", "3", "--", "sh", "-c", COMMAND])

said = b""
try:
    while b"ready" not in said:
        said += os.read(terminal, 4096)
    os.write(terminal, b"\x03")
    while more := os.read(terminal, 4096):
        said += more
except OSError:
    pass

status = os.waitpid(pid, 0)[1]
assert os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGINT, (status, said)
assert said.count(b"ready") == said.count(b"caught") == 1, said
assert b" elapsed, with " in said and b"instructions" in said, said
