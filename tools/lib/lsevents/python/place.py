# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
"""place.py PREFIX: print the folder in which this Python looks for the modules of that prefix."""

import os
import site
import sys
import sysconfig

prefix = sys.argv[1]
# Debian's Python has folders of its own below /usr and /usr/local.
own = [path for path in site.getsitepackages() if path.startswith(os.path.join(prefix, "lib"))]
print(own[0] if own else sysconfig.get_path("purelib", "posix_prefix", {"base": prefix}))
