# SPDX-License-Identifier: GPL-3.0-or-later
add_engine(cortex-m4 ../../cortex-m/engine)
