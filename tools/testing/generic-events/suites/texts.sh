# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold programs for sed and jq
# What a pasted text says of a machine besides its model, and the forms in which programs print it.

TEXTS=$HARNESS/cpu-texts
ASK=$OUT/ask-texts
ICX='Vendor ID: GenuineIntel\nCPU family: 6\nModel: 106\n'
V1='CPU implementer: 0x41\nCPU part: 0xd40\n'

# shows hints|machine [START]: each line of the input is "TEXT => ANSWER". START comes before each text.
shows() {
	local n=0 files=()

	cat >"$TMP/wanted"
	while IFS= read -r line; do
		files+=("$TMP/text$((n++))")
		printf '%b\n' "${2:-}${line% => *}" >"${files[-1]}"
	done <"$TMP/wanted"
	"$ASK" "$1" "${files[@]}" >"$TMP/answers"
	sed 's/ => .*/ =>/' "$TMP/wanted" | paste -d' ' - "$TMP/answers" | diff -u "$TMP/wanted" -
}

kernels() {
	shows hints <<-'EOF'
		Linux a 5.15.0-1051-aws #56-Ubuntu SMP x86_64 GNU/Linux => release=5.15.0-1051-aws arch=x86 name=x86_64
		Linux arm64-ci 5.8.0-rc4 #1 SMP ppc64le ppc64le GNU/Linux => release=5.8.0-rc4 arch=POWER name=ppc64le
		Linux 6.6.31 aarch64 => release=6.6.31 arch=Arm name=aarch64
		Linux version 6.6.31 (me@x86_64) (x86_64-linux-gcc 13) #1 => release=6.6.31
		5.15.0-1051-aws => release=5.15.0-1051-aws
		6.8.0-1021-gcp => release=6.8.0-1021-gcp
		6.6.31+rpt-rpi-2712 => release=6.6.31+rpt-rpi-2712
		6.4.0-150600.23.25-default => release=6.4.0-150600.23.25-default
		5.14.0-427.el9.ppc64le => release=5.14.0-427.el9.ppc64le arch=POWER name=ppc64le
		6.1.0-18-cloud-arm64 => release=6.1.0-18-cloud-arm64 arch=Arm name=aarch64
		5.14.0-427.el9.s390x => release=5.14.0-427.el9.s390x arch=s390 name=s390x
		6.8.0-40-generic\nkernel: 6.8.0-45-generic\n6.8.0-31-generic => release=6.8.0-45-generic
		6.8.0-40-generic\n6.8.0-45-generic => nothing
		5.15.2 => nothing
		1.2.3-4-beta\n20.10.7-3.el8 => nothing
		5.2.1-14-gafa9c01 => nothing
		5.15.3-1ubuntu1 => nothing
		Linux 6.8.1 broke x86_64 too => nothing
	EOF
}

distributions() {
	shows hints <<-'EOF'
		PRETTY_NAME="Ubuntu 22.04.3 LTS" => release=Ubuntu 22.04
		Description:\tRocky Linux release 9.4 (Blue Onyx) => release=RHEL 9.4
		- **OS:** Debian 12\nOS: Debian GNU/Linux 12 (bookworm) x86_64 => release=Debian 12
		Operating System: SUSE Linux Enterprise Server 15 SP5 => release=SLES 15 SP5
		OS: Ubuntu 22.04\nKernel: 6.12.5 => release=6.12.5
		6.5.0-14-generic\nOS: Debian 12 => release=6.5.0-14-generic
		OS: Ubuntu 22.04\nKernel: 6.12.5\nKernel: 6.1.3 => nothing
		OS: Ubuntu 22.04\nOS: Debian 12 => nothing
		OS: Ubuntu 22.04.3 LTS on Windows 10 => nothing
		Description: noble => nothing
		It also fails on Ubuntu 22.04 => nothing
	EOF
}

architectures() {
	shows hints <<-'EOF'
		Architecture: aarch64 => arch=Arm name=aarch64
		# arch : riscv64 => arch=RISC-V name=riscv64
		Architecture: loongarch64 => arch=LoongArch name=loongarch64
		Architecture: i686\n# arch : x86_64 => arch=x86 name=i686
		Architecture: aarch64\n# arch : x86_64 => nothing
		arch: arm64 => nothing
		Architecture: transformer => nothing
	EOF
}

