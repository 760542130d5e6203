// SPDX-License-Identifier: GPL-2.0
/*
 * Print every PMU's sysfs tree, and each cpuN/'s entries, as lines of
 * "PATH MODE CONTENTS", with each byte visible, for comparing two kernels.
 */

#include <ctype.h>
#include <glob.h>
#include <sys/stat.h>

#include "lib.h"

static void print_entry(const char *path, bool contents)
{
	char text[LINE_SIZE];
	struct stat st;
	ssize_t len = 0;

	if (lstat(path, &st)) {
		perror(path);
		exit(1);
	}

	if (S_ISLNK(st.st_mode))
		len = readlink(path, text, sizeof(text));
	else if (S_ISREG(st.st_mode) && contents)
		len = read_file(text, "%s", path);

	printf("%s %o ", path, st.st_mode);
	if (len < 0)
		printf("error%zd", len);
	for (ssize_t i = 0; i < len; i++)
		printf(isgraph(text[i]) ? "%c" : "\\x%02x", (unsigned char)text[i]);
	printf("\n");
}

static void print_matches(const char *pattern, bool contents)
{
	glob_t found;

	if (glob(pattern, 0, NULL, &found))
		return;

	/* On RISC-V a race decides which hart is cpu0, and so where of_node leads. */
	for (size_t i = 0; i < found.gl_pathc; i++) {
		if (!strstr(found.gl_pathv[i], "/subsystem/") &&
		    !strstr(found.gl_pathv[i], "/device/") &&
		    !strstr(found.gl_pathv[i], "/of_node"))
			print_entry(found.gl_pathv[i], contents);
	}
	globfree(&found);
}

int main(void)
{
	if (chdir(DEVICES))
		return 1;
	print_matches("*/*", true);
	print_matches("*/*/*", true);
	print_matches("*/*/*/*", true);

	if (chdir(CPUS))
		return 1;
	print_matches("cpu[0-9]*/*", false);

	return 0;
}
