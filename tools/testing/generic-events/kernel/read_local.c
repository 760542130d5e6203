// SPDX-License-Identifier: GPL-2.0
/*
 * Read an event as BPF's helpers do, for tests on kernels that have no BPF.
 *
 * The ioctl of debugfs perf_read_local takes an event's descriptor as its
 * command, and room for the count and the two times as its argument.
 */

#include <linux/debugfs.h>
#include <linux/file.h>
#include <linux/perf_event.h>
#include <linux/uaccess.h>

static long read_local(struct file *own, unsigned int fd, unsigned long arg)
{
	struct file *file = perf_event_get(fd);
	u64 values[3];
	int err;

	if (IS_ERR(file))
		return PTR_ERR(file);

	err = perf_event_read_local(file->private_data, &values[0], &values[1], &values[2]);
	fput(file);
	if (err)
		return err;

	return copy_to_user((void __user *)arg, values, sizeof(values)) ? -EFAULT : 0;
}

static const struct file_operations read_local_fops = {
	.unlocked_ioctl	= read_local,
};

static int __init read_local_init(void)
{
	debugfs_create_file("perf_read_local", 0600, NULL, NULL, &read_local_fops);
	return 0;
}
late_initcall(read_local_init);
