# SPDX-License-Identifier: GPL-2.0
# Make the catalogue of lsevents: boot each kernel on each CPU, and have perf explain the result.

CATALOGUE=$BUILD/catalogue
# The module adds to events/, and lsevents will see it without.
# shellcheck disable=SC2016 # for the guest's shell
READ_PMUS='cd /sys/bus/event_source/devices
	grep -Hs . */type */cpus */caps/pmu_name */format/* */generic_events/*/encoding
	rmmod perf_generic_events 2>&-; grep -ls . */events/*; true'

catalogue_kernels() { echo "$STOCK_ONLY" && bases; }

# From here on, each kernel boots each machine, whether or not it knows the CPU.
use_any_machine() {
	grep -v '^	since = ' "$HARNESS/machines.conf" >"$1"
	export MACHINES_CONF=$1
	MACHINES=$1
}

# on_kernel VERSION COMMAND...: in a process of its own, with that kernel's tree prepared.
on_kernel() (
	BASE=$1 KERNEL_SRC='' UNPATCHED=1 prepare_base
	"${@:2}"
)

show_tree() { echo "$PRISTINE"; }

# kernel_digest ARCH: of all that decides what a stock guest reads.
kernel_digest() {
	build_kernel stock "$1"
	own_module "$1"
	digest "$IMAGE" "$OBJ.module"/*.ko
}

last_value() { machine_get "$@" | tail -n 1; }

# A line for each CPU: its machine, architecture, name, identifier and remark.
list_cpus() {
	local name

	for name in $(machine_names | awk '!seen[$0]++'); do
		git config -f "$MACHINES" --get-regexp "^$name\.(id|name|variant)$" >/dev/null || continue
		printf '%s\t' "$name" "$(machine_arch "$name")" \
			"$([[ $(machine_get "$name" variant) ]] || last_value "$name" name)" \
			"$(last_value "$name" id)"
		printf '%s\n' "$(last_value "$name" remark)"
	done
}

# read_cpu VERSION MACHINE FLAVOR FILE: a small guest that prints only warnings boots a third faster.
read_cpu() {
	BASE=$1 PERF=0 BARE=1 APPEND=loglevel=5 guest "$2" "$3" "$READ_PMUS" >"$4" || die "Linux $1 failed on $2"
}

# read_cpus VERSION module|patched DIR MACHINE...: fill DIR with what they list.
read_cpus() {
	local name arch key value
	local -A digests

	for name in "${@:4}"; do
		arch=$(machine_arch "$name")
		[[ ${digests[$arch]:-} ]] || digests[$arch]=$(on_kernel "$1" kernel_digest "$arch")
		key=$(for value in cpu cpus cores leaf caps fault hypervisor dts compatible pmceid{0,1} counters; do
			machine_get "$name" "$value"
		done)
		wait_for_a_core
		once "$3/$name.done" "${digests[$arch]}$READ_PMUS$key" read_cpu "$1" "$name" "$2" "$3/$name" &
	done
	wait
	for name in "${@:4}"; do
		[[ -e $3/$name.done ]] || die "there is no reading of $name for Linux $1"
	done
}

# perf_command ARCH: one that runs our perf for that architecture here.
perf_command() {
	build_perf "$1" perf
	is_native "$1" || need "qemu-user:qemu-${UNAME[$1]}"
	echo "$1=$(is_native "$1" || echo "qemu-${UNAME[$1]}") $WORK/perf-$1/root/usr/bin/perf"
}

# make_catalogue: write it to $CATALOGUE/new. Only the guests whose kernel changed boot again.
make_catalogue() {
	local version newest name trees=() releases=() perfs=() names corrected=()

	need git python3
	unset CPUID SHARE APPEND KERNEL_SRC
	mkdir -p "$CATALOGUE"
	for version in $(catalogue_kernels); do
		trees+=("$(on_kernel "$version" show_tree)")
		releases+=("$(on_kernel "$version" kernel_version)")
		newest=$version
	done

	use_any_machine "$CATALOGUE/machines.conf"
	python3 "$HARNESS/host/driver_models.py" "${trees[@]}" | cat - "$HARNESS/catalogue.conf" >>"$MACHINES"
	list_cpus >"$CATALOGUE/cpus"
	mapfile -t names < <(cut -f1 "$CATALOGUE/cpus")

	for version in $(catalogue_kernels); do
		say "reading ${#names[@]} CPUs on Linux $version"
		read_cpus "$version" module "$CATALOGUE/$version" "${names[@]}"
	done
	# lsevents needs words for the mappings that the series corrects, too.
	for name in "${names[@]}"; do
		[[ ! $(machine_get "$name" corrected) ]] || corrected+=("$name")
	done
	rm -rf "$CATALOGUE/series"
	read_cpus "$newest" patched "$CATALOGUE/series" "${corrected[@]}"

	mapfile -t names < <(cut -f2 "$CATALOGUE/cpus" | sort -u)
	for name in "${names[@]}"; do
		perfs+=("--perf=$(on_kernel "$newest" perf_command "$name")")
	done
	say "asking perf for the meanings"
	python3 "$HARNESS/host/write_catalogue.py" "${perfs[@]}" "$CATALOGUE" "${releases[@]}"
}
