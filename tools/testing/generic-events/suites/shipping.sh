# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold a command for the guest's shell
# The library and the static program as others get them: installed, packaged, vendored or copied.

EXAMPLE=$LIBRARY/example/bench.c

functions() { grep -o 'lsevents_[a-z_]*' "$LIBRARY/liblsevents.map" | sort; }

# Enter a directory outside the checkout.
go_outside() {
	cd "$(mktemp -d -p /tmp)" || exit
	# shellcheck disable=SC2064 # the directory is this one, wherever the test ends
	trap "rm -rf $PWD" EXIT
}

# example_runs CC_ARG...: on a machine that is said to have no counters, as this one may.
example_runs() {
	mkdir -p sys/bus/{cpu,event_source/devices}
	cp "$EXAMPLE" .
	gcc -Wall -Wextra -Werror -o bench bench.c "$@"
	has "$(SYSFS_PATH=sys PERF_CPUID=GenuineIntel-6-97-2 ./bench)" 'cycles has no count' 'LLC-load-misses has no count'
}

# with_pkg_config LIBDIR: linked to the shared library, and then to the static one.
with_pkg_config() {
	export PKG_CONFIG_LIBDIR=$1/pkgconfig
	# Without -r, read takes a backslash for an escape, as pkg-config means it.
	# shellcheck disable=SC2162
	read -a flags <<<"$(pkg-config --cflags --libs liblsevents)"
	example_runs "${flags[@]}"
	has "$(objdump -p bench)" liblsevents.so.1 LIBLSEVENTS_1
	example_runs -static "${flags[@]}"
}

installs_and_uninstalls() {
	go_outside
	rsync -a --exclude=/build --exclude=/.git "$TOP/" origin
	plain_git init -q origin && plain_git -C origin add . && plain_git -C origin commit -qm all
	git clone -q "file://$PWD/origin" clone
	PROJECT=$PWD/clone prefix="$PWD/my prefix"
	mk lsevents CFLAGS=-g LDFLAGS=-Wl,-z,now
	silent find clone/build -name 'liblsevents.so*'

	same "$(mk install PREFIX="$prefix" LIBDIR=lib64 CFLAGS=-g LDFLAGS=-Wl,-z,now)" "$prefix/bin/lsevents"
	for file in bin/lsevents lib64/liblsevents.so; do
		has "$(readelf -dS "$prefix/$file")" BIND_NOW .debug_info
	done
	mv clone away
	with_pkg_config "$prefix/lib64"

	touch "$prefix/lib64/other"
	PROJECT=$PWD/away mk uninstall PREFIX="$prefix" LIBDIR=lib64
	same "$(find "$prefix" ! -type d)" "$prefix/lib64/other"
}

# unpacked_packages_work LIBDIR: here.
unpacked_packages_work() {
	has "$(usr/bin/lsevents --cpu sapphirerapids)" 'L3 load misses'
	has "$(objdump -p usr/bin/lsevents)" libbpf.so
	ls usr/share/{bash-completion/completions/lsevents,zsh/*/_lsevents,man/man3/liblsevents.3*}
	for name in $(functions); do
		man -M usr/share/man -w "$name"
	done
	has "$(PYTHONPATH=$(echo usr/lib*/python3*/*-packages) python3 -B -c \
		'import lsevents; print(lsevents.describe("LLC-load-misses", "sapphirerapids"))')" 'L3 load misses'
	lacks "$(<"$1/pkgconfig/liblsevents.pc")" rpath
	LD_LIBRARY_PATH=$1 PKG_CONFIG_SYSROOT_DIR=$PWD with_pkg_config "$1"
}

debs_work() {
	mk lsevents-deb
	debs=("$BUILD"/lsevents-deb/*.deb)
	same ${#debs[@]} 4
	silent lintian --fail-on error,warning --allow-root "${debs[@]}"
	go_outside
	printf '%s\0' "${debs[@]}" | xargs -0I{} dpkg-deb -x {} .
	unpacked_packages_work "$PWD"/usr/lib/*-linux-*
}

rpms_work() {
	rpms=$(mk lsevents-rpm | grep /RPMS/)
	go_outside
	for rpm in $rpms; do
		rpm2cpio "$TOP/$rpm" | cpio --quiet -id
	done
	unpacked_packages_work "$(dirname "$PWD"/usr/lib*/pkgconfig)"
}

