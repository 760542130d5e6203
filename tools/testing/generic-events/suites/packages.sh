# SPDX-License-Identifier: GPL-2.0
# What goes to a real machine: kernel packages, the DKMS package, the selftests.

# The config asks for the simulator, which the package's tree must not know.
deb_boots() {
	mk deb CONFIG="$WORK/patched/obj-x86/.config"
	out=$(guest skylake deb 'uname -r; dmesg
		grep perf/generic_events /sys/devices/system/cpu/hotplug/states')
	has "$out" -generic-events perf/generic_events:online 'software events only'
	lacks "$out" 'simulated PMU'

	dpkg-deb -x "$BUILD"/deb/linux-image-*.deb "$TMP"
	grep -q perf_generic_publish "$TMP"/boot/System.map-*
	! grep -E 'pmu_sim|PMU_SIM|mock_pmu|EVENTS_HELPERS' "$TMP"/boot/{System.map,config}-* ||
		fail "the package has test code"
}

bad_configs() {
	refuses 'cannot read' mk deb CONFIG="$TMP/none"
	refuses 'is not the .config' mk deb CONFIG="$TOP/README.md"
	refuses 'limit of 4 MiB' mk deb CONFIG=/dev/zero
	refuses 'neither' mk module KDIR="$TMP"
}

tar_runs() {
	tar -C "$TMP" -xzf "$TOP/$(mk selftests-tar)"
	for name in alderlake:'model: 151' power9:'cpu: POWER9' arm64:'CPU part: 0xd07' arm32:'CPU part: 0xc0f' \
		riscv64:'isa: rv64' loongarch64:'Model Name: Loongson' mips:'cpu model: MIPS P5600' s390x:'vendor_id: IBM'; do
		out=$(SHARE=$TMP PERF=0 guest "${name%%:*}" patched /share/generic-events-selftests/run.sh)
		has "$out" "# ${name#*:}"
	done
}

dkms_deb_is_clean() {
	deb=$(mk dkms-deb)
	silent lintian --fail-on error,warning --allow-root "$TOP/$deb"
}

# dkms_build RELEASE KDIR [ARG...]: with no sign_file, dkms makes no key of its own on this machine.
dkms_build() {
	dpkg-deb -x "$BUILD"/dkms/*.deb "$TMP"
	mkdir -p "$TMP"/{dkms,modules}
	sign_file=/nonexistent /usr/sbin/dkms build "perf-generic-events/$(dpkg-deb -f "$BUILD"/dkms/*.deb Version)" \
		-k "$1" --kernelsourcedir "$2" --sourcetree "$TMP/usr/src" --dkmstree "$TMP/dkms" \
		--installtree "$TMP/modules" "${@:3}"
}

# 77 is the status that lets a kernel's installation go on. These headers would fail any build.
dkms_skips() {
	mkdir -p "$TMP/headers/include"
	printf '%s\n' CONFIG_{PERF_EVENTS,SYSFS}=y >"$TMP/headers/.config"
	for kernel in {5.10.0-9,5.14.0-503.11.1.el9_5.x86_64,5.15.0-130-generic}:x86_64:10 \
		{4.18.0-553.el8_10.x86_64,5.9.16,99.1.0}:x86_64:77 6.12.9:{s390x:77,riscv64:10,armv7l:10} \
		{6.8.0-3,"$(bases | tail -n 1).20"}:aarch64:10; do
		IFS=: read -r release arch wanted <<<"$kernel"
		dkms_build "$release" "$TMP/headers" -a "$arch" && status=0 || status=$?
		same "$release $arch $status" "$release $arch $wanted"
	done
}

# dkms_builds VERSION: against Debian's headers.
dkms_builds() {
	is_native x86 || skip "dkms builds for the host, and these headers are for x86"
	[[ $1 == "$DEFAULT_BASE" || $(debian_headers amd64 "$1") ]] || skip "this Debian has no Linux $1"
	dir=$BUILD/debian/headers-$1
	(lock "$WORK"; once "$dir.done" headers fetch_debian_kernel "$dir" amd64 "$1")
	release=$(readlink "$dir/headers")
	release=${release##*linux-headers-}
	has "$release" "$1."

	dkms_build "$release" "$dir/headers"
	has "$(find "$TMP/dkms" -name 'perf_generic_events.ko*' -exec /sbin/modinfo -F vermagic {} +)" \
		"$release"
	log=$(find "$TMP/dkms" -name make.log -exec cat {} +)
	lacks "$log" warning:
	has "$(/sbin/modinfo -F vermagic "$TOP/$(mk module KDIR="$dir/headers")")" "$release"
}

# Its scripts are run with a dkms that only says what it was asked.
dkms_rpm_is_the_same() {
	rpm=$TOP/$(mk dkms-rpm | grep noarch)
	mkdir "$TMP"/{rpm,deb}
	rpm2cpio "$rpm" | cpio --quiet -idD "$TMP/rpm"
	dpkg-deb -x "$BUILD"/dkms/*.deb "$TMP/deb"
	diff -r "$TMP"/{rpm,deb}/usr/src
	has "$(rpm -qpR "$rpm")" dkms
	fake dkms 'echo "$@"'
	module="-m perf-generic-events -v $(dpkg-deb -f "$BUILD"/dkms/*.deb Version)"
	has "$(rpm -qp --qf '%{POSTTRANS}' "$rpm" | sh)" "add $module" "install $module"
	has "$(rpm -qp --qf '%{PREUN}' "$rpm" | sh)" "remove $module --all"
}

need rpm pahole lintian dkms:/usr/sbin/dkms kmod:/sbin/modinfo debhelper:dh dh-dkms:dh_dkms \
	build-essential:g++
ONLY='' prebuild skylake patched
check "packages: the DKMS package is clean under lintian" dkms_deb_is_clean
check "packages: a bad CONFIG or KDIR is refused" bad_configs
wait
check "packages: dkms skips a kernel or an architecture that we do not support" dkms_skips
check "packages: the DKMS RPM has the same files, and adds and removes the module" dkms_rpm_is_the_same
check "packages: dkms builds for Debian's 6.1" dkms_builds 6.1
wait
check "packages: dkms builds for Debian's 6.12" dkms_builds 6.12
check "packages: the selftests' tar runs, and names the CPU" tar_runs
check "packages: the kernel of make deb boots, and has no simulator" deb_boots
