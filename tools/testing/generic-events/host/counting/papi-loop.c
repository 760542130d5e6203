// SPDX-License-Identifier: GPL-2.0
/* papi-loop CPU...: print what PAPI counts of 100 million instructions, shared among those CPUs. */

#include <papi.h>

#include "lib.h"

int main(int argc, char **argv)
{
	long long counts[2];
	int set = PAPI_NULL;

	if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT || PAPI_create_eventset(&set) ||
	    PAPI_add_event(set, PAPI_TOT_INS) || PAPI_add_event(set, PAPI_TOT_CYC) ||
	    PAPI_start(set))
		return 1;

	for (int i = 1; i < argc; i++) {
		pin(atoi(argv[i]));
		execute(100000000 / (argc - 1));
	}
	if (PAPI_stop(set, counts))
		return 1;

	printf("%lld\n", counts[0]);

	return 0;
}
