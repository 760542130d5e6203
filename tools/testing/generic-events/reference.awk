# SPDX-License-Identifier: GPL-2.0
# The reference page, from the lines that reference.sh collects:
#   names MACHINE <the kernel's release, then the output of perf list -j>
#   later MACHINE <the 7.3 kernel's release, then the encoding files>

function field(line) {
	sub(/^[^:]*: "/, "", line)
	sub(/",?$/, "", line)
	return line
}

# "a.b: Text.; c.d: Text." gives "`a.b`, `c.d`", and a remark of perf's gives "".
function vendor_names(text,    count, part, i, names) {
	count = split(text, part, "; ")
	for (i = 1; i <= count; i++)
		if (match(part[i], /^[a-z0-9_.]+(: |$)/)) {
			sub(/:.*/, "", part[i])
			names = names (names ? ", " : "") "`" part[i] "`"
		}
	return names
}

# One key for the spellings of perf and of generic_events/.
function key(name) {
	name = tolower(name)
	gsub(/_/, "-", name)
	sub(/^cpu-cycles$/, "cycles", name)
	sub(/^branch-instructions$/, "branches", name)
	return $2 SUBSEP pmu SUBSEP name
}

function code(text) {
	return text ? "`" text "`" : "absent"
}

function add_event(    where, names) {
	where = $2 ": " pmu
	if (!(where in rows))
		order[++sections] = where
	names = vendor_names(description)
	if (description ~ /^no vendor event/)
		unlisted = unlisted "| " where " | " event " | " code(encoding) " |\n"
	rows[where] = rows[where] "| " event " | " code(encoding) " | " \
		(names ? names : description ~ /^no vendor event/ ? "none" : "no list") " |\n"
	before[key(event)] = encoding
	keys[++events] = key(event)
	label[key(event)] = where " | " event
}

$1 == "names" && !($2 in release) { release[$2] = $3; first = first ? first : $3; next }
$1 == "names" && /"Unit"/ { pmu = field($0) }
$1 == "names" && /"EventName"/ { event = field($0) }
$1 == "names" && /"BriefDescription"/ { description = field($0) }
$1 == "names" && /"Encoding"/ {
	split(field($0), part, "/")
	encoding = part[2]
	add_event()
}

$1 == "later" && !($2 in compared) { compared[$2] = second = $3; next }
$1 == "later" {
	split($3, part, "[/:]")
	pmu = part[1]
	after[key(part[3])] = part[5]
	if (!(key(part[3]) in before)) {
		keys[++events] = key(part[3])
		label[key(part[3])] = $2 ": " pmu " | " part[3]
	}
}

END {
	print "# What each generic event counts\n"
	print "Written by `make reference` from Linux " first ", and from " second " for the machines"
	print "that need it. The x86 drivers ran on the simulator, and the Arm ones on QEMU's PMU, which"
	print "has fewer events than real cores. An event with no row does not open on that machine.\n"
	print "Vendor names are those in perf's `pmu-events` lists with the same config and config1."
	print "\"None\" means that no entry has the encoding, which proves no bug. \"No list\" means that"
	print "perf has no list for the CPU. All CPUs of `biglittle` identify as Cortex-A57, so both of its"
	print "PMUs get that list.\n"
	print "- [Mappings that no vendor event bears out](#mappings-that-no-vendor-event-bears-out)"
	print "- [Mappings that differ between the bases](#mappings-that-differ-between-the-bases)"

	for (i = 1; i <= sections; i++)
		printf "\n## %s\n\n| Event | Encoding | Vendor's name |\n|---|---|---|\n%s", order[i],
			rows[order[i]]

	print "\n## Mappings that no vendor event bears out\n"
	printf "| Machine and PMU | Event | Encoding |\n|---|---|---|\n%s", unlisted

	print "\n## Mappings that differ between the bases\n"
	print "| Machine and PMU | Event | " first " | " second " |\n|---|---|---|---|"
	for (i = 1; i <= events; i++) {
		split(keys[i], part, SUBSEP)
		if (part[1] in compared && before[keys[i]] != after[keys[i]])
			print "| " label[keys[i]] " | " code(before[keys[i]]) " | " code(after[keys[i]]) " |"
	}
}
