# SPDX-License-Identifier: GPL-2.0
# Make the booted part of the history: boot each kernel on each CPU, and read its encodings.

CATALOGUE=$BUILD/catalogue

# Their drivers name the models, and each boots every machine.
whole_kernels() { echo "$STOCK_ONLY" && bases; }
catalogue_kernels() { { stock_kernels && bases; } | sort -Vu; }

# on_kernel VERSION COMMAND...: in a process of its own, with that kernel's tree prepared.
on_kernel() (
	BASE=$1 KERNEL_SRC='' UNPATCHED=1 prepare_base
	"${@:2}"
)

show_tree() { echo "$PRISTINE"; }

last_value() { machine_get "$@" | tail -n 1; }

# list_cpus: set MACHINES, and write a line for each CPU to $CATALOGUE/cpus, with its machine,
# architecture, name and identifier.
list_cpus() {
	local version name trees=()

	need git python3
	mkdir -p "$CATALOGUE"
	for version in $(whole_kernels); do
		trees+=("$(on_kernel "$version" show_tree)")
	done
	MACHINES=$CATALOGUE/machines.conf
	python3 "$HARNESS/host/driver_models.py" "${trees[@]}" |
		cat "$HARNESS/machines.conf" - "$HARNESS/catalogue.conf" >"$MACHINES"

	for name in $(machine_names | awk '!seen[$0]++'); do
		git config -f "$MACHINES" --get-regexp "^$name\.(id|name|variant)$" >/dev/null || continue
		printf '%s\t%s\t%s\t%s\n' "$name" "$(machine_arch "$name")" \
			"$([[ $(machine_get "$name" variant) ]] || last_value "$name" name)" \
			"$(last_value "$name" id)"
	done >"$CATALOGUE/cpus"
}

cpus_of() { awk -F '\t' -v arch="$1" '$2 == arch { print $1 }' "$CATALOGUE/cpus"; }

# make_guest stock|patched ARCH DIR: put a kernel and its initramfs there. With hundreds of boots
# to do, the guest has only BusyBox, the module, and WITH_LSEVENTS if that names a program.
make_guest() {
	local busybox=$BUILD/debian/busybox-$2

	need cpio
	debian_package "$busybox" "${DEBIAN_ARCH[$2]}" busybox-static
	rm -rf "$3"
	mkdir -p "$3"/root/{bin,dev,proc,sys}
	install "$(find "$busybox" -type f -path '*/bin/busybox')" "$3/root/bin"
	install "$HARNESS/guest/read-pmus.sh" "$3/root/init"
	build_kernel "$1" "$2"
	cp "$IMAGE" "$3/kernel"
	[[ $1 == patched ]] || { own_module "$2" && cp "$OBJ.module"/*.ko "$3/root/module.ko"; }
	(cd "$3" && digest . >../digest && mv ../digest .)
	[[ ! ${WITH_LSEVENTS:-} ]] || install "$WITH_LSEVENTS" "$3/root/bin/lsevents"
	pack "$3/root" >"$3/initramfs"
}

# read_cpu GUEST ARCH MACHINE FILE [PROGRAM_DIGEST]: boot, unless FILE is from that very guest.
# A boot with lsevents in it serves as well as one without, and also leaves FILE.dump.
read_cpu() {
	local key port

	"$2_args" "$3" "$1"
	key="$(<"$1/digest") ${QEMU[*]} $CMDLINE ${5:-}"
	[[ ! -e $4.done || $(<"$4.done") != "$key"* ]] || return 0

	rm -f "$4".{done,status}
	for port in console:"$4.log" out:"$4" err:"$4.dump" status:"$4.status"; do
		QEMU+=(-chardev "file,id=${port%%:*},path=${port#*:}")
	done
	timeout -k 5 300 "${QEMU[@]}" -nodefaults -display none -nic none -no-reboot -accel tcg \
		-m "$([[ $2 == x86 ]] && echo 64M || echo 512M)" -kernel "$1/kernel" -initrd "$1/initramfs" \
		-append "$CMDLINE panic=-1 panic_on_warn=1 oops=panic loglevel=5 -- $PORTS" </dev/null
	sed -i 's/\r$//' "$4"{,.dump,.status}
	[[ $(<"$4.status") == finished ]] && echo "$key" >"$4.done"
}

# read_cpus VERSION stock|patched ARCH DIR MACHINE...: fill DIR with what they list.
read_cpus() {
	local guest=$4/guest-$3 name program=${WITH_LSEVENTS:+$(sha1sum <"$WITH_LSEVENTS")}

	on_kernel "$1" make_guest "$2" "$3" "$guest"
	say "reading $(($# - 4)) CPUs on the $2 Linux $1 for $3"
	rm -f "$4/failed"
	for name in "${@:5}"; do
		wait_for_a_core
		[[ ! -e $4/failed ]] || break
		{ read_cpu "$guest" "$3" "$name" "$4/$name" "$program" || touch "$4/failed"; } &
	done
	wait
	for name in "${@:5}"; do
		[[ -e $4/$name.done ]] || die "Linux $1 failed on $name: see $4/$name.log"
	done
}

# read_kernel VERSION ARCH
read_kernel() {
	local names

	mapfile -t names < <(cpus_of "$2")
	read_cpus "$1" stock "$2" "$CATALOGUE/$1" "${names[@]}"
}

# read_series VERSION ARCH: the mappings that the series corrects.
read_series() {
	local name names=()

	for name in $(cpus_of "$2"); do
		[[ ! $(machine_get "$name" corrected) ]] || names+=("$name")
	done
	read_cpus "$1" patched "$2" "$CATALOGUE/series" "${names[@]}"
}

# make_catalogue: write a copy of the library's data to $CATALOGUE/new, with the generated files
# made afresh. Only the guests whose kernel or CPU changed boot again.
make_catalogue() {
	local version arch releases=() newest new=$CATALOGUE/new

	list_cpus
	for version in $(catalogue_kernels); do
		releases+=("$(on_kernel "$version" kernel_version)")
		read_kernel "$version" x86
		[[ ${SOURCE_ONLY[$version]:-} ]] || read_kernel "$version" powerpc
	done
	# Of the others, only this one has POWER tables of its own.
	read_kernel 5.10 powerpc
	newest=$(bases | tail -n 1)
	for arch in x86 powerpc; do
		read_series "$newest" "$arch"
	done

	rm -rf "$new"
	cp -r "$TOP/tools/lib/lsevents/data" "$new"
	export PYTHONPATH=$TOP/tools/lib/lsevents/compile
	python3 -B "$HARNESS/host/write_catalogue.py" "$CATALOGUE" "$new/history" "${releases[@]}"
	python3 -B "$HARNESS/host/write_vendor.py" "$(on_kernel "$newest" show_tree)" "$new" >"$new/vendor/events.txt"
}