drop_in_works() {
	files=$(mk drop-in)
	go_outside
	for file in $files; do
		cp "$TOP/$file" .
	done
	example_runs -I. lsevents.c
	# There, char has no sign.
	"$(cross_prefix arm64)gcc" -std=c11 -Wall -Wextra -Werror -fsyntax-only lsevents.c
}

libraries_cross_compile() {
	cross=$(cross_prefix arm64)
	submake -sC "$LIBRARY" OUTPUT="$(realpath --relative-to="$LIBRARY" "$TMP")/" CC="${cross}gcc" public
	same "$("${cross}nm" -gj --defined-only "$TMP/public/liblsevents.a" | sort)" \
		"$(functions)"
	"${cross}gcc" -static -I"$TMP/public" -o "$TMP/bench" "$EXAMPLE" "$TMP/public/liblsevents.a"
}

# static_answers ARCH: the emulator has this machine's libraries, out of the program's sight.
static_answers() {
	program=$TOP/$(mk lsevents-static ARCH="$1")
	go_outside
	cp "$program" lsevents
	emulator=() as_root=()
	if [[ $1 != "$(uname -m)" ]]; then
		mkdir qemu
		with_libraries qemu "$(command -v "qemu-$1")"
		emulator=(qemu/ld-* --library-path /qemu "/qemu/qemu-$1")
	fi
	((EUID == 0)) || as_root=(unshare -r)
	same "$("${as_root[@]}" /usr/sbin/chroot . "${emulator[@]}" /lsevents --json --cpu m6i@5.15)" \
		"$("$LSEVENTS" --json --cpu m6i@5.15)"
}

# Debian's kernel has BTF, and its guest no libc. For ICOUNT, see collect in exact.sh.
static_reads_exactly() {
	cp "$TOP/$(mk lsevents-static ARCH="${UNAME[$(machine_arch "$1")]}")" "$TMP/program"
	chmod 755 "$TMP"
	out=$(SHARE=$TMP PERF=0 ICOUNT=0 guest "$1" debian 'rmmod perf_generic_events
		/share/program -J cycles && su nobody -c "/share/program -J cycles"')
	same "$(jq -r .source <<<"$out" | xargs)" 'kernel catalogue'
}

# The loop has a million rounds, each of a few instructions.
example_counts() {
	mk drop-in
	"$(cross_prefix arm64)gcc" -O1 -static -I"$BUILD/drop-in" -o "$TMP/bench" "$EXAMPLE" "$BUILD/drop-in/lsevents.c"
	chmod 755 "$TMP"
	SHARE=$TMP PERF=0 guest "$1" stock 'for cpus in 1 4; do su nobody -c "taskset $cpus /share/bench"; done' | tee "$TMP/out"
	same "$(awk '$1 == "instructions" && $NF >= 3e6 && $NF < 1e7' "$TMP/out" | wc -l)" 2
}

need lintian rpm:rpmbuild rpm2cpio cpio qemu-user:qemu-aarch64 man-db:man rsync
need_compiler arm64
use_lsevents

check "shipping: the example builds against a clone's installation, and make uninstall removes all" installs_and_uninstalls
check "shipping: it builds against the Debian packages, which are clean under lintian" debs_work
check "shipping: it builds against the RPMs" rpms_work
check "shipping: it builds from the drop-in alone" drop_in_works
check "shipping: it builds against the static library of a cross compiler" libraries_cross_compile
check "shipping: there is no static program for an unknown ARCH" refuses 'ARCH can be' mk lsevents-static ARCH=vax
for arch in x86_64 aarch64 ppc64le; do
	check "shipping: the static program for $arch answers with no libc" static_answers $arch
done
wait
on biglittle 'the example counts instructions on both halves, as an ordinary user' example_counts
on 'biglittle power9' 'the static program reads the kernel exactly for root' static_reads_exactly
