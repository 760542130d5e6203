# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian packages that are unpacked below build/ rather than installed: those
# of another architecture or suite. The host's apt state is left alone.

# debian_arch ARCH: Debian's name for a kbuild architecture.
debian_arch() {
	case $1 in
	x86) echo amd64 ;;
	powerpc) echo ppc64el ;;
	*) echo "$1" ;;
	esac
}

# private_apt DEBIAN_ARCH SUITE: set APT to the options for fresh package lists.
# With SUITE "" they are those of the host's sources, else of its Debian mirror.
private_apt() {
	local dir=$BUILD/debian/apt-$1-${2:-host} mirror

	if [[ $2 ]]; then
		private_apt "$1" ""
		# shellcheck disable=SC2016 # apt expands it
		mirror=$(apt-get "${APT[@]}" indextargets --format '$(REPO_URI)' \
			'Origin: Debian' 'Label: Debian' | sed -n 1p)
		[[ $mirror ]] || die "apt has no Debian mirror to fetch $2 from"
	fi

	mkdir -p "$dir/lists/partial" "$dir/none"
	APT=(-qq -o Dir::State::Lists="$dir/lists" -o Dir::State::Status=/dev/null
		-o Dir::Cache="$dir" -o APT::Architecture="$1" -o APT::Architectures::="$1"
		-o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3)
	if [[ $2 ]]; then
		echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
			"$mirror $2 main" >"$dir/sources.list"
		APT+=(-o Dir::Etc::SourceList="$dir/sources.list"
			-o Dir::Etc::SourceParts="$dir/none")
	fi
	apt-get "${APT[@]}" update >&2 || die "could not read the package lists for $1"
}

# unpack_packages DIR PACKAGE...: fill DIR afresh, from the lists that APT names.
unpack_packages() {
	local dir=$1 deb

	say "fetching ${*:2}"
	rm -rf "$dir"
	mkdir -p "$dir/debs"
	(cd "$dir/debs" && apt-get "${APT[@]}" download "${@:2}" >&2) ||
		die "could not download ${*:2}"
	for deb in "$dir"/debs/*.deb; do
		dpkg-deb -x "$deb" "$dir"
	done
	rm -r "$dir/debs"
}

fetch_package() {
	private_apt "$2" "$3"
	unpack_packages "$1" "$4"
}

# debian_package DIR DEBIAN_ARCH SUITE PACKAGE: have PACKAGE's files in DIR.
debian_package() {
	once "$1.done" "$4" fetch_package "$@"
}