pmus() {
	shows hints <<-'EOF'
		# pmu mappings: cpu_atom = 10, cstate_core = 21, cpu_core = 4 => pmus=cpu_atom,cpu_core
		# pmu mappings: software = 1, armv8_pmuv3_0 = 8, arm_spe_0 = 9 => pmus=armv8_pmuv3_0
		# cpu_core cpu list : 0-3\n# cpu_atom pmu capabilities: branches=32 => pmus=cpu_core,cpu_atom
		# cpu pmu capabilities: pmu_name=icelake => pmus=cpu
		breakpoint\ncpu\nmsr\nsoftware\ntracepoint => pmus=cpu
		lrwxrwxrwx 1 root root 0 May 1 10:00 cpu_atom -> ../../../devices/cpu_atom => pmus=cpu_atom
		/sys/devices/cpu_atom /sys/devices/cpu_core => pmus=cpu_atom,cpu_core
		/sys/bus/event_source/devices/cpu_core/cpus:0-3 => pmus=cpu_core
		cat: /sys/devices/cpu_atom/cpus: No such file or directory => nothing
		/sys/devices/cpu_atom: No such file or directory => nothing
		the cpu has software and tracepoint events => nothing
	EOF
}

# reads FILTER...: each text says the same after FILTER.
reads() {
	while read -r question file wanted; do
		"$@" <"$TEXTS/$file" >"$TMP/$file"
		got=$("$ASK" "$question" "$TMP/$file")
		same "${got,,}" "${wanted,,}"
	done <<-EOF
		machine hostnamectl.txt cpu=neoverse-v1 release=6.8.0-1014-aws guest=yes cloud=AWS instance=c7g.xlarge
		machine lscpu-p-cores.txt cpu=alderlake release=Debian 12 e-cores=none
		machine heading-likwid.txt cpu=zen4 release=5.14.0-427.13.1.el9_4.x86_64
		machine header-x86.txt cpu=raptorlake-p release=6.11.0-9-generic pmus=cpu_atom,cpu_core
		hints sysfs-listing.txt release=6.8.0-45-generic arch=x86 name=x86_64 pmus=cpu_atom,cpu_core
	EOF
}

as_people_save_them() {
	reads cat
	reads sed 's/$/\r/; 1s/^/\xef\xbb\xbf/'
	reads tr '[:lower:]' '[:upper:]'
	reads sed 's/^/> > /; G'
	reads sed 's/ /\xc2\xa0/g; s/$/  /'
	reads sed 's/^/\x1b[1;31m/; s/:/\x1b[m\x1b[K:/'
	reads sed 's/^/2026-01-05T10:00:00.123Z /'
}

e_cores() {
	shows machine <<-'EOF'
		Model name: 12th Gen Intel(R) Core(TM) i5-12400 => cpu=alderlake e-cores=none
		Model name: 12th Gen Intel(R) Core(TM) i7-12700 => cpu=alderlake
		# cpudesc : Intel(R) Core(TM) i5-12400\n# cpuid : GenuineIntel,6,151,5 => cpu=alderlake e-cores=none
		# cpudesc : Intel(R) Core(TM) i5-12400\n# cpuid : GenuineIntel,6,183,1 => cpu=raptorlake
		cpu: Intel(R) Core(TM) i5-12400\n# cpu_atom cpu list : 4-7 => cpu=alderlake pmus=cpu_atom
	EOF
}

single_quotes() { tr '"' "'"; }
values_below() { sed 's/": /":\n/'; }

json_layouts() {
	jq '.lscpu |= [.[0], {field: "Flags:", data: ("fpu hypervisor" + " avx" * 500)}, {field: "NUMA:", data: null},
		.[1] + {children: .[2:]}]' "$TEXTS/lscpu.json" >"$TMP/nested"
	for layout in 'jq .' 'jq -c .' 'jq -Sc .' 'jq -S --tab .' 'jq -Cc .' 'jq {log:tojson}' single_quotes values_below; do
		$layout <"$TMP/nested" >"$TMP/text"
		same "$layout: $("$ASK" machine "$TMP/text")" "$layout: cpu=zen4 guest=yes"
	done
	shows machine "$ICX" <<<'{"data": "x"}, {"field": "Hypervisor vendor:"}, {"data": "KVM"} => cpu=icelake-x'
}

