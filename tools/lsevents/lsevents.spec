# SPDX-License-Identifier: GPL-2.0
# "make lsevents-rpm" makes the tarball, and builds this.

Name:           lsevents
Version:        2.1
Release:        1%{?dist}
Summary:        Say what the generic perf events count on a CPU
License:        GPL-2.0-only
Source0:        %{name}-%{version}.tar.gz
BuildRequires:  gcc make python3 pkgconfig(jansson)
# For root's exact reading, which is left out where libbpf is older than 1.0.
BuildRequires:  clang pkgconfig(libbpf)

%description
Names such as LLC-load-misses count different things on different CPUs and
kernels. This program says in words what each counts, on this machine or on
another, warns where a name misleads, and says why an event is missing.

%package -n liblsevents
Summary:        Library that says what the generic perf events count
License:        LGPL-2.1-only OR BSD-2-Clause

%description -n liblsevents
It gives a program the perf_event_attr of an event on each type of core, with
a true label, and says whether to trust the count.

%package -n liblsevents-devel
Summary:        Header, static library and manual page of liblsevents
License:        LGPL-2.1-only OR BSD-2-Clause
Requires:       liblsevents%{?_isa} = %{version}-%{release}

%description -n liblsevents-devel
These are the files for building a program with liblsevents.

%package -n python3-lsevents
Summary:        Python module of liblsevents
License:        LGPL-2.1-only OR BSD-2-Clause
Requires:       liblsevents%{?_isa} = %{version}-%{release} python3

%description -n python3-lsevents
It counts generic perf events for a piece of Python code, and says what each
event counts.

%prep
%autosetup

%build
export CFLAGS="%{optflags}" LDFLAGS="%{?build_ldflags}"
%make_build -C tools/lsevents BPF_LIBS=-lbpf all public

%install
%make_install -C tools/lsevents BPF_LIBS=-lbpf PREFIX=%{_prefix} LIBDIR=%{_libdir}

%check
test "$(tools/lsevents/lsevents --version)" = "lsevents %{version}"

%files
%license LICENSE
%{_bindir}/lsevents
%{_mandir}/man1/lsevents.1*
%{_datadir}/bash-completion/completions/lsevents
%{_datadir}/zsh/site-functions/_lsevents

%files -n liblsevents
%license LICENSE
%{_libdir}/liblsevents.so.1

%files -n liblsevents-devel
%{_includedir}/lsevents.h
%{_libdir}/liblsevents.a
%{_libdir}/liblsevents.so
%{_libdir}/pkgconfig/liblsevents.pc
%{_mandir}/man3/liblsevents.3*
%{_mandir}/man3/lsevents_*.3*

%files -n python3-lsevents
%{_prefix}/lib*/python3*/*-packages/lsevents
