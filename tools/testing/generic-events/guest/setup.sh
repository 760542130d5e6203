#!/bin/busybox sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Make the guest ready for its command. Output goes to the console log.

set -e
/bin/busybox mount -t proc proc /proc
/bin/busybox --install -s /bin
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t debugfs debugfs /sys/kernel/debug
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr
chmod 755 /
chmod 1777 /tmp
mkdir /etc
printf 'root:x:0:0::/:/bin/sh\nnobody:x:65534:65534::/:/bin/sh\n' >/etc/passwd
printf 'root:x:0:\nnobody:x:65534:\n' >/etc/group

if [ -e /job/share.tar ]; then
	mkdir /share
	tar -C /share -xf /job/share.tar
	rm /job/share.tar
fi

# Ours refuses a machine that has nothing to describe, which is worth a look too.
for module in /job/*.ko; do
	[ -e "$module" ] || break
	# As modprobe does, pass on the module's options from the kernel's command line.
	options=$(tr ' ' '\n' </proc/cmdline | sed -n "s/^$(basename "$module" .ko)\.//p")
	insmod "$module" ${options:+"$options"} || dmesg | grep -q 'perf_generic_events: no core PMU'
done
