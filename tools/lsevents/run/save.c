// SPDX-License-Identifier: GPL-2.0
/* --output: write the file whole, or leave it as it was. */

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "run/run.h"

#define TEMPORARY ".lsevents-XXXXXX"

/* strfmt() would change the bytes of a name that is not UTF-8. */
static char *beside(const char *path, const char *name)
{
	const char *slash = strrchr(path, '/');
	size_t len = slash ? slash + 1 - path : 0;
	char *result = allocate(len + strlen(name) + 1);

	stpcpy(mempcpy(result, path, len), name);

	return result;
}

/* Fail now, and not after the run, if @path cannot be written. Return it without symbolic links. */
const char *check_output(const char *path)
{
	const char *real = realpath(path, allocate(PATH_MAX));
	struct stat status;

	if (!*path || !strcmp(path, "-") ||
	    (!stat(path, &status) && (!real || !S_ISREG(status.st_mode))))
		fail("--output needs the name of an ordinary file, not '%.200s'", path);
	if ((real ? access(real, W_OK) : errno != ENOENT) ||
	    access(beside(real ?: path, "."), W_OK | X_OK))
		fail("cannot write '%.200s': %s", path, strerror(errno));

	return real ?: path;
}

static mode_t mode_for(const char *path)
{
	mode_t mask = umask(0);
	struct stat status;

	umask(mask);

	return stat(path, &status) ? 0666 & ~mask : status.st_mode & 0777;
}

/* Return false after a warning, so that the answer is still printed. */
bool save(const char *path, const char *dump, const char *run)
{
	char *temporary = beside(path, TEMPORARY);
	int fd = mkstemp(temporary);
	bool done;

	signal(SIGXFSZ, SIG_IGN);
	done = fd >= 0 && dprintf(fd, "%s%s", dump, run) >= 0 && !fchmod(fd, mode_for(path)) &&
	       !fsync(fd) && !rename(temporary, path);
	if (!done)
		warning(strfmt("cannot write '%.200s': %s", path, strerror(errno)));
	if (fd >= 0)
		close(fd);
	if (fd >= 0 && !done)
		unlink(temporary);

	return done;
}
