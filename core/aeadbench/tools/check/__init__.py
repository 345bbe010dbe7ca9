# SPDX-License-Identifier: GPL-3.0-or-later
"""The thorough form of verification, for use while writing a cipher."""
