# SPDX-License-Identifier: GPL-2.0
# Debian's packages: installed if they are the host's, else unpacked below build/.
# HINT, if set, ends an error with what the user can do instead.

# need PACKAGE[:FILE]...: install the packages whose FILE is missing. FILE is a
# command, by default of the package's name, or an absolute path.
need() {
	local spec file missing=() sudo=()

	for spec; do
		file=${spec#*:}
		[[ $file == /* && -e $file ]] || command -v "$file" >/dev/null || missing+=("${spec%%:*}")
	done
	((${#missing[@]})) || return 0

	grep -qsx ID=debian /etc/os-release ||
		die "install your system's equivalent of these Debian packages: ${missing[*]}${HINT:-}"
	((EUID == 0)) || sudo=("$(command -v sudo)") || die "as root, run: apt-get install ${missing[*]}"
	# Suites run side by side, and an update does not wait for apt's lock.
	step "installing ${missing[*]}" flock "$BUILD/logs/apt.lock" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive sh -c \
		'apt-get -q update && apt-get -qy install "$@"' sh \
		--no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}"
}

# private_apt DEBIAN_ARCH [SUITE [deb-src]]: set APT to the options for package lists of our
# own: those of the host's sources, or of SUITE on its Debian mirror.
private_apt() {
	local dir=$BUILD/debian/apt-$1-${2:-host}${3:+-$3} mirror label=Debian

	need apt:apt-get
	mkdir -p "$dir/lists/partial" "$dir/none"
	if [[ ${2:-} ]]; then
		private_apt "$(dpkg --print-architecture)"
		[[ $2 != *-security ]] || label=Debian-Security
		# shellcheck disable=SC2016 # apt expands it
		mirror=$(apt-get "${APT[@]}" indextargets --format '$(REPO_URI)' \
			'Origin: Debian' "Label: $label" | sed -n 1p)
		[[ $mirror ]] || die "apt has no Debian mirror to fetch $2 from${HINT:-}"
		echo "${3:-deb} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" \
			>"$dir/sources.list"
	fi
	APT=(-qq -o Dir::State::Lists="$dir/lists" -o Dir::State::Status=/dev/null
		-o Dir::Cache="$dir" -o APT::Architecture="$1" -o APT::Architectures::="$1"
		-o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3
		${2:+-o Dir::Etc::SourceList="$dir/sources.list" -o Dir::Etc::SourceParts="$dir/none"})
	step "reading Debian's package lists for $*" flock "$dir/update.lock" apt-get "${APT[@]}" update
}

# unpack_packages DIR PACKAGE...: fill DIR afresh, from the lists that APT names.
unpack_packages() {
	rm -rf "$1"
	mkdir -p "$1/debs"
	step "fetching ${*:2}" env -C "$1/debs" apt-get "${APT[@]}" download "${@:2}"
	printf '%s\n' "$1"/debs/*.deb | xargs -I{} dpkg-deb -x {} "$1"
	rm -r "$1/debs"
}

# suite_packages DIR DEBIAN_ARCH SUITE PACKAGE...
suite_packages() { private_apt "$2" "$3" && unpack_packages "$1" "${@:4}"; }

fetch_package() {
	local suite places=('' trixie-backports bookworm trixie)

	# Debian 12 has no riscv64, Debian 13 no MIPS, and neither has LoongArch.
	[[ $2 != loong64 ]] || places=(forky)
	for suite in "${places[@]}"; do
		private_apt "$2" "$suite"
		[[ ! $(apt-cache "${APT[@]}" madison "$3") ]] || break
	done
	unpack_packages "$1" "${@:3}"
}

# fetch_upstream FILE VERSION SUITE: the newest tarball of that Linux that SUITE still has.
fetch_upstream() {
	local version

	private_apt "$(dpkg --print-architecture)" "$3" deb-src
	version=$(apt-cache "${APT[@]}" madison linux | awk -v start="$2." 'index($3, start) == 1 { print $3 }' |
		sort -V | tail -n 1)
	[[ $version ]] || die "Debian's $3 no longer has Linux $2${HINT:-}"
	step "fetching Linux $version" env -C "${1%/*}" \
		apt-get "${APT[@]}" source --only-source --download-only --tar-only "linux=$version"
	mv "${1%/*}/linux_${version%-*}.orig.tar.xz" "$1"
	rm -f "${1%/*}/linux_$version.debian.tar.xz"
}

# debian_package DIR DEBIAN_ARCH PACKAGE...: have their files in DIR.
debian_package() { once "$1.done" "${*:3}" fetch_package "$@"; }

# build_package NAME: from the source in build/NAME/source. Prints where the package is.
build_package() {
	need debhelper:dh dpkg-dev:dpkg-buildpackage build-essential:g++
	step "building the package in build/$1" env -C "$BUILD/$1/source" -u PREFIX -u DESTDIR \
		DEB_BUILD_OPTIONS=noautodbgsym dpkg-buildpackage --build=binary --no-sign
	(cd "$TOP" && printf '%s\n' "build/$1"/*.deb)
}

# build_rpm NAME SPEC: from the tarball in build/NAME/SOURCES. Prints where the packages are.
# On Debian, rpm does not know what is installed, and need has seen to it.
build_rpm() {
	step "building the packages in build/$1" env -u PREFIX -u DESTDIR -u LIBDIR \
		rpmbuild -ba --nodeps --define "_topdir $BUILD/$1" --define "_dbpath $BUILD/$1/db" "$2"
	(cd "$TOP" && printf '%s\n' "build/$1"/{RPMS/*,SRPMS}/*.rpm)
}
