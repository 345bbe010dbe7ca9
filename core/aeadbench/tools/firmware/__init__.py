# SPDX-License-Identifier: GPL-3.0-or-later
"""One verified build as a small library, which is itself verified before it is written."""
