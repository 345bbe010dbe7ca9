# SPDX-License-Identifier: GPL-3.0-or-later
"""The full search for dependence on secrets, and its findings in words."""
