# SPDX-License-Identifier: GPL-2.0
userprogs-always-y += count

userccflags += -I usr/include
