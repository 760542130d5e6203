# SPDX-License-Identifier: GPL-2.0
# The kernels that FLAVOR chooses from.

FLAVORS='patched stock debug module module-debug module-btf debian deb'

check_flavor() {
	[[ $1 == @(${FLAVORS// /|}) ]] || die "unknown FLAVOR '$1'; the flavors are: $FLAVORS"
}

make_own_module() {
	step "preparing ${OBJ##*/} for modules" quick_kbuild "$OBJ" "$1" modules
	build_module "$OBJ" "$OBJ.module" ARCH="$1" CROSS_COMPILE="$(cross_prefix "$1")"
}

# own_module ARCH: build the module for OBJ, in $OBJ.module.
own_module() { once "$OBJ.module.done" "$(digest "$IMAGE" "${MODULE_FILES[@]}")" make_own_module "$1"; }

# debian_headers DEBIAN_ARCH VERSION: the package of that kernel's headers, if this Debian
# has it. The name of the package that leads there has the version only for a backport.
debian_headers() {
	private_apt "$1"
	apt-cache "${APT[@]}" depends linux-headers-{"$2"-,}"${1/ppc64el/powerpc64le}" 2>/dev/null |
		sed -n "s/.*Depends: \(linux-headers-$2\.\)/\1/p" | sed -n 1p
}

# fetch_debian_kernel DIR DEBIAN_ARCH VERSION [IMAGE]: its headers, fit to build
# against where they lie, and with IMAGE the kernel.
fetch_debian_kernel() {
	local dir=$1 headers needs

	headers=$(debian_headers "$2" "$3")
	[[ $headers ]] || die "this Debian has no Linux $3"
	private_apt "$2"
	needs=$(apt-cache "${APT[@]}" depends "$headers")
	unpack_packages "$dir" "$headers" "$(grep -om1 'linux-headers-.*-common' <<<"$needs")" \
		${4:+"${headers/headers/image}"}

	# kbuild's own programs must be the host's.
	private_apt "$(dpkg --print-architecture)"
	unpack_packages "$dir/host" "$(grep -om1 'linux-kbuild-[^:> ]*' <<<"$needs")"
	cp -a "$dir/host/usr" "$dir"
	sed -i "s| /usr/src/| $dir/usr/src/|" "$dir/usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" "$dir/headers"
}

# Debian's unmodified kernel. Its x86 build has no simulator, so no PMU.
debian_kernel() {
	local dir=$BUILD/debian/kernel-${DEBIAN_ARCH[$1]} module

	[[ $1 != x86 ]] || say "Debian's kernel has no simulator, so it finds no PMU on x86"
	[[ $1 == @(x86|powerpc|arm64) ]] || die "FLAVOR=debian is set up only for x86, POWER and arm64"
	need_compiler "$1"
	once "$dir.done" image fetch_debian_kernel "$dir" "${DEBIAN_ARCH[$1]}" "$DEFAULT_BASE" image
	once "$dir.module.done" "$(digest "${MODULE_FILES[@]}")" \
		build_module "$dir/headers" "$dir.module" CROSS_COMPILE="$(cross_prefix "$1")"

	cp "$dir"/boot/vmlinu* "$2/kernel"
	cp "$dir.module"/*.ko "$2/root/job"
	[[ $1 == arm64 ]] || return 0
	while read -r module; do
		xz -dc "$module" >"$2/root/job/$(basename "$module" .xz)"
	done < <(find "$dir" -name virtio_mmio.ko.xz -o -name virtio_console.ko.xz)
}

# A stock kernel that lsevents can read through BPF.
btf_kernel() {
	need pahole zlib1g-dev:/usr/include/zlib.h
	# The kernel's libbpf has -Werror, and quick_kbuild hides from GCC what came from a macro.
	HOSTCFLAGS=-w build_kernel stock "$1" btf
}

packaged_kernel() {
	local debs=("$BUILD"/deb/linux-image-*-generic-events_*_"${DEBIAN_ARCH[$1]}".deb)

	((${#debs[@]})) || die "FLAVOR=deb boots what make deb built, and it built none for $1"
	dpkg-deb -x "${debs[0]}" "$2/deb"
	cp "$2"/deb/boot/vmlinu* "$2/kernel"
}

# flavor_kernel FLAVOR ARCH DIR: put the kernel at DIR/kernel, and any modules
# for the guest to load in DIR/root/job.
flavor_kernel() {
	[[ $1 != module* || $2 != @(loongarch|mips|s390) ]] || die "there is no module for $2: it needs the series"
	case $1 in
	debian) debian_kernel "$2" "$3" ;;
	deb) packaged_kernel "$2" "$3" ;;
	patched | stock) build_kernel "$1" "$2" ${FOR_BENCH:+bench} ;;
	debug) build_kernel patched "$2" debug ;;
	module) build_kernel stock "$2" ;;
	module-debug) build_kernel stock "$2" debug ;;
	module-btf) btf_kernel "$2" ;;
	esac

	# KERNEL_IMAGE is for a test that has built a kernel of its own.
	[[ -e $3/kernel ]] || cp "${KERNEL_IMAGE:-$IMAGE}" "$3/kernel"
	[[ $1 == module* ]] || return 0
	own_module "$2"
	cp "$OBJ.module"/*.ko "$3/root/job"
}
