# SPDX-License-Identifier: GPL-2.0
# "make dkms-rpm" makes the tarball, sets the version, and builds this.

%global module perf-generic-events

Name:           %{module}-dkms
Version:        @VERSION@
Release:        1%{?dist}
Summary:        Encodings of the generic perf events in sysfs (DKMS)
License:        GPL-2.0-only
Source0:        %{module}-%{version}.tar.gz
BuildArch:      noarch
Requires:       dkms
Requires(preun): dkms

%description
The perf_generic_events module lists, for each core PMU of an x86, POWER, Arm
or RISC-V machine, the generic events that the running kernel accepts, with the
encoding that it programs for each. This package holds the source, which DKMS
builds for the running kernel and for each one that is installed later.

%prep
%autosetup -n %{module}-%{version}

%install
install -Dm 644 -t %{buildroot}%{_usrsrc}/%{module}-%{version} *

%posttrans
# This runs last, so on an upgrade the old package has removed its module by now. A kernel
# that DKMS skips, or whose headers are missing, must not fail the transaction.
dkms add -m %{module} -v %{version} || :
dkms install -m %{module} -v %{version} || :

%preun
dkms remove -m %{module} -v %{version} --all || :

%files
%{_usrsrc}/%{module}-%{version}
