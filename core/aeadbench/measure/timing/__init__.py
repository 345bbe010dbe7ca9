# SPDX-License-Identifier: GPL-3.0-or-later
"""The search for branches, instruction times and addresses that depend on secrets."""
