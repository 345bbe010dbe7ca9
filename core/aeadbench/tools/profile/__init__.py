# SPDX-License-Identifier: GPL-3.0-or-later
"""Where an operation's cycles and stack go."""
