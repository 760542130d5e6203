// SPDX-License-Identifier: GPL-2.0
/* Keep busy on each core type in turn, for long enough to be multiplexed there. */

#include <time.h>

#include "lib.h"

#define VISITS		4
#define VISIT_CLOCKS	(CLOCKS_PER_SEC / 8)

int main(void)
{
	discover();
	for (int i = 0; i < VISITS; i++) {
		pin(pmus[i % nr_pmus].cpu);
		for (clock_t start = clock(); clock() - start < VISIT_CLOCKS;)
			spin();
	}

	return 0;
}
