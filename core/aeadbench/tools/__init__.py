# SPDX-License-Identifier: GPL-3.0-or-later
"""What looks into builds. Each tool is written once, on the machine interface."""
