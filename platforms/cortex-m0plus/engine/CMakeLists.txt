# SPDX-License-Identifier: GPL-3.0-or-later
add_engine(cortex-m0plus ../../cortex-m/engine)
