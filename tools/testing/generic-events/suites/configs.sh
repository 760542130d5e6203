# SPDX-License-Identifier: GPL-2.0
# The series compiles, without a warning, in configurations that no machine boots.

# compiles NAME ARCH OURS SETTING...: OURS is yes if our objects must be built.
compiles() {
	tree=$WORK/patched obj=obj-check-$1 targets=(kernel/events/)
	case $2 in
	x86) targets+=(arch/x86/events/{core.o,zhaoxin/core.o}) ;;
	powerpc) targets+=(arch/powerpc/perf/core-book3s.o) ;;
	loongarch) targets+=(arch/loongarch/kernel/perf_event.o) ;;
	mips) targets+=(arch/mips/kernel/perf_event_mipsxx.o) ;;
	s390) targets+=(arch/s390/kernel/perf_cpum_cf.o) ;;
	arm64 | arm | riscv) targets+=(drivers/perf/) ;;
	esac
	[[ $2$3 != x86yes ]] || targets+=(arch/x86/events/generic.o)

	printf '%s\n' CONFIG_{EXPERT,PERF_EVENTS,SYSFS,SMP}=y >"$TMP/common"
	printf '%s\n' "${@:4}" >"$TMP/config"
	[[ $2 == x86 ]] || cat "$HARNESS/configs/$2.config" - <<<CONFIG_TTY=y >>"$TMP/config"
	configure "$tree" "$obj" "$2" "$TMP"/{common,config}
	silent kbuild "$tree" "$obj" "$2" -s "${targets[@]}"

	out=$(find "$tree/$obj"/{kernel/events,arch,drivers} -name '*.o' -exec nm {} + 2>&1 || true)
	if [[ $3 == yes ]]; then
		has "$out" 'T perf_generic_add_pmu'
	else
		# Events follow their task without the option too, so their sysctl stays.
		! grep -E 'perf_generic|generic_encoding|update_counters|list_generic|pmu_describe' <<<"${out//sysctl_perf_generic_follow}" ||
			fail "our code is used"
	fi
}

ONLY='' prebuild 'skylake power8 arm64 arm32 riscv64 loongarch64 mips s390x' patched
ON=CONFIG_PERF_GENERIC_EVENTS=y
check "configs: i386" compiles i386 x86 yes '# CONFIG_64BIT is not set' $ON
check "configs: SMP=n" compiles up x86 yes CONFIG_64BIT=y '# CONFIG_SMP is not set' $ON
check "configs: SYSFS=n" compiles nosysfs x86 no CONFIG_64BIT=y '# CONFIG_SYSFS is not set'
check "configs: our option off, on x86" compiles off-x86 x86 no CONFIG_64BIT=y
check "configs: our option off, on POWER" compiles off-powerpc powerpc no
check "configs: our option off, on arm64" compiles off-arm64 arm64 no
check "configs: our option off, on 32-bit Arm" compiles off-arm arm no
check "configs: our option off, on RISC-V" compiles off-riscv riscv no
check "configs: our option off, on LoongArch" compiles off-loongarch loongarch no
check "configs: our option off, on MIPS" compiles off-mips mips no
check "configs: our option off, on s390" compiles off-s390 s390 no
