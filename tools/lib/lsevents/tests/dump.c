// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* a dump with any changed digit is refused, and one that was only saved otherwise is the same */

#include <ctype.h>
#include <errno.h>

#include "tests/test.h"
#include "words/causes/causes.h"

/* Its last line has no count and no checksum, so it is not checked. */
static const char by_hand[] =
	"lsevents-dump 3\ncpuid GenuineIntel-6-97-5\nrelease 6.12.122-1\nguest yes\n"
	"hypervisor KVM\ndenied EACCES\nparanoid -1\n"
	"warning /home/données/sys/bus/event_source/devices/cpu_atom/caps/pmu_name:  it is\n"
	"+ longer than 4096 bytes\n"
	"pmu cpu_core\ncpus 0-15,18\ntype 4\ngeneral-counters 8\nfixed-counters 4\n"
	"file cycles event=0x3c\nfile branches\nopens node-loads no\n"
	"listed LLC-loads event=0x2a,umask=0x01,offcore_rsp=0x10001\n"
	"pmu cpu_atom\ncpus\nend-of-dump\n";

/* Return the dump of the machine in @text, or the message that refuses it. */
static const char *read_and_write(const char *text)
{
	static struct lse_machine machine;
	static char result[4096];
	struct lse_pool pool = {};
	int err;

	memset(&machine, 0, sizeof(machine));
	err = lse_is_dump(text) ? lse_machine_from_dump(&pool, &machine, text) : -ENODATA;
	if (err == -ENODATA)
		stpcpy(result, "no dump");
	else
		snprintf(result, sizeof(result), "%s%s", err ? "refused: " : "",
			 err ? lse_say_error(&pool) : lse_dump(&pool, &machine));
	lse_pool_free(&pool);

	return result;
}

static void change_each_digit(char *dump)
{
	for (char *c = dump; *c; c++) {
		const char was = *c;

		for (const char *digit = "0123456789abcdef"; isxdigit(was) && *digit; digit++) {
			*c = *digit;
			if (*c != tolower(was) && !expect(strstr(read_and_write(dump), "refused")))
				puts(dump);
		}
		*c = was;
	}
}

/* Return @dump with @before and @after around each line, and @space for each space. */
static const char *saved(const char *dump, const char *before, const char *space, const char *after)
{
	static char text[8192];
	char *end = stpcpy(text, "\xef\xbb\xbf# lsevents-dump of ours\n```\n");

	for (const char *c = dump; *c; c++) {
		if (c == dump || c[-1] == '\n')
			end = stpcpy(end, before);
		end = stpcpy(end, *c == '\n' ? after : *c == ' ' ? space : (char[]) { *c, '\0' });
	}
	stpcpy(end, "```\nThanks\n");

	return text;
}

int main(void)
{
	char dump[4096], changed[4096];

	stpcpy(dump, read_and_write(by_hand));
	/* The checksum is a stored format, so this value of version 2 must always be taken. */
	stpcpy(changed, dump);
	changed[strlen("lsevents-dump ")] = '2';
	stpcpy(strstr(changed, "end-of-dump"), "end-of-dump 23 02703ab8\n");
	expect_text(read_and_write(changed), dump);
	expect_text(read_and_write(dump), dump);

	change_each_digit(dump);
	memcpy(changed, dump, sizeof(dump));
	strstr(changed, "0x3c")[2] = '4';
	expect(strstr(read_and_write(changed), "checksum does not match. Copy the dump again."));
	snprintf(changed, strlen(dump) - 2, "%s", dump);
	expect(strstr(read_and_write(changed), "checksum does not match"));

	expect_text(read_and_write(saved(dump, "", " ", "\r\n\r\n")), dump);
	expect_text(read_and_write(saved(dump, "", " ", "\r")), dump);
	expect_text(read_and_write(saved(dump, "\t  ", "\t", " \t\n")), dump);
	expect_text(read_and_write(saved(dump, "> > ", "\xc2\xa0", "\n>\n")), dump);
	expect_text(read_and_write(saved(dump, "2026-01-05T10:00:00.1234567Z ", " ", "\n")), dump);
	expect_text(read_and_write(saved(dump, "[10:00:00] \e[32m", " ", "\e[0m\n")), dump);
	expect(!strstr(read_and_write(saved(dump, "", "  ", "\n")), "refused: "));

	for (size_t i = 0; i <= strlen(dump); i++)
		changed[i] = toupper(dump[i]);
	expect_text(read_and_write(changed), dump);

	return test_status();
}
