// SPDX-License-Identifier: GPL-2.0
/* The module works for a loader that may load modules and nothing else. */

#include <linux/capability.h>

#include "guest.h"

int main(void)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct caps[2] = {
		{ .effective = 1 << CAP_SYS_MODULE, .permitted = 1 << CAP_SYS_MODULE },
	};

	start_tests();
	plan_tests(1);
	expect(!unload_module(), "cannot unload");
	expect(!syscall(SYS_capset, &header, caps), "cannot drop the capabilities");

	expect(try_open(make_attr(PERF_TYPE_HARDWARE, 0), 0) == -EACCES, "the loader may count");
	expect(!load_module(), "cannot load");
	expect(exists(CPUS "/cpu0/events/cycles"), "cycles are not listed");
	report("the module loads with CAP_SYS_MODULE alone");

	finish_tests();
}
