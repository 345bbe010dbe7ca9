# SPDX-License-Identifier: GPL-3.0-or-later
"""Cycles as a function of length: a run with many scenarios, and lines through its results."""
