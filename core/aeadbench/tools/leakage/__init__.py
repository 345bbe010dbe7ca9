# SPDX-License-Identifier: GPL-3.0-or-later
"""Fixed-against-random tests on simulated power traces."""
