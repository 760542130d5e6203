/* Written by make catalogue. Do not edit. */
{ "hygon", "HygonGenuine-24-*-*", NULL, {
	{ "6.1", "cpu", NULL, "hygon@6.1" },
	{ "6.12 7.3", "cpu", NULL, "hygon@6.12" },
} },
{ "zhaoxin-zxe", "CentaurHauls-7-3B-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxe@6.1" },
} },
{ "p6", "GenuineIntel-6-1-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-3-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-5-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-6-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-7-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-8-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-9-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-B-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "p6", "GenuineIntel-6-D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "p6@6.1" },
} },
{ "core-yonah", "GenuineIntel-6-E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "core", "core-yonah@6.1" },
} },
{ "core2-merom", "GenuineIntel-6-F-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "core2", "core2-merom@6.1" },
} },
{ "core2-merom-l", "GenuineIntel-6-16-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "core2", "core2-merom@6.1" },
} },
{ "core2-penryn", "GenuineIntel-6-17-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "core2", "core2-merom@6.1" },
} },
{ "core2-dunnington", "GenuineIntel-6-1D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "core2", "core2-merom@6.1" },
} },
{ "nehalem", "GenuineIntel-6-1E-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "nehalem@6.1" },
} },
{ "nehalem-ep", "GenuineIntel-6-1A-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "nehalem-ep@6.1" },
} },
{ "nehalem-ex", "GenuineIntel-6-2E-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "nehalem@6.1" },
} },
{ "bonnell", "GenuineIntel-6-1C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "bonnell", "bonnell@6.1" },
} },
{ "bonnell-mid", "GenuineIntel-6-26-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "bonnell", "bonnell@6.1" },
} },
{ "saltwell", "GenuineIntel-6-36-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "bonnell", "bonnell@6.1" },
} },
{ "saltwell-mid", "GenuineIntel-6-27-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "bonnell", "bonnell@6.1" },
} },
{ "saltwell-tablet", "GenuineIntel-6-35-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "bonnell", "bonnell@6.1" },
} },
{ "silvermont", "GenuineIntel-6-37-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "silvermont", "silvermont@6.1" },
} },
{ "silvermont-d", "GenuineIntel-6-4D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "silvermont", "silvermont@6.1" },
} },
{ "silvermont-mid", "GenuineIntel-6-4A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "silvermont", "silvermont@6.1" },
} },
{ "airmont", "GenuineIntel-6-4C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "silvermont", "silvermont@6.1" },
} },
{ "silvermont-mid2", "GenuineIntel-6-5A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "silvermont", "silvermont@6.1" },
} },
{ "goldmont", "GenuineIntel-6-5C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "goldmont", "goldmont@6.1" },
} },
{ "goldmont-d", "GenuineIntel-6-5F-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "goldmont", "goldmont@6.1" },
} },
{ "goldmont-plus", "GenuineIntel-6-7A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "goldmont_plus", "goldmont-plus@6.1" },
} },
{ "tremont-d", "GenuineIntel-6-86-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "Tremont", "tremont-d@6.1" },
} },
{ "tremont", "GenuineIntel-6-96-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "Tremont", "tremont-d@6.1" },
} },
{ "tremont-l", "GenuineIntel-6-9C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "Tremont", "tremont-d@6.1" },
} },
{ "alderlake-n", "GenuineIntel-6-BE-*", NULL, {
	{ "6.1", "cpu", "gracemont", "alderlake-n@6.1" },
	{ "6.12", "cpu", "gracemont", "alderlake-n@6.12" },
	{ "7.3", "cpu", "gracemont", "alderlake-n@7.3" },
} },
{ "westmere", "GenuineIntel-6-25-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "westmere", "westmere@6.1" },
} },
{ "westmere-ep", "GenuineIntel-6-2C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "westmere", "westmere-ep@6.1" },
} },
{ "westmere-ex", "GenuineIntel-6-2F-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "westmere", "westmere-ex@6.1" },
} },
{ "sandybridge", "GenuineIntel-6-2A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "sandybridge", "sandybridge@6.1" },
} },
{ "sandybridge-x", "GenuineIntel-6-2D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "sandybridge", "sandybridge-x@6.1" },
} },
{ "ivybridge", "GenuineIntel-6-3A-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "ivybridge", "ivybridge@6.1" },
} },
{ "ivybridge-x", "GenuineIntel-6-3E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "ivybridge", "ivybridge-x@6.1" },
} },
{ "haswell", "GenuineIntel-6-3C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "haswell", "haswell@6.1" },
} },
{ "haswell-x", "GenuineIntel-6-3F-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "haswell", "haswell@6.1" },
} },
{ "haswell-l", "GenuineIntel-6-45-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "haswell", "haswell@6.1" },
} },
{ "haswell-g", "GenuineIntel-6-46-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "haswell", "haswell@6.1" },
} },
{ "broadwell", "GenuineIntel-6-3D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "broadwell", "broadwell@6.1" },
} },
{ "broadwell-d", "GenuineIntel-6-56-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "broadwell", "broadwell-d@6.1" },
} },
{ "broadwell-g", "GenuineIntel-6-47-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "broadwell", "broadwell@6.1" },
} },
{ "broadwell-x", "GenuineIntel-6-4F-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "broadwell", "broadwell-d@6.1" },
} },
{ "xeon-phi-knl", "GenuineIntel-6-57-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "knights-landing", "xeon-phi-knl@6.1" },
} },
{ "xeon-phi-knm", "GenuineIntel-6-85-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "knights-landing", "xeon-phi-knl@6.1" },
} },
{ "skylake-x", "GenuineIntel-6-55-[0-4]", "This is for steppings 0 to 4. Later ones are cascadelake, where Intel has other names for some events.", {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "cascadelake", "GenuineIntel-6-55-[5-9A-F]", "This is for stepping 5 and later. Earlier ones are skylake-x.", {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "skylake-l", "GenuineIntel-6-4E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "skylake", "GenuineIntel-6-5E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "kabylake-l", "GenuineIntel-6-8E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "kabylake", "GenuineIntel-6-9E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "cometlake-l", "GenuineIntel-6-A6-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "cometlake", "GenuineIntel-6-A5-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "skylake", "skylake-x@6.1" },
} },
{ "icelake-x", "GenuineIntel-6-6A-*", NULL, {
	{ "6.1 6.12", "cpu", "icelake", "icelake-x@6.1" },
	{ "7.3", "cpu", "icelake", "icelake-x@7.3" },
} },
{ "icelake-d", "GenuineIntel-6-6C-*", NULL, {
	{ "6.1 6.12", "cpu", "icelake", "icelake-x@6.1" },
	{ "7.3", "cpu", "icelake", "icelake-x@7.3" },
} },
{ "icelake-l", "GenuineIntel-6-7E-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "icelake", "icelake-l@6.1" },
} },
{ "icelake", "GenuineIntel-6-7D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "icelake", "icelake-l@6.1" },
} },
{ "tigerlake-l", "GenuineIntel-6-8C-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "icelake", "tigerlake-l@6.1" },
} },
{ "tigerlake", "GenuineIntel-6-8D-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "icelake", "tigerlake-l@6.1" },
} },
{ "rocketlake", "GenuineIntel-6-A7-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", "icelake", "icelake-l@6.1" },
} },
{ "sapphirerapids", "GenuineIntel-6-8F-*", NULL, {
	{ "6.1", "cpu", "sapphire_rapids", "sapphirerapids@6.1" },
	{ "6.12", "cpu", "sapphire_rapids", "sapphirerapids@6.12" },
	{ "7.3", "cpu", "sapphire_rapids", "sapphirerapids@7.3" },
} },
{ "emeraldrapids", "GenuineIntel-6-CF-*", NULL, {
	{ "6.1", "cpu", "sapphire_rapids", "sapphirerapids@6.1" },
	{ "6.12", "cpu", "sapphire_rapids", "sapphirerapids@6.12" },
	{ "7.3", "cpu", "sapphire_rapids", "sapphirerapids@7.3" },
} },
{ "alderlake", "GenuineIntel-6-97-*", NULL, {
	{ "6.1", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.1" },
	{ "6.1", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.1" },
	{ "6.12", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.12" },
	{ "7.3", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "alderlake_hybrid", "alderlake-n@7.3" },
} },
{ "alderlake-l", "GenuineIntel-6-9A-*", NULL, {
	{ "6.1", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.1" },
	{ "6.1", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.1" },
	{ "6.12", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.12" },
	{ "7.3", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "alderlake_hybrid", "alderlake-n@7.3" },
} },
{ "raptorlake", "GenuineIntel-6-B7-*", NULL, {
	{ "6.1", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.1" },
	{ "6.1", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.1" },
	{ "6.12", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.12" },
	{ "7.3", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "alderlake_hybrid", "alderlake-n@7.3" },
} },
{ "raptorlake-p", "GenuineIntel-6-BA-*", NULL, {
	{ "6.1", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.1" },
	{ "6.1", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.1" },
	{ "6.12", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.12" },
	{ "7.3", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "alderlake_hybrid", "alderlake-n@7.3" },
} },
{ "raptorlake-s", "GenuineIntel-6-BF-*", NULL, {
	{ "6.1", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.1" },
	{ "6.1", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.1" },
	{ "6.12", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "alderlake_hybrid", "alderlake-n@6.12" },
	{ "7.3", "cpu_core", "alderlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "alderlake_hybrid", "alderlake-n@7.3" },
} },
{ "grandridge", "GenuineIntel-6-B6-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "grandridge@6.1" },
	{ "6.12", "cpu", "crestmont", "grandridge@6.12" },
	{ "7.3", "cpu", "crestmont", "grandridge@7.3" },
} },
{ "sierraforest", "GenuineIntel-6-AF-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "grandridge@6.1" },
	{ "6.12", "cpu", "crestmont", "grandridge@6.12" },
	{ "7.3", "cpu", "crestmont", "grandridge@7.3" },
} },
{ "graniterapids-x", "GenuineIntel-6-AD-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "graniterapids-x@6.1" },
	{ "6.12", "cpu", "granite_rapids", "sapphirerapids@6.12" },
	{ "7.3", "cpu", "granite_rapids", "sapphirerapids@7.3" },
} },
{ "graniterapids-d", "GenuineIntel-6-AE-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "graniterapids-x@6.1" },
	{ "6.12", "cpu", "granite_rapids", "sapphirerapids@6.12" },
	{ "7.3", "cpu", "granite_rapids", "sapphirerapids@7.3" },
} },
{ "meteorlake", "GenuineIntel-6-AC-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "6.12", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "meteorlake_hybrid", "grandridge@6.12" },
	{ "7.3", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "meteorlake_hybrid", "grandridge@7.3" },
} },
{ "meteorlake-l", "GenuineIntel-6-AA-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "6.12", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "meteorlake_hybrid", "grandridge@6.12" },
	{ "7.3", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "meteorlake_hybrid", "grandridge@7.3" },
} },
{ "arrowlake-u", "GenuineIntel-6-B5-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "6.12", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "meteorlake_hybrid", "grandridge@6.12" },
	{ "7.3", "cpu_core", "meteorlake_hybrid", "alderlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "meteorlake_hybrid", "grandridge@7.3" },
} },
{ "lunarlake", "GenuineIntel-6-BD-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "6.12", "cpu_core", "lunarlake_hybrid", "lunarlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "lunarlake_hybrid", "lunarlake/cpu_atom@6.12" },
	{ "7.3", "cpu_core", "lunarlake_hybrid", "lunarlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "lunarlake_hybrid", "lunarlake/cpu_atom@7.3" },
} },
{ "arrowlake", "GenuineIntel-6-C6-*", NULL, {
	{ "6.1", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "6.12", "cpu_core", "lunarlake_hybrid", "lunarlake/cpu_core@6.12" },
	{ "6.12", "cpu_atom", "lunarlake_hybrid", "arrowlake/cpu_atom@6.12" },
	{ "7.3", "cpu_core", "arrowlake_hybrid", "arrowlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "arrowlake_hybrid", "arrowlake/cpu_atom@7.3" },
} },
{ "airmont-np", "GenuineIntel-6-75-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "core-yonah@6.1" },
	{ "7.3", "cpu", "silvermont", "airmont-np@7.3" },
} },
{ "clearwaterforest", "GenuineIntel-6-DD-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "clearwaterforest@6.1" },
	{ "7.3", "cpu", "darkmont", "clearwaterforest@7.3" },
} },
{ "diamondrapids", "GenuineIntel-19-1-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "diamondrapids@6.1" },
	{ "7.3", "cpu", "panthercove", "diamondrapids@7.3" },
} },
{ "pantherlake", "GenuineIntel-6-CC-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "7.3", "cpu_core", "pantherlake_hybrid", "pantherlake/cpu_core@7.3" },
	{ "7.3 series", "cpu_atom", "pantherlake_hybrid", "pantherlake/cpu_atom@7.3" },
	{ "series", "cpu_core", "pantherlake_hybrid", "pantherlake/cpu_core@series" },
} },
{ "wildcatlake", "GenuineIntel-6-D5-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "7.3", "cpu_core", "pantherlake_hybrid", "pantherlake/cpu_core@7.3" },
	{ "7.3 series", "cpu_atom", "pantherlake_hybrid", "pantherlake/cpu_atom@7.3" },
	{ "series", "cpu_core", "pantherlake_hybrid", "pantherlake/cpu_core@series" },
} },
{ "arrowlake-h", "GenuineIntel-6-C5-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "7.3", "cpu_core", "arrowlake_h_hybrid", "arrowlake/cpu_core@7.3" },
	{ "7.3", "cpu_atom", "arrowlake_h_hybrid", "arrowlake/cpu_atom@7.3" },
	{ "7.3", "cpu_lowpower", "arrowlake_h_hybrid", "arrowlake-h/cpu_lowpower@7.3" },
} },
{ "novalake", "GenuineIntel-18-1-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "7.3", "cpu_core", "novalake_hybrid", "novalake/cpu_core@7.3" },
	{ "7.3 series", "cpu_atom", "novalake_hybrid", "novalake/cpu_atom@7.3" },
	{ "series", "cpu_core", "novalake_hybrid", "novalake/cpu_core@series" },
} },
{ "novalake-l", "GenuineIntel-18-3-*", NULL, {
	{ "6.1 6.12", "cpu", "generic_arch_v5+", "meteorlake@6.1" },
	{ "7.3", "cpu_core", "novalake_hybrid", "novalake/cpu_core@7.3" },
	{ "7.3 series", "cpu_atom", "novalake_hybrid", "novalake/cpu_atom@7.3" },
	{ "series", "cpu_core", "novalake_hybrid", "novalake/cpu_core@series" },
} },
{ "k7", "AuthenticAMD-6-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "k7@6.1" },
} },
{ "k8", "AuthenticAMD-15-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "k8@6.1" },
} },
{ "k10", "AuthenticAMD-16-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "k10@6.1" },
} },
{ "griffin", "AuthenticAMD-17-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "k8@6.1" },
} },
{ "llano", "AuthenticAMD-18-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "llano@6.1" },
} },
{ "bobcat", "AuthenticAMD-20-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "bobcat@6.1" },
} },
{ "bulldozer", "AuthenticAMD-21-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "bulldozer@6.1" },
} },
{ "jaguar", "AuthenticAMD-22-*-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "jaguar@6.1" },
} },
{ "zen1", "AuthenticAMD-23-?-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zen1@6.1" },
} },
{ "zen1", "AuthenticAMD-23-1?-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zen1@6.1" },
} },
{ "zen1", "AuthenticAMD-23-2?-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zen1@6.1" },
} },
{ "zen2", "AuthenticAMD-23-3?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen2", "AuthenticAMD-23-4?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen1-b", "AuthenticAMD-23-5?-*", "The kernel takes this model for a Zen 1, but perf for a Zen 2, and the words follow perf.", {
	{ "6.1 6.12 7.3", "cpu", NULL, "zen2@6.1" },
} },
{ "zen2", "AuthenticAMD-23-6?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen2", "AuthenticAMD-23-7?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen2", "AuthenticAMD-23-9[01]-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen2", "AuthenticAMD-23-A?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen2@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen2@6.12" },
} },
{ "zen3", "AuthenticAMD-25-?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen3@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen3@6.12" },
} },
{ "zen4", "AuthenticAMD-25-1?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen3", "AuthenticAMD-25-2?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen3@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen3@6.12" },
} },
{ "zen3-b", "AuthenticAMD-25-3?-*", "The kernel takes this model for a Zen 3, but perf for a Zen 4, and the words follow perf.", {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen3-b@6.12" },
} },
{ "zen3", "AuthenticAMD-25-4?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen3@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen3@6.12" },
} },
{ "zen3", "AuthenticAMD-25-5?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen3@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen3@6.12" },
} },
{ "zen4", "AuthenticAMD-25-6?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen4", "AuthenticAMD-25-7?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen4", "AuthenticAMD-25-8?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen4", "AuthenticAMD-25-9?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen4", "AuthenticAMD-25-A?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen4@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen4@6.12" },
} },
{ "zen5", "AuthenticAMD-26-?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen5", "AuthenticAMD-26-1?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen5", "AuthenticAMD-26-2?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen5", "AuthenticAMD-26-4?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen6", "AuthenticAMD-26-5?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen5", "AuthenticAMD-26-6?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen5", "AuthenticAMD-26-7?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen5@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen5@6.12" },
} },
{ "zen6", "AuthenticAMD-26-8?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen6", "AuthenticAMD-26-9?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen6", "AuthenticAMD-26-A?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen6", "AuthenticAMD-26-C?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen5-b", "AuthenticAMD-26-D[01234567]-*", "The kernel takes this model for a Zen 5, but perf for a Zen 6, and the words follow perf.", {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen6", "AuthenticAMD-26-D[89ABCDEF]-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zen6", "AuthenticAMD-26-E?-*", NULL, {
	{ "6.1", "cpu", NULL, "zen6@6.1" },
	{ "6.12 7.3", "cpu", NULL, "zen6@6.12" },
} },
{ "zhaoxin-zxe", "Shanghai-7-3B-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxe@6.1" },
} },
{ "zhaoxin-zxd", "CentaurHauls-7-1B-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxd@6.1" },
} },
{ "zhaoxin-zxd", "Shanghai-7-1B-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxd@6.1" },
} },
{ "zhaoxin-zxc", "CentaurHauls-6-19-*", NULL, {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxc@6.1" },
} },
{ "zhaoxin-zxc", "CentaurHauls-6-F-[EF]", "This is for steppings 14 and 15. Earlier ones are VIA's Nano, which has no PMU driver.", {
	{ "6.1 6.12 7.3", "cpu", NULL, "zhaoxin-zxc@6.1" },
} },
{ "power8", "0x004d?\??\?", NULL, {
	{ "6.1 6.12 7.3", "cpu", "POWER8", "power8@6.1" },
} },
{ "power9", "0x004e?\??\?", NULL, {
	{ "6.1 6.12 7.3", "cpu", "POWER9", "power9@6.1" },
} },
{ "power10", "0x0080?[!1]?\?", "The first revision, power10-dd1, has other mappings.", {
	{ "6.1 6.12 7.3", "cpu", "POWER10", "power10@6.1" },
	{ "series", "cpu", "POWER10", "power10@series" },
} },
{ "power10-dd1", "0x0080?1?\?", "This is for the first revision only.", {
	{ "6.1 6.12 7.3", "cpu", "POWER10", "power10-dd1@6.1" },
	{ "series", "cpu", "POWER10", "power10-dd1@series" },
} },
{ "qemu-arm64", "0x41?fd07?", "This is a Cortex-A57 as QEMU emulates it. A real one has more events.", {
	{ "6.1 6.12 7.3", "armv8_pmuv3", "cpu_cycles inst_retired", "qemu-arm64/armv8_pmuv3@6.1" },
} },
{ "qemu-biglittle", "0x41?fd07?", "This is a Cortex-A57 as QEMU emulates it. A real one has more events.", {
	{ "6.1 6.12 7.3", "armv8_cortex_a53", "cpu_cycles inst_retired", "qemu-biglittle/armv8_cortex_a53@6.1" },
	{ "6.1 6.12 7.3", "armv8_cortex_a57", "cpu_cycles inst_retired", "qemu-biglittle/armv8_cortex_a57@6.1" },
} },
{ "neoverse-n1", "0x41?fd0c?", NULL, {
	{ "6.1", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access sample_collision sample_feed sample_filtrate sample_pop stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access sample_collision sample_feed sample_filtrate sample_pop stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ "neoverse-v1", "0x41?fd40?", NULL, {
	{ "6.1", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ "neoverse-v2", "0x41?fd4f?", NULL, {
	{ "6.1", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles cti_trigout4 cti_trigout5 cti_trigout6 cti_trigout7 dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ld_align_lat ldst_align_lat ll_cache_miss_rd ll_cache_rd mem_access mem_access_checked mem_access_checked_rd mem_access_checked_wr memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop st_align_lat stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend trb_wrap trcextout0 trcextout1 trcextout2 trcextout3 ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles cti_trigout4 cti_trigout5 cti_trigout6 cti_trigout7 dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ld_align_lat ldst_align_lat ll_cache_miss_rd ll_cache_rd mem_access mem_access_checked mem_access_checked_rd mem_access_checked_wr memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop st_align_lat stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend trb_wrap trcextout0 trcextout1 trcextout2 trcextout3 ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ "ampereone", "0xc0?fac3?", NULL, {
	{ "6.1", "armv8_pmuv3", "br_immed_retired br_mis_pred br_mis_pred_retired br_pred br_retired br_return_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l2i_tlb l2i_tlb_refill ld_align_lat ld_retired ldst_align_lat mem_access mem_access_checked mem_access_checked_rd mem_access_checked_wr memory_error op_retired op_spec pc_write_retired sample_collision sample_feed sample_filtrate sample_pop st_align_lat st_retired stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "ampereone/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_pmuv3", "br_immed_retired br_mis_pred br_mis_pred_retired br_pred br_retired br_return_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l2i_tlb l2i_tlb_refill ld_align_lat ld_retired ldst_align_lat mem_access mem_access_checked mem_access_checked_rd mem_access_checked_wr memory_error op_retired op_spec pc_write_retired sample_collision sample_feed sample_filtrate sample_pop st_align_lat st_retired stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "ampereone/armv8_pmuv3@6.12" },
} },
{ "cortex-a72", "0x41?fd08?", "The store and node events exist only where a device tree names the core, as on a Raspberry Pi.", {
	{ "6.1 6.12 7.3", "armv8_cortex_a72", "br_mis_pred br_pred bus_access bus_cycles cid_write_retired cpu_cycles exc_return exc_taken inst_retired inst_spec l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb_refill l2d_cache l2d_cache_refill l2d_cache_wb mem_access memory_error ttbr_write_retired", "cortex-a72/armv8_cortex_a72@6.1" },
} },
{ "cortex-a76", "0x41?fd0b?", NULL, {
	{ "6.1", "armv8_cortex_a76", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_cortex_a76", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ "power8", "0x004b?\??\?", NULL, {
	{ "6.1 6.12 7.3", "cpu", "POWER8", "power8@6.1" },
} },
{ "power8", "0x004c?\??\?", NULL, {
	{ "6.1 6.12 7.3", "cpu", "POWER8", "power8@6.1" },
} },
{ "cortex-a53", "0x41?fd03?", "The prefetch and node events exist only where a device tree names the core, as on a Raspberry Pi.", {
	{ "6.1 6.12 7.3", "armv8_cortex_a53", "br_immed_retired br_mis_pred br_pred br_return_retired bus_access bus_cycles cid_write_retired cpu_cycles exc_return exc_taken inst_retired l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb_refill l2d_cache l2d_cache_refill l2d_cache_wb ld_retired mem_access memory_error pc_write_retired st_retired unaligned_ldst_retired", "cortex-a53/armv8_cortex_a53@6.1" },
} },
{ NULL, "GenuineIntel-6-1A-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "sound-nehalem-ep@6.1" },
} },
{ NULL, "GenuineIntel-6-1E-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "sound-nehalem-ep@6.1" },
} },
{ NULL, "GenuineIntel-6-2E-*", "branch-misses depends on erratum AAJ80. Where CPUID reports it, the event is 0x89, and elsewhere it counts the retired mispredictions.", {
	{ "6.1 6.12 7.3", "cpu", "nehalem", "sound-nehalem-ep@6.1" },
} },
{ NULL, "0x41?fd0c?", NULL, {
	{ "6.1", "armv8_neoverse_n1", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access sample_collision sample_feed sample_filtrate sample_pop stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_neoverse_n1", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access sample_collision sample_feed sample_filtrate sample_pop stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ NULL, "0x41?fd40?", NULL, {
	{ "6.1", "armv8_neoverse_v1", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_neoverse_v1", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ NULL, "0x41?fd4f?", NULL, {
	{ "6.12 7.3", "armv8_neoverse_v2", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cnt_cycles cpu_cycles cti_trigout4 cti_trigout5 cti_trigout6 cti_trigout7 dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_lmiss_rd l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_lmiss l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_lmiss_rd l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_lmiss_rd l3d_cache_refill ld_align_lat ldst_align_lat ll_cache_miss_rd ll_cache_rd mem_access mem_access_checked mem_access_checked_rd mem_access_checked_wr memory_error op_retired op_spec remote_access sample_collision sample_feed sample_filtrate sample_pop st_align_lat stall stall_backend stall_backend_mem stall_frontend stall_slot stall_slot_backend stall_slot_frontend trb_wrap trcextout0 trcextout1 trcextout2 trcextout3 ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
{ NULL, "0x41?fd03?", "The prefetch and node events exist only where a device tree names the core, as on a Raspberry Pi.", {
	{ "6.1 6.12 7.3", "armv8_pmuv3", "br_immed_retired br_mis_pred br_pred br_return_retired bus_access bus_cycles cid_write_retired cpu_cycles exc_return exc_taken inst_retired l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb_refill l2d_cache l2d_cache_refill l2d_cache_wb ld_retired mem_access memory_error pc_write_retired st_retired unaligned_ldst_retired", "unnamed-a53/armv8_pmuv3@6.1" },
} },
{ NULL, "0x41?fd08?", "The store and node events exist only where a device tree names the core, as on a Raspberry Pi.", {
	{ "6.1 6.12 7.3", "armv8_pmuv3", "br_mis_pred br_pred bus_access bus_cycles cid_write_retired cpu_cycles exc_return exc_taken inst_retired inst_spec l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb_refill l2d_cache l2d_cache_refill l2d_cache_wb mem_access memory_error ttbr_write_retired", "unnamed-a72/armv8_pmuv3@6.1" },
} },
{ NULL, "0x41?fd0b?", NULL, {
	{ "6.1", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.1" },
	{ "6.12 7.3", "armv8_pmuv3", "br_mis_pred br_mis_pred_retired br_pred br_retired bus_access bus_cycles cid_write_retired cpu_cycles dtlb_walk exc_return exc_taken inst_retired inst_spec itlb_walk l1d_cache l1d_cache_refill l1d_cache_wb l1d_tlb l1d_tlb_refill l1i_cache l1i_cache_refill l1i_tlb l1i_tlb_refill l2d_cache l2d_cache_allocate l2d_cache_refill l2d_cache_wb l2d_tlb l2d_tlb_refill l3d_cache l3d_cache_allocate l3d_cache_refill ll_cache_miss_rd ll_cache_rd mem_access memory_error remote_access stall_backend stall_frontend ttbr_write_retired", "neoverse-n1/armv8_pmuv3@6.12" },
} },