headings() {
	shows machine <<-'EOF'
		CPU name:,AMD EPYC 7763 64-Core Processor,,, => cpu=zen3
		Processor  : Intel(R) Xeon(R) Gold 6248 CPU @ 2.50GHz => cpu=cascadelake
		Processor: 2 x AMD EPYC 9654 96-Core @ 2.40GHz (192 Cores / 384 Threads) => cpu=zen4
		  CPU: 8 \xc3\x97 11th Gen Intel(R) Core(TM) i7-1165G7 @ 2.80GHz => cpu=tigerlake-l
		[    0.31] smpboot: CPU0: AMD Ryzen 9 7950X 16-Core Processor (family: 0x19, model: 0x61) => cpu=zen4
		Info: 8-core model: AMD Ryzen 7 5800X bits: 64 type: MT MCP => cpu=zen3
		"brand_raw": "Intel(R) Xeon(R) Platinum 8488C", => cpu=sapphirerapids
		brand = "AMD EPYC 7763 64-Core Processor" => cpu=zen3
		| CPU | AMD EPYC 7763 | => cpu=zen3
		AMD EPYC 7763, 1 CPU, 4 logical and 2 physical cores => cpu=zen3
		Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz => cpu=icelake-x
		product: Intel(R) Ethernet X710\nVersion: AMD EPYC 7763 64-Core Processor => cpu=zen3
		Model name: Neoverse-N1\nBaseline: AMD EPYC 7763 => cpu=neoverse-n1
		It is slower than on AMD EPYC 7763 => nothing
		AMD EPYC 7763 is slower => nothing
		Old: AMD EPYC 7763\nNew: AMD EPYC 9654 => error=the text describes the CPUs of several machines. Keep only one of them.
	EOF
}

other_architectures() {
	shows machine <<-'EOF'
		Architecture: riscv64\ncpu: AMD EPYC 7763 64-Core Processor => cpu=zen3
		Linux z 6.1.0 #1 SMP s390x GNU/Linux => nothing
	EOF
}

platforms() {
	shows machine "$ICX" <<-'EOF'
		5.15.167.4-microsoft-standard-WSL2 => cpu=icelake-x release=5.15.167.4-microsoft-standard-WSL2 guest=Hyper-V
		Manufacturer: Amazon EC2\nProduct Name: m6i.large\nProduct Name: Not Specified => cpu=icelake-x guest=yes cloud=AWS instance=m6i.large
		kernel: DMI: Amazon EC2 c6i.8xlarge/, BIOS 1.0 => cpu=icelake-x guest=yes cloud=AWS instance=c6i.8xlarge
		Hardware name: Amazon EC2 m6i.metal/Not Specified, BIOS 1.0 => cpu=icelake-x instance=m6i.metal
		DMI: Amazon EC2 m6i.large/\nDMI: Amazon EC2 m6i.32xlarge/ => cpu=icelake-x
		DMI: Amazon EC2 c7g.large/, BIOS 1.0 => cpu=icelake-x
		Product Name: m6i.large => cpu=icelake-x
		Compared with: Amazon EC2 m6i.large => cpu=icelake-x
	EOF
	shows machine "$V1" <<<'DMI: Amazon EC2 c7g.large/ => cpu=neoverse-v1 guest=yes cloud=AWS instance=c7g.large'
}

long_texts() {
	for unit in '"' '"field"' ':' 'a' 'AMD EPYC ' 'cpu ' '1.' $'OS: Debian 12\n' $'cpu\nsoftware\n' $'"data":\n'; do
		{ yes "$unit" || true; } | { [[ $unit == *$'\n' ]] && cat || tr -d '\n' || true; } | head -c 1000000 >"$TMP/text"
		printf '\n.\nkernel: 6.1.3\n' >>"$TMP/text"
		same "$(timeout 10 "$ASK" hints "$TMP/text")" release=6.1.3
	done
}

fuzz() {
	with_library "$TMP/fuzz" "$HARNESS/host/fuzz-names.c" -Wl,--wrap=malloc
	jq -c . "$TEXTS/lscpu.json" >"$TMP/json"
	echo zen4 >"$TMP/names"
	"$TMP/fuzz" "$1" "${ROUNDS:-3000}" "$TMP/names" "$TMP/json" "$TEXTS"/{hostnamectl,heading,sysfs,lscpu-p}*
}

use_lsevents
with_library "$ASK" "$HARNESS/host/ask-texts.c"
check "texts: a release is found without a CPU, and another program's version is not taken for one" kernels
check "texts: a distribution counts only where the text has no release" distributions
check "texts: the architecture is the one that all lines agree on" architectures
check "texts: perf's header and a listing of sysfs give the core PMUs" pmus
check "texts: all this holds with other line ends, case, blanks, colours, quoting and time stamps" as_people_save_them
check "texts: a brand string tells of a chip without E-cores, unless the rest contradicts it" e_cores
check "texts: lscpu's JSON is read in any layout" json_layouts
check "texts: a brand string is found in any program's heading, and not in a sentence" headings
check "texts: another architecture's name neither hides a known CPU nor describes one" other_architectures
check "texts: WSL's release makes a guest, and only DMI names an instance type" platforms
check "texts: a megabyte of any one thing is read in time" long_texts
check "texts: the readers survive damage under the sanitizers, seed ${SEED:-1}" fuzz "${SEED:-1}"
wait
